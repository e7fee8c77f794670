#include "model/node_tracks.hpp"

namespace craterline::models {
namespace {

// The short way round.
vec4 slerp(vec4 from, vec4 to, float share) {
    constexpr float nearly_one = 0.9995F;
    const float cosine = std::abs(dot(from, to));
    if (dot(from, to) < 0) { to = -to; }
    if (cosine > nearly_one) { return mix(from, to, share); }
    const float angle = std::acos(cosine);
    return (from * std::sin((1 - share) * angle) + to * std::sin(share * angle)) / std::sin(angle);
}

} // namespace

vec4 value_at(const NodeTrack& track, float second) {
    const bool is_cubic = track.curve == NodeTrack::Curve::cubic;
    const auto key = [&](std::size_t index) { return track.values[is_cubic ? 3 * index + 1 : index]; };
    const std::size_t next = std::ranges::upper_bound(track.times, second) - track.times.begin();
    if (next == 0) { return key(0); }
    if (next == track.times.size() || track.curve == NodeTrack::Curve::step) { return key(next - 1); }
    const float gap = track.times[next] - track.times[next - 1];
    const float t = (second - track.times[next - 1]) / gap;
    if (is_cubic) {
        const vec4 leaving = track.values[3 * next - 1] * gap;
        const vec4 arriving = track.values[3 * next] * gap;
        return mix(key(next - 1), key(next), smoothstep(t)) + (leaving * (1 - t) - arriving * t) * (t * (1 - t));
    }
    return track.property == &NodePose::rotation ? slerp(key(next - 1), key(next), t)
                                                 : mix(key(next - 1), key(next), t);
}

mat4 transform_of(const NodePose& node) {
    const vec4 turn = unit(node.rotation);
    const auto turned = [&](vec3 axis) {
        return axis + 2.0F * cross(vec3(turn), cross(vec3(turn), axis) + turn.w * axis);
    };
    return {vec4(turned({node.scale.x, 0, 0}), 0), vec4(turned({0, node.scale.y, 0}), 0),
            vec4(turned({0, 0, node.scale.z}), 0), vec4(vec3(node.translation), 1)};
}

} // namespace craterline::models
