#pragma once

#include "draw/solid/billboard_image.hpp"
#include "draw/solid/lens.hpp"
#include "draw/solid/solid_texture.hpp"

// A picture in three dimensions, as plain data for either back end. It owns no mesh and no texture.
// Colours are as the screen has them, and light multiplies their squares.
namespace craterline::solid {

constexpr float farthest = 1900; // map pixels along the ground, by which all is lost in the haze
// How far a shadow falls for each map pixel of height: the sun is in the north-west, as from above.
constexpr vec2 shadow_drift{0.78F, 0.52F};

// Each axis from -1 to 1, as bytes from the lowest; and in the highest, `ground_share`.
inline std::uint32_t packed_normal(vec3 normal, float ground_share = 0) {
    const glm::uvec4 bytes(vec4(normal * 127.0F + 128.5F, ground_share * 255));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}
inline vec3 normal_in(std::uint32_t word) {
    return (vec3(word & 255, word >> 8 & 255, word >> 16 & 255) - 128.0F) / 127.0F;
}

// From 0 to 1, and clamped.
inline Pixel packed_color(vec3 color, float alpha = 0) {
    const glm::uvec4 bytes(clamp(vec4(color, alpha), 0.0F, 1.0F) * 255.0F + 0.5F);
    return rgba(bytes.r, bytes.g, bytes.b, bytes.a);
}
inline vec3 color_in(Pixel pixel) { return vec3(red_of(pixel), green_of(pixel), blue_of(pixel)) * (1.0F / 255); }

struct Vertex {
    vec3 position{0};
    std::uint32_t normal = 0; // and how much of its colour is that of the ground at its place
    vec2 texture_place{0};    // 1 for each repeat
    Pixel tint = 0x808080;    // twice this multiplies its colour; alpha is the least accent
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners; // three for a face, anticlockwise, counted from its range's first vertex
    Serial serial = new_serial();

    Bounds bounds_of(std::size_t first_vertex, std::size_t count) const {
        Bounds bounds;
        for (const Vertex& vertex : std::span(vertices).subspan(first_vertex, count)) { bounds.add(vertex.position); }
        return bounds;
    }
    std::size_t bytes() const { return std::span(vertices).size_bytes() + std::span(corners).size_bytes(); }
};

struct MeshRange {
    std::uint32_t first_vertex = 0, vertex_count = 0, first_corner = 0, corner_count = 0;
    Bounds bounds;
};

// What a surface is made of. Its texture's colour multiplies it, and the texture's alpha is its accent.
struct Finish {
    static constexpr float brightest_glow = 2;
    static constexpr std::uint8_t is_ground = 1; // wholly, so nothing else here counts
    static constexpr std::uint8_t is_two_sided = 2;
    static constexpr std::uint8_t is_cut_out = 4; // where its texture's alpha is under a half
    static constexpr std::uint8_t is_unlit = 8;   // nor does fog darken it

    const Texture* texture = nullptr;
    Pixel plain = 0xFFFFFF, accent = 0xFFFFFF; // the colours with no accent and with all; alpha is their glow
    Pixel sheen = black;                       // is added, most at the outline; alpha is the whole surface's opacity
    std::uint8_t gloss = 0, metal = 0, flags = 0;
    float scroll = 0; // of the texture, across
};

struct MeshDraw {
    const Mesh* mesh = nullptr;
    MeshRange range;
    glm::mat4x3 transform{1};
    Finish finish;
};

// The ground's colours around the eye. Each level is half as fine as the last and reaches twice as far, and wraps
// around, so that a step paints only what is new. Alpha says how wet the ground is.
struct GroundMap {
    static constexpr int levels = 7, band_rows = 16;
    static constexpr float finest_density = 4; // texels to a map pixel
    static constexpr float margin = 40;        // map pixels between a level's reach and its edge
    static constexpr unsigned wet = 70, water = 200, space = 255;

    float reach_of(int level) const { return static_cast<float>(side << level) / (2 * finest_density) - margin; }
    std::size_t level_texels() const { return Size{side + 1, side + 1}.area(); }

    const Pixel* texels = nullptr; // from `first_level`, each laid out as a level of a Texture
    int side = 0, first_level = 0;
    std::span<const Serial> bands; // of each `band_rows` rows of all of them
};

// At each corner of some tiles: the light of shots and blasts, and in alpha what the fog leaves.
struct LightMap {
    static constexpr float brightest = 4;

    vec2 corner{0};
    Image texels; // empty where neither is
};

// The height of the highest caster over each texel, along the sun's rays.
struct ShadowMap {
    vec2 corner{0};    // where those rays meet z = 0
    float density = 1; // texels to a map pixel
    Size size;
    float reach = 0; // from the eye, along the ground
    std::vector<MeshDraw> casters;

    // To texels across and down, and height.
    mat4 projection() const {
        mat4 shear(1);
        shear[2] = {shadow_drift, 1, 0};
        return scaling({density, density, 1}) * translation({-corner, 0}) * shear;
    }
};

struct Atmosphere {
    vec3 zenith{0}, haze{0}, cloud{0}, hills{0};
    float cover = 0, stars = 0;
    vec3 sunlight{0}, skylight{0}, bounce{0};
    vec2 wind{0}, ripples{0}; // how far the clouds and the water have moved, in repeats of `noise`
    // In blue, clouds; in green, grit; in red and alpha, the slopes of ripples.
    const Texture* noise = nullptr;
};

// A flat picture that faces the eye.
struct Billboard {
    ScreenRect area; // nothing outside it is drawn
    const BillboardImage* image = nullptr;
    vec2 origin{0}, step{0}; // the texel at the centre of a screen pixel is `origin + pixel * step`
    float depth = 0;
    float softness = 0.01F;  // it fades over this many map pixels before what hides it
    unsigned keep = 256;     // of each texel, of 256
    Pixel overlay_color = 0; // added in the texels' shape; no channel is more than `keep` leaves room for
};

struct Scene {
    Lens lens;
    Atmosphere air;
    GroundMap ground;
    LightMap light;
    std::array<ShadowMap, 2> shadows; // near and far
    std::vector<MeshDraw> opaque;
    std::vector<MeshDraw> translucent; // only the nearest of these shows at each pixel
    std::vector<Billboard> billboards; // farthest first
};

// How much of what is that far along the ground the haze leaves.
inline float clarity_at(float distance) {
    const float share = std::min(distance / farthest, 1.0F);
    return (1 - share * share) * (1 - 0.3F * share);
}

} // namespace craterline::solid
