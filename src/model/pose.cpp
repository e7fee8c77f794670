#include "model/pose.hpp"

#include "model/clip_effects.hpp"
#include "model/node_tracks.hpp"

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

std::vector<JointState> animate_all(const Model& model, const AnimationClip& clip, float time) {
    std::vector<NodePose> nodes(model.joints.size());
    std::ranges::transform(model.joints, nodes.begin(),
                           [](const Joint& joint) { return joint.node.value_or(NodePose()); });
    for (const NodeTrack& track : clip.node_tracks) {
        nodes[track.joint].*track.property = value_at(track, mix(clip.first_second, clip.last_second, time));
    }
    const JointState root{.transform = scaling(vec3(model.scale))};
    std::vector<JointState> states;
    states.reserve(model.joints.size());
    for (const Joint& joint : model.joints) {
        JointState state = animate(joint, clip, time, joint.parent < 0 ? root : states[joint.parent]);
        if (joint.node) { state.transform *= transform_of(nodes[states.size()]); }
        states.push_back(state);
    }
    return states;
}

float time_of(const AnimationClip& clip, float step) {
    return std::min(step / std::max(clip.loops ? clip.steps : clip.steps - 1, 1), 1.0F);
}

ModelPose pose_before_effect(const Model& model, const AnimationClip& clip, float time) {
    const std::vector<JointState> states = animate_all(model, clip, time);
    ModelPose pose;
    pose.pieces.reserve(model.parts.size());
    std::uint32_t seed = 0;
    for (const Part& part : model.parts) {
        const JointState& state = states[part.joint];
        Piece& piece = pose.pieces.emplace_back(
            Piece{&part, ++seed, mat4(1), model.joints[part.joint].turret, !state.shown, {state.glow, state.scroll}});
        if (!part.skin) {
            piece.transform = state.transform * part.placement;
            continue;
        }
        for (const Skin::Bone& bone : part.skin->bones) {
            piece.bones.push_back(states[bone.joint].transform * bone.inverse_bind);
        }
    }
    return pose;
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

ModelPose pose_at(const Model& model, const AnimationClip& clip, float step) {
    const float time = time_of(clip, step);
    ModelPose pose = pose_before_effect(model, clip, time);
    std::erase_if(pose.pieces, [](const Piece& piece) { return piece.is_hidden; });
    if (!clip.opacity.empty()) { pose.opacity = value_at(clip.opacity, time, clip.loops); }
    apply_effect(model, clip, time, pose);
    return pose;
}

ModelPose rest_pose(const Model& model) { return pose_before_effect(model, {}, 0); }

vec3 place_of_joint(const Model& model, std::size_t joint) { return animate_all(model, {}, 0)[joint].transform[3]; }

Bounds bounds_of(const Piece& piece) {
    const Part& part = *piece.part;
    Bounds bounds;
    for (std::size_t i = 0; i < part.mesh->vertices.size(); ++i) {
        vec3 at = part.mesh->vertices[i].position;
        if (part.skin) { at = transformed(blend_of(part.skin->influences[i], piece.bones), at); }
        bounds.add(transformed(piece.transform, at));
    }
    return bounds;
}

Bounds box_around(const Piece& piece) {
    if (!piece.part->skin) { return piece.part->mesh->bounds.moved(piece.transform); }
    Bounds bounds;
    for (std::size_t i = 0; i < piece.bones.size(); ++i) {
        bounds.add(piece.part->skin->bones[i].bounds.moved(piece.transform * piece.bones[i]));
    }
    return bounds;
}

mat4 blend_of(const Skin::Influence& influence, std::span<const mat4> bones) {
    mat4 blend(0);
    for (int k = 0; k < 4; ++k) { blend += bones[influence.bones[k]] * influence.weights[k]; }
    return blend;
}

bool is_within_reach(const Model& model, const AnimationClip& clip) {
    const auto is_finite = [](const mat4& m) { return std::isfinite(dot(m * vec4(1), vec4(1))); };
    const auto is_near = [](const Bounds& bounds) { return length(max(-bounds.low, bounds.high)) <= longest_length; };
    for (int step = 0; step < clip.steps; ++step) {
        for (const Piece& piece : pose_before_effect(model, clip, time_of(clip, step)).pieces) {
            if (!is_finite(piece.transform) || !std::ranges::all_of(piece.bones, is_finite)) { return false; }
            if (!is_near(box_around(piece)) && !is_near(bounds_of(piece))) { return false; }
        }
    }
    return true;
}

} // namespace craterline::models
