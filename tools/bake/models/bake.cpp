#include "models/bake.hpp"

#include <map>
#include <optional>

#include <fmt/core.h>

#include "models/layers.hpp"
#include "models/sprite.hpp"

namespace craterline::models {
namespace {

// Frames that follow each other in an image: every direction of each pose.
struct Run {
    std::vector<ModelPose> poses;
    int directions = 1;
    float heading = 0;
    std::size_t first = 0;
};

struct BakedImage {
    bool shadow = false;
    std::vector<Run> runs;
    std::vector<NewAnimFrame> frames;
    std::map<float, LastPicture> last_pictures; // by heading
};

Run plan_run(const Model& model, const AnimationClip& clip, const BakedLayer& layer, View view) {
    Run run{.directions = clip.directions};
    if (layer.turret && (clip.directions == 1 || !model.turns)) { run.directions = view == View::overhead ? 17 : 9; }
    // A mirrored shadow would fall to the west.
    if (layer.shadow && run.directions == 17) { run.directions = 32; }
    if (run.directions == 1 || (view == View::eye_level && !model.turns && !layer.turret)) {
        run.heading = clip.heading;
    }
    for (int step = 0; step < clip.steps; ++step) { run.poses.push_back(pose_for(model, clip, step, layer)); }
    // The engine wraps a short layer around, so only the shortest period is kept.
    for (int period = 1; period < clip.steps; ++period) {
        if (clip.steps % period == 0 && std::equal(run.poses.begin() + period, run.poses.end(), run.poses.begin())) {
            run.poses.resize(period);
            break;
        }
    }
    return run;
}

// The first frame of an earlier run that holds the same pictures.
std::optional<std::size_t> find_drawn(const BakedImage& sheet, const Run& run) {
    for (const Run& old : sheet.runs) {
        const auto found = std::ranges::search(old.poses, run.poses);
        if (old.directions == run.directions && old.heading == run.heading && !found.empty()) {
            return old.first + (found.begin() - old.poses.begin()) * old.directions;
        }
    }
    return std::nullopt;
}

void draw_run(const Model& model, const BakedLayer& layer, const Run& run, View view, BakedImage& sheet) {
    const bool mirrored = run.directions > 1 && run.directions % 2 == 1;
    const float turn = 360.0F / (mirrored ? 2 * (run.directions - 1) : run.directions);
    const bool mostly_still = run.directions == 1 || (view == View::eye_level && !model.turns);
    for (const ModelPose& pose : run.poses) {
        const PosedMesh stage(pose, ground_below(model.altitude));
        std::optional<Occlusion> occlusion;
        if (!layer.shadow) { occlusion.emplace(stage, occlusion_rays(view)); }
        for (int direction = 0; direction < run.directions; ++direction) {
            const SpriteCamera camera = camera_for(model, view, run.heading, turn * direction);
            LastPicture* last = mostly_still ? &sheet.last_pictures[camera.heading] : nullptr;
            sheet.frames.push_back(layer.shadow ? draw_shadow(stage, camera)
                                                : draw_sprite(stage, *occlusion, camera, last));
        }
    }
}

// Moves the frames into the smallest box of whole map pixels that has the unit's position at its centre.
Result<ByteBuffer> encode(BakedImage& sheet) {
    const int scale = sheet.shadow ? shadow_scale : hd_texels_per_pixel;
    const int stretch = hd_texels_per_pixel / scale;
    TexelPoint half;
    for (const NewAnimFrame& frame : sheet.frames) {
        half = {std::max({half.x, -frame.offset.x, frame.offset.x + frame.diffuse.width() * stretch}),
                std::max({half.y, -frame.offset.y, frame.offset.y + frame.diffuse.height() * stretch})};
    }
    half = {ceil_div(half.x, hd_texels_per_pixel) * hd_texels_per_pixel,
            ceil_div(half.y, hd_texels_per_pixel) * hd_texels_per_pixel};
    for (NewAnimFrame& frame : sheet.frames) { frame.offset = frame.offset + half; }
    return write_anim(sheet.frames, {2 * half.x, 2 * half.y}, scale);
}

Result<std::vector<BakedFile>> bake_clips(const Model& model, const std::string& name, View view) {
    std::map<std::string, BakedImage> sheets;
    std::string manifest = fmt::format("footprint = [{}, {}]\n", model.footprint.width, model.footprint.height);
    if (view == View::eye_level) { manifest += fmt::format("density = {}\n", model.low.density); }
    for (const AnimationClip& clip : model.clips) {
        manifest += fmt::format("\n[clips.{}]\nsteps = {}\nticks_per_step = {}\nloops = {}\nlayers = [\n", clip.name,
                                clip.steps, clip.ticks_per_step, clip.loops);
        for (const BakedLayer& layer : layers_of(model, clip, view)) {
            const std::string image = fmt::format("{}{}.anim", name, layer.suffix);
            BakedImage& sheet = sheets[image];
            sheet.shadow = layer.shadow;
            Run run = plan_run(model, clip, layer, view);
            const std::optional<std::size_t> drawn = find_drawn(sheet, run);
            run.first = drawn.value_or(sheet.frames.size());
            if (!drawn) { draw_run(model, layer, run, view, sheet); }
            manifest += fmt::format("  {{ image = \"{}\", first = {}, directions = {}, steps = {}{}{} }},\n", image,
                                    run.first, run.directions, run.poses.size(), layer.turret ? ", turret = true" : "",
                                    layer.shadow ? ", mode = \"shadow\"" : "");
            sheet.runs.push_back(std::move(run));
        }
        manifest += "]\n";
    }
    std::vector<BakedFile> files;
    for (auto& [image, sheet] : sheets) {
        Result<ByteBuffer> bytes = encode(sheet);
        if (!bytes) { return fail(error_in(image, bytes.error().cause)); }
        files.push_back({image, std::move(*bytes)});
    }
    files.push_back({name + ".toml", ByteBuffer(manifest.begin(), manifest.end())});
    return files;
}

} // namespace

Result<std::vector<BakedFile>> bake(const Model& model, const std::string& name, View view) {
    return view == View::overhead ? bake_clips(model, name, view)
                                  : bake_clips(for_eye_level(model), "low/" + name, view);
}

} // namespace craterline::models
