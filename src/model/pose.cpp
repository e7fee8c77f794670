#include "model/pose.hpp"

#include "model/clip_effects.hpp"

namespace craterline::models {
namespace {

struct JointState {
    mat4 transform{1};
    bool shown = true;
    float glow = 1;
    float scroll = 0;
};

// The harmonic mean of the two slopes, and flat at a peak.
float slope_between(float before, float after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

// Holds each key until the next.
float held_value(std::span<const float> keys, float time, bool loops) {
    const int count = static_cast<int>(keys.size());
    const int key = floor_to_int(time * (loops ? count : count - 1) + 1e-3F);
    return keys[key - floor_div(key, count) * count];
}

JointState animate(const Joint& joint, const AnimationClip& clip, float time, const JointState& parent) {
    JointState state = parent;
    vec3 move(0);
    vec3 turn(0);
    vec3 stretch(1);
    bool shown = !joint.hidden;
    if (clip.loops) { time += joint.phase; }
    for (const Track& track : clip.tracks) {
        if (track.joint != joint.name) { continue; }
        const float value = value_at(track.keys, time, clip.loops);
        const auto axis = [&](Channel first) { return static_cast<int>(track.channel) - static_cast<int>(first); };
        switch (track.channel) {
            using enum Channel;
            case x:
            case y:
            case z: move[axis(x)] = value; break;
            case rx:
            case ry:
            case rz: turn[axis(rx)] += value; break;
            case sx:
            case sy:
            case sz: stretch[axis(sx)] *= value; break;
            case spin_x:
            case spin_y:
            case spin_z: turn[axis(spin_x)] += value * time; break;
            case glow: state.glow *= value; break;
            case show: shown = held_value(track.keys, time, clip.loops) > 0; break;
            case scroll: state.scroll += value * time; break;
            default: stretch *= value;
        }
    }
    state.shown = parent.shown && shown && std::min({stretch.x, stretch.y, stretch.z}) > 0.01F;
    state.transform *= joint.rest * translation(move) * rotation(turn) * scaling(stretch) * translation(-joint.pivot);
    return state;
}

} // namespace

float value_at(std::span<const float> keys, float time, bool loops) {
    const int count = static_cast<int>(keys.size());
    const float place = time * (loops ? count : count - 1);
    const int first = floor_to_int(place);
    const auto key = [&](int i) { return keys[loops ? i - floor_div(i, count) * count : std::clamp(i, 0, count - 1)]; };
    const float t = place - first;
    const float rise = key(first + 1) - key(first);
    const float leaving = slope_between(key(first) - key(first - 1), rise);
    const float arriving = slope_between(rise, key(first + 2) - key(first + 1));
    return key(first) + t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

ModelPose pose_at(const Model& model, const AnimationClip& clip, int step) {
    const float time = static_cast<float>(step) / std::max(clip.loops ? clip.steps : clip.steps - 1, 1);
    const JointState root{.transform = scaling(vec3(model.scale))};
    std::vector<JointState> states;
    states.reserve(model.joints.size());
    for (const Joint& joint : model.joints) {
        states.push_back(animate(joint, clip, time, joint.parent < 0 ? root : states[joint.parent]));
    }
    ModelPose pose;
    std::uint32_t seed = 0;
    for (const Part& part : model.parts) {
        const JointState& state = states[part.joint];
        ++seed;
        if (!state.shown) { continue; }
        pose.pieces.push_back(
            {&part, seed, state.transform * part.placement, model.joints[part.joint].turret, state.glow, state.scroll});
    }
    if (!clip.opacity.empty()) { pose.opacity = value_at(clip.opacity, time, clip.loops); }
    apply_effect(model, clip, time, pose);
    return pose;
}

Bounds bounds_of(const Piece& piece) {
    Bounds bounds;
    for (const Vertex& vertex : piece.part->mesh->vertices) {
        bounds.add(transformed(piece.transform, vertex.position));
    }
    return bounds;
}

} // namespace craterline::models
