#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"
#include "model/mesh.hpp"
#include "model/pattern.hpp"

// Model space counts in map pixels: x to the model's right, y forward, z up.
// What a model file says. docs/art/models.md explains each field.
namespace craterline::models {

// Colours are linear.
struct Material {
    vec3 color{0.3F}, color2{0.3F};
    float metal = 0, gloss = 0.3F;
    float team = 0, team2 = 0;
    float glow = 0, glow2 = 0;
    float grime = 0, wear = 0, bump = 0;
    float tip = 0;
    bool shadow = true;
    Pattern pattern = Pattern::none;
    float cell = 4;
    std::shared_ptr<const PatternTile> tile;
};

// One copy of a joint; its parent comes before it.
struct Joint {
    std::string name;
    int parent = -1;
    mat4 rest{1}; // from the joint's own axes, at its pivot, to its parent's space
    vec3 pivot{0};
    float phase = 0;
    bool hidden = false, turret = false;
};

// One copy of a part.
struct Part {
    int joint = 0;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;
    mat4 placement{1};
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
};

// For the set that is seen from eye level.
struct LowSettings {
    int density = hd_texels_per_pixel;
    int directions = 8;
    int steps = 8, ending_steps = 8; // the most in a clip that loops, and in one that does not
    std::vector<Part> parts;         // more of the body, for walls that are never seen from above
};

struct Model {
    Size footprint;
    float scale = 1;
    float altitude = 0;
    bool turns = true; // false for a building
    LowSettings low;

    std::vector<Joint> joints;
    std::vector<Part> parts;
    Part beam; // what scaffolds are made of, `beam_length` long
    std::vector<AnimationClip> clips;
};

constexpr float beam_length = 10;

Result<Model> read_model(const File& file, const File& material_library);

} // namespace craterline::models
