#include "creep.hpp"

#include "formats/creep_edges.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

constexpr float texel = 1.0F / tile_texels;

// Places are in tiles here, from 0 to 1.
Spot flesh(Vec2 at, std::uint32_t variant) {
    const auto wave = [&](int period, std::uint32_t seed) { return tile_noise(at, period, seed, variant); };
    // Whatever lies on a tile's border is the same in every tile, so the strongest features fade out towards it.
    const float inner = ease(0, 0.2F, std::min({at.x, at.y, 1 - at.x, 1 - at.y}));
    const float strength = mix(0.55F, 1, inner);
    const auto tube = [](float across) { return ease(1, 0, std::abs(across)); };
    const float artery = tube((wave(3, 21) + 0.22F * wave(8, 2)) / 0.2F) * strength * ease(-0.5F, 0.2F, wave(3, 9));
    const float vein = tube((wave(5, 3) + 0.25F * wave(13, 4)) / 0.15F);
    const float cells = ease(0, 0.7F, std::abs(wave(11, 5)));
    const float swelling = wave(6, 7) * strength;
    const float raised = std::max(artery, 0.4F * vein);
    return {1.7F * swelling + 0.55F * cells * (1 - raised) + 2.3F * raised + 0.1F * wave(41, 8),
            tone(0.24F + 0.14F * swelling + 0.1F * cells + 0.42F * raised), 0.4F};
}

// A blister, or with `open` a vent.
void add_boil(Spot& spot, Vec2 at, Vec2 centre, float radius, bool open) {
    const Vec2 offset = at - centre;
    const float out = length({offset.x, offset.y * 1.2F}) / radius;
    const float dome = std::sqrt(saturate(1 - out * out));
    const float hole = open ? ease(0.62F, 0.3F, out) : 0;
    spot.height =
        mix(spot.height, 1.5F, 0.6F * ease(1.3F, 0.8F, out)) + radius * tile_texels * (0.36F * dome - 0.5F * hole);
    spot.pigment = mix(spot.pigment, tone(0.8F) + accent * (open ? 0 : 0.05F * dome), 0.7F * dome) * (1 - 0.4F * hole);
}

Pixel colour_of(Pigment pigment, float opacity) {
    const auto channel = [&](float dark, float light, float shine) {
        return static_cast<unsigned>(
            std::clamp(round_to_int(pigment.dark * dark + pigment.light * light + pigment.accent * shine), 0, 255));
    };
    return rgba(channel(46, 106, 170), channel(30, 60, 156), channel(52, 92, 184), round_to_int(255 * opacity));
}

// How far inside the creep a place of an edge tile is, in tiles; negative on bare ground.
float inside_lip(Vec2 at, unsigned key) {
    using namespace creep_key;
    const auto has = [&](unsigned bits) { return (key & bits) == bits; };
    // A key does not say whether a lip on the east or west goes on in the next tile, so those are thin at both ends.
    const auto lip = [](float along, float away, float at_start, float at_end) {
        return mix(at_start, at_end, ease(0, 1, along)) + (0.62F - 1.6F * (at_start + at_end)) * along * (1 - along) -
               away;
    };
    const auto depth_at = [&](unsigned corner) { return has(corner) ? 0.17F : 0.01F; };
    const bool north = has(top);
    const bool south = has(bottom);
    const bool west = has(top_left | bottom_left);
    const bool east = has(top_right | bottom_right);
    float inside = -1;
    if (north) { inside = std::max(inside, lip(at.x, at.y, depth_at(top_left), depth_at(top_right))); }
    if (south) { inside = std::max(inside, lip(at.x, 1 - at.y, depth_at(bottom_left), depth_at(bottom_right))); }
    if (west) { inside = std::max(inside, lip(at.y, at.x, 0.07F, 0.07F)); }
    if (east) { inside = std::max(inside, lip(at.y, 1 - at.x, 0.07F, 0.07F)); }
    // Filling inner corners turns a staircase of tiles into a slope.
    const auto fill = [&](bool both, float dx, float dy) {
        if (both) { inside = std::max(inside, (1.04F - dx - dy - 0.35F * dx * dy) * 0.7F); }
    };
    fill(north && west, at.x, at.y);
    fill(north && east, 1 - at.x, at.y);
    fill(south && west, at.x, 1 - at.y);
    fill(south && east, 1 - at.x, 1 - at.y);

    const float from_corner = length({std::min(at.x, 1 - at.x), std::min(at.y, 1 - at.y)});
    const float lobes = 0.13F * tile_noise(at, 3, 11, key) + 0.06F * tile_noise(at, 7, 12, key);
    const float tendrils = 0.09F * ease(0.3F, 0, std::abs(tile_noise(at, 5, 13, key)));
    const float grown = inside + (lobes + tendrils) * ease(0.03F, 0.3F, from_corner);
    // The fill next door must never be left with a bare straight side.
    const float from_fill = std::min({north ? at.y : 1, south ? 1 - at.y : 1, west ? at.x : 1, east ? 1 - at.x : 1});
    return std::max(grown, std::min(inside, 0.05F - from_fill));
}

} // namespace

Image creep_fill(int variant) {
    const auto spot_at = [&](Vec2 texels) {
        const Vec2 at = texels * texel;
        Spot spot = flesh(at, variant);
        if (variant < plain_creep_fill_count) { return spot; }
        Dice dice(variant);
        const bool vents = variant % 3 == 0;
        for (int i = 0; i < (vents ? 2 : 3 + variant % 4); ++i) {
            const Vec2 centre = Vec2{0.5F, 0.5F} + dice.in_disc() * 0.25F;
            add_boil(spot, at, centre, (vents ? 0.17F : 0.12F) / (1 + 0.4F * i), vents);
        }
        return spot;
    };
    const Sheet lit = Surface(spot_at, tile_texels).lit();
    Image image(lit.size());
    for_each_point(lit.bounds(), [&](TexelPoint at) { image.at(at.x, at.y) = colour_of(lit[at].pigment, 1); });
    return image;
}

Image creep_edge(unsigned key) {
    const Sheet lit = Surface([&](Vec2 texels) { return flesh(texels * texel, 100 + key); }, tile_texels).lit();
    Image image(lit.size());
    for_each_point(lit.bounds(), [&](TexelPoint point) {
        const Vec2 at = centre_of(point) * texel;
        const float inside = inside_lip(at, key) * tile_texels;
        const float sunward = inside - inside_lip(at - Vec2{texel, texel}, key) * tile_texels;
        const float roll = ease(6, 1, inside);
        const Pigment pigment = mix(lit[point].pigment, tone(0.5F), 0.5F * roll) *
                                (1 + roll * (0.3F * std::clamp(sunward, -1.3F, 1.3F) - 0.12F));
        const float cover = saturate(inside + 0.5F);
        const float opacity = mix(0.6F * ease(-11, 2, inside), 1, cover); // a damp stain goes before it
        image.at(point.x, point.y) = colour_of(mix(tone(0) * 0.45F, pigment, cover), opacity);
    });
    return image;
}

} // namespace craterline::ground
