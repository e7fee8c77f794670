#pragma once

#include <memory>
#include <string>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "draw/mesh/material.hpp"
#include "draw/mesh/mesh.hpp"

// What a model's files say. docs/art/models.md explains each field.
namespace craterline::models {

constexpr double longest_length = 400;   // map pixels from the origin to any part
constexpr std::size_t most_parts = 4000; // and joints
constexpr std::size_t most_triangles = 500'000, most_clips = 64, longest_clip_name = 63;

// Where a node of glTF stands in its parent.
struct NodePose {
    vec4 translation{0}, rotation{0, 0, 0, 1}, scale{1}; // the second is a quaternion; the others have no use for w
};

// One copy of a joint; its parent comes before it.
struct Joint {
    std::string name;
    int parent = -1;
    mat4 rest{1}; // from the joint's own axes, at its pivot, to its parent's space
    vec3 pivot{0};
    float phase = 0;
    bool hidden = false, turret = false;
    bool held = false;            // is all that its rider sees of the model
    std::optional<NodePose> node; // applies before `rest`
};

// How a mesh follows several joints.
struct Skin {
    struct Bone {
        int joint = 0;
        mat4 inverse_bind{1};
        Bounds bounds; // of the vertices that it moves
    };
    struct Influence {
        std::array<std::uint16_t, 4> bones{};
        vec4 weights{1, 0, 0, 0};
    };

    std::vector<Bone> bones;
    std::vector<Influence> influences; // on each vertex
};

// One copy of a part.
struct Part {
    int joint = 0;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;
    mat4 placement{1};
    std::shared_ptr<const Skin> skin;
};

enum class Channel : std::uint8_t {
    x,
    y,
    z,
    rx,
    ry,
    rz,
    scale,
    sx,
    sy,
    sz,
    glow,
    show,
    spin_x,
    spin_y,
    spin_z,
    scroll
};

struct Track {
    std::string joint;
    Channel channel = Channel::x;
    std::vector<float> keys; // evenly spaced over the clip
};

// A channel of glTF.
struct NodeTrack {
    enum class Curve : std::uint8_t { linear, step, cubic };

    int joint = 0;
    vec4 NodePose::* property = &NodePose::translation;
    Curve curve = Curve::linear;
    std::vector<float> times; // seconds, which do not fall
    std::vector<vec4> values; // for a cubic, each between its two tangents
};

enum class ClipEffect : std::uint8_t { none, scaffold, growth, warp, damage, burst, splat, topple, collapse };

struct AnimationClip {
    std::string name;
    int steps = 1;
    float ticks_per_step = 2;
    bool loops = true;
    int directions = 1;
    float heading = 0; // degrees clockwise from north, when there is one direction
    ClipEffect effect = ClipEffect::none;
    float force = 1;
    std::vector<float> opacity;
    std::vector<Track> tracks;
    std::vector<NodeTrack> node_tracks;
    float first_second = 0, last_second = 0; // of those

    // These two are played once and fade.
    bool is_ending() const { return name == "death" || name == "collapse"; }
    bool plays_once() const { return is_ending() || name == "construction" || name == "arrive"; }
};
inline std::vector<float> fading_keys() { return {1, 1, 1, 1, 1, 1, 1, 1, 0.9F, 0.65F, 0.38F, 0.12F}; }
constexpr int ending_steps = 12;
constexpr float ending_heading = 125;
constexpr int turning_directions = 17; // as files say it, from north to south

struct Model {
    Size footprint;
    float scale = 1;
    float altitude = 0;
    bool turns = true;    // false for a building
    vec2 turret_pivot{0}; // what a turret turns about

    std::vector<Joint> joints;
    std::vector<Part> parts;
    std::vector<Part> low_parts;       // more of the body, for walls that are never seen from above
    Part beam;                         // what scaffolds are made of, `beam_length` long
    std::vector<AnimationClip> clips;  // `idle` first
    std::vector<std::string> warnings; // of what is not drawn as its file asks
};

// As it is seen from the ground.
inline Model with_low_parts(Model model) {
    model.parts.insert(model.parts.end(), model.low_parts.begin(), model.low_parts.end());
    return model;
}

constexpr float beam_length = 10;

} // namespace craterline::models
