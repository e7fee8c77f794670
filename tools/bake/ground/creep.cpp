#include "creep.hpp"

#include "surface.hpp"

namespace craterline::ground {
namespace {

constexpr float texel = 1.0F / tile_texels;

// Places are in tiles here, from 0 to 1.
Spot flesh(Vec2 at, std::uint32_t variant) {
    const auto wave = [&](int period, std::uint32_t seed) { return tile_noise(at, period, seed, variant); };
    // Whatever lies on a tile's border is the same in every tile, so the strongest features fade out towards it.
    const float inner = ease(0, 0.2F, std::min({at.x, at.y, 1 - at.x, 1 - at.y}));
    const float artery = ease(0.17F, 0, std::abs(wave(3, 1) + 0.35F * wave(7, 2) + 0.22F));
    const float vein = ease(0.16F, 0, std::abs(wave(6, 3) + 0.3F * wave(13, 4) - 0.2F));
    const float folds = std::abs(wave(9, 5) + 0.4F * wave(17, 6));
    const float swelling = wave(5, 7) * mix(0.5F, 1, inner);
    const float strength = mix(0.35F, 1, inner);
    const float raised = std::max(artery * strength, 0.55F * vein);
    return {2.6F * swelling + 1.9F * folds * (1 - raised) + 2.2F * raised + 0.25F * wave(37, 8),
            tone(0.2F + 0.2F * swelling + 0.22F * folds + 0.45F * raised), 0.42F};
}

// A blister, or with `open` a vent.
void add_boil(Spot& spot, Vec2 at, Vec2 centre, float radius, bool open) {
    const Vec2 offset = at - centre;
    const float out = length({offset.x, offset.y * 1.2F}) / radius;
    const float dome = std::sqrt(saturate(1 - out * out));
    const float hole = open ? ease(0.62F, 0.3F, out) : 0;
    spot.height = mix(spot.height, 2, ease(1.3F, 0.8F, out)) + radius * tile_texels * (0.55F * dome - 0.8F * hole);
    spot.pigment =
        mix(spot.pigment, tone(1) * 1.1F + accent * (open ? 0 : 0.12F * dome), 0.85F * dome) * (1 - 0.75F * hole);
}

Pixel colour_of(Pigment pigment, float opacity) {
    const auto channel = [&](float dark, float light, float shine) {
        return static_cast<unsigned>(
            std::clamp(round_to_int(pigment.dark * dark + pigment.light * light + pigment.accent * shine), 0, 255));
    };
    return rgba(channel(48, 116, 170), channel(27, 58, 150), channel(58, 104, 190), round_to_int(255 * opacity));
}

// How far inside the creep a place of an edge tile is, in tiles; negative on bare ground.
float inside_lip(Vec2 at, unsigned key) {
    const auto has = [&](unsigned bits) { return (key & bits) == bits; };
    // A lip may end at a corner where the next tile has no frame, so each is thin there.
    const auto lip = [](float along, float away, bool from_start, bool to_end) {
        const float ends = mix(from_start ? 0.075F : 0.01F, to_end ? 0.075F : 0.01F, along);
        return ends + 0.42F * along * (1 - along) - away;
    };
    const bool north = has(2);
    const bool south = has(16);
    const bool west = has(1 | 8);
    const bool east = has(4 | 32);
    float inside = -1;
    if (north) { inside = std::max(inside, lip(at.x, at.y, has(1), has(4))); }
    if (south) { inside = std::max(inside, lip(at.x, 1 - at.y, has(8), has(32))); }
    if (west) { inside = std::max(inside, lip(at.y, at.x, true, true)); }
    if (east) { inside = std::max(inside, lip(at.y, 1 - at.x, true, true)); }
    // Filling inner corners turns a staircase of tiles into a slope.
    const auto fill = [&](bool both, float dx, float dy) {
        if (both) { inside = std::max(inside, (1.04F - dx - dy - 0.35F * dx * dy) * 0.7F); }
    };
    fill(north && west, at.x, at.y);
    fill(north && east, 1 - at.x, at.y);
    fill(south && west, at.x, 1 - at.y);
    fill(south && east, 1 - at.x, 1 - at.y);

    const float from_corner = length({std::min(at.x, 1 - at.x), std::min(at.y, 1 - at.y)});
    const float lobes = 0.1F * tile_noise(at, 5, 11, key) + 0.05F * tile_noise(at, 11, 12, key);
    const float tendrils = 0.08F * ease(0.22F, 0, std::abs(tile_noise(at, 7, 13, key)));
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
        const float opacity = mix(0.55F * ease(-7, 1, inside), 1, cover); // a damp stain goes before it
        image.at(point.x, point.y) = colour_of(mix(tone(0) * 0.45F, pigment, cover), opacity);
    });
    return image;
}

} // namespace craterline::ground
