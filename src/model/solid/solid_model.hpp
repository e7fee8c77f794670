#pragma once

#include "draw/solid/solid_scene.hpp"
#include "model/pose.hpp"

// A model as first person draws it: one mesh for each level of detail, and poses that place its parts.
namespace craterline::models {

// How far each level's surface may stray, in map pixels.
constexpr std::array<float, 5> detail_tolerances{0.04F, 0.15F, 0.4F, 1, 2.4F};

// The coarsest that looks the same.
inline int detail_for(float screen_pixels_per_map_pixel) {
    constexpr float unseen_error = 2; // screen pixels at the worst, and most of a surface strays far less
    const auto is_fine = [&](float tolerance) { return tolerance * screen_pixels_per_map_pixel <= unseen_error; };
    return std::max(static_cast<int>(std::ranges::count_if(detail_tolerances, is_fine)) - 1, 0);
}

// What a texture is made from.
struct TextureRecipe {
    int pattern = 0; // a Pattern
    float cell = 0, grime = 0;
    int part = -1; // whose material has textures of its own, in place of these

    friend bool operator==(const TextureRecipe&, const TextureRecipe&) = default;
};

struct SolidPart {
    solid::MeshRange range;       // empty if it is too small to show
    float broadside = 0;          // the area of the largest side of its box, in map pixels
    std::array<vec3, 2> colors{}; // these three are with no accent and with all
    std::array<float, 2> team{}, glow{};
    float gloss = 0, metal = 0;
    float scroll_step = 0; // repeats of the texture for each cell of its pattern
    int texture = 0;
    int material = 0;       // parts that have the same differ in nothing above but their shape
    std::uint8_t flags = 0; // of a Finish
    bool casts_shadow = true;
    bool shows_to_rider = true;
};

struct SolidModel {
    struct Facts {
        float height = 0;
        float broadside = 0;          // the largest of its parts'
        std::optional<float> heading; // of one that does not turn, in degrees on the map
        vec2 turret_pivot{0};
        mat4 from_rider{1}; // puts the weapon or the nose low in the picture of an eye at 0, and about 1 ahead
        bool is_skinned = false;
    };

    Facts facts;
    solid::Mesh mesh;
    std::vector<SolidPart> parts; // the model's, and then the beam
    std::vector<TextureRecipe> textures;
    std::vector<std::uint32_t> sources; // of a skinned model: each vertex's place in its part's own mesh

    ByteBuffer to_bytes() const;
    static SolidModel from_bytes(Bytes bytes);
};

// `openness` is of each part, at rest.
SolidModel make_solid(const Model& model, std::span<const Openness> openness, int detail);

struct SolidPose {
    struct Placing {
        glm::mat4x3 transform{1};
        SurfaceState state;
        std::uint32_t part = 0;
        bool is_turret = false;
    };

    float opacity = 1;
    std::vector<Placing> placings;
    solid::Mesh bent;                // takes the place of a skinned model's mesh
    std::vector<Bounds> bent_bounds; // of each part

    // Without what is bent.
    ByteBuffer to_bytes() const;
    static SolidPose from_bytes(Bytes bytes);
};

SolidPose pose_solid(const Model& model, const SolidModel& solid, const AnimationClip& clip, float step);

} // namespace craterline::models
