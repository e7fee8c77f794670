#include "model/sprite_plan.hpp"

#include "model/clip_names.hpp"
#include "model/plain_bytes.hpp"

namespace craterline::models {
namespace {

constexpr int all_round = 32;

// A clip with one direction has no heading for a turret to differ from, unless the model never turns at all.
bool has_own_turret(const Model& model, const AnimationClip& clip) {
    return std::ranges::any_of(model.joints, &Joint::turret) && (clip.directions > 1 || (clip.loops && !model.turns));
}

int directions_of(const Model& model, const AnimationClip& clip, ModelImage image, SpriteLayout layout) {
    int count = clip.directions;
    if (is_turret(image) && (count == 1 || !model.turns)) { count = turning_directions; }
    // A mirrored shadow would fall to the west.
    if (count == 1 || count % 2 == 0 || (layout.is_exported && !is_shadow(image))) { return count; }
    return all_round;
}

// From any direction.
TexelRect box_of(std::span<const ModelPose> poses, const Model& model, ModelImage image) {
    // for the halo and the blur; map pixels along for each one up
    constexpr float margin = 5;
    constexpr float shadow_drift = 0.5F;
    const float ground = ground_below(model.altitude);
    float radius = 0;
    float lowest = 0;
    float highest = 0;
    for (const ModelPose& pose : poses) {
        for (const Piece& piece : pose.pieces) {
            const Bounds box = box_around(piece);
            radius = std::max(radius, length(vec2(max(-box.low, box.high))));
            lowest = std::min(lowest, std::max(box.low.z, ground));
            highest = std::max(highest, box.high.z);
        }
    }
    const SpriteCamera camera;
    const float sine = std::sin(camera.elevation);
    const float cosine = std::cos(camera.elevation);
    vec4 reach(radius, radius * sine + highest * cosine, radius, radius * sine - lowest * cosine);
    if (is_shadow(image)) {
        const float drift = shadow_drift * (highest - ground);
        reach = {radius, radius * sine, radius + drift, (radius + drift) * sine - ground * cosine};
    }
    const glm::ivec4 texels((reach + margin) * camera.density);
    return {-texels.x, -texels.y, texels.z, texels.w};
}

class Planner {
public:
    Planner(const Model& model, SpriteLayout layout) : model_(model), layout_(layout) {}

    void add(const AnimationClip& clip, SpritePlan& plan) {
        std::vector<ModelPose> steps(clip.steps);
        for (int step = 0; step < clip.steps; ++step) { steps[step] = pose_at(model_, clip, step); }
        // So that an exported image which was edited before the model had more clips still fits.
        const bool is_left_out = layout_.is_exported && std::ranges::count(clip_names, clip.name) == 0;
        for (std::size_t i = 0; i < image_suffixes.size() && !is_left_out; ++i) {
            const auto image = static_cast<ModelImage>(i);
            if (is_turret(image) && !has_own_turret(model_, clip)) { continue; }
            plan.layers.push_back(layer_of(clip, steps, image));
            plan.layers.back().clip = static_cast<int>(plan.clips.size());
        }
        PlannedClip& planned = plan.clips.emplace_back(PlannedClip{{}, clip.steps, clip.ticks_per_step, clip.loops});
        clip.name.copy(planned.name.data(), longest_clip_name);
    }

private:
    struct Run {
        PlannedLayer layer;
        std::vector<ModelPose> poses;
    };

    // The engine wraps a short layer around, so only the shortest period is kept.
    static void shorten(std::vector<ModelPose>& poses) {
        for (std::size_t period = 1; period < poses.size(); ++period) {
            if (poses.size() % period == 0 && std::equal(poses.begin() + period, poses.end(), poses.begin())) {
                return poses.resize(period);
            }
        }
    }

    PlannedLayer layer_of(const AnimationClip& clip, std::span<const ModelPose> steps, ModelImage image) {
        Run run{{.image = image, .directions = directions_of(model_, clip, image, layout_)}};
        PlannedLayer& layer = run.layer;
        if (layer.directions == 1) { layer.heading = clip.heading; }
        for (const ModelPose& whole : steps) { run.poses.push_back(pose_in(model_, clip, whole, image, layout_)); }
        shorten(run.poses);
        layer.steps = static_cast<int>(run.poses.size());
        layer.box = box_of(run.poses, model_, image);

        for (const Run& old : runs_) {
            if (old.layer.image != image) { continue; }
            const auto found = std::ranges::search(old.poses, run.poses);
            if (old.layer.directions == layer.directions && old.layer.heading == layer.heading && !found.empty()) {
                layer.first = old.layer.first + static_cast<int>(found.begin() - old.poses.begin()) * layer.directions;
                return layer;
            }
            layer.first = old.layer.first + old.layer.steps * old.layer.directions;
        }
        return runs_.emplace_back(std::move(run)).layer;
    }

    const Model& model_;
    SpriteLayout layout_;
    std::vector<Run> runs_;
};

} // namespace

ModelPose pose_in(const Model& model, const AnimationClip& clip, ModelPose whole, ModelImage image,
                  SpriteLayout layout) {
    const bool is_split = has_own_turret(model, clip);
    std::erase_if(whole.pieces, [&](const Piece& piece) {
        return (is_split && piece.turret != is_turret(image)) || (is_shadow(image) && !piece.part->material->shadow);
    });
    for (Piece& piece : whole.pieces) {
        if (is_turret(image) && !layout.is_exported) { piece.transform[3] -= vec4(model.turret_pivot, 0, 0); }
        if (!is_shadow(image)) { continue; }
        piece.state = {};
        piece.seed = 0;
    }
    // Where it overlaps the hull's shadow, the two multiply.
    if (image == ModelImage::turret_shadow) { whole.opacity *= 0.65F; }
    return whole;
}

SpritePlan plan_sprites(const Model& model, SpriteLayout layout) {
    SpritePlan plan{{model.footprint, model.turret_pivot}};
    plan.warnings = model.warnings;
    Planner planner(model, layout);
    for (const AnimationClip& clip : model.clips) { planner.add(clip, plan); }
    return plan;
}

std::vector<PlannedFrame> SpritePlan::frames_of(ModelImage image) const {
    std::vector<PlannedFrame> frames;
    for (const PlannedLayer& layer : layers) {
        if (layer.image != image || layer.first < std::ssize(frames)) { continue; }
        const int around = layer.directions % 2 == 0 ? layer.directions : std::max(2 * (layer.directions - 1), 1);
        for (int i = 0; i < layer.steps * layer.directions; ++i) {
            frames.push_back({&layer, i / layer.directions, static_cast<float>(i % layer.directions) * 360 / around});
        }
    }
    return frames;
}

ByteBuffer SpritePlan::to_bytes() const {
    ByteBuffer bytes;
    append_plain<Facts>(bytes, {&facts, 1});
    append_plain<PlannedClip>(bytes, clips);
    append_plain<PlannedLayer>(bytes, layers);
    for (const std::string& warning : warnings) { append_plain<char>(bytes, warning); }
    return bytes;
}

SpritePlan SpritePlan::from_bytes(Bytes bytes) {
    SpritePlan plan{take_plain<Facts>(bytes).front(), take_plain<PlannedClip>(bytes), take_plain<PlannedLayer>(bytes)};
    while (!bytes.empty()) {
        const std::vector<char> warning = take_plain<char>(bytes);
        plan.warnings.emplace_back(warning.begin(), warning.end());
    }
    return plan;
}

} // namespace craterline::models
