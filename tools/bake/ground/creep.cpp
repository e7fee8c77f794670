#include "creep.hpp"

#include <vector>

#include "formats/starcraft/art/creep_edges.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

// Noise of `period` waves over a tile, with `at` from 0 to 1. Tiles of different `variant` agree along their borders.
float tile_noise(vec2 at, int period, std::uint32_t seed, std::uint32_t variant) {
    const vec2 texels = at * float{noise_period};
    const float own = smoothstep(0, 0.16F, std::min(at.x, 1 - at.x)) * smoothstep(0, 0.16F, std::min(at.y, 1 - at.y));
    const float blended = mix(tiling_noise(texels, period, period, seed),
                              tiling_noise(texels, period, period, seed + 1000 * (variant + 1)), own);
    return blended / length(vec2{own, 1 - own}); // a plain mean would be flatter than either
}

constexpr float texel_in_tiles = 1.0F / tile_texels;

// Places are in tiles here, from 0 to 1.

// Every tile has the same ports on its sides, and joins them in pairs of its own. Arteries therefore wander on from
// tile to tile without repeating.
class Arteries {
public:
    explicit Arteries(std::uint32_t variant) {
        std::vector<Port> ports;
        for (const auto [along, slant, radius] :
             {Crossing{0.16F, -0.7F, 2.6F}, {0.47F, 0.9F, 2.9F}, {0.8F, -0.4F, 2.7F}}) {
            ports.push_back({{along, 0}, {slant, 1}, radius});
            ports.push_back({{along, 1}, {-slant, -1}, radius});
            ports.push_back({{0, 1.03F - along}, {1, -slant}, radius});
            ports.push_back({{1, 1.03F - along}, {-1, slant}, radius});
        }
        Dice dice(variant + 50);
        while (!ports.empty()) {
            const Port from = ports.back();
            ports.pop_back();
            // Turning to a side next door sends arteries off at a slant; going straight across would draw the grid.
            const auto pick = [&] { return ports.begin() + floor_to_int(dice.between(0, ports.size())); };
            const std::array choices{pick(), pick(), pick(), pick()};
            const auto to =
                std::ranges::min(choices, {}, [&](auto port) { return std::abs(length(port->at - from.at) - 0.62F); });
            join(from, *to, dice.between(0.55F, 1.45F));
            ports.erase(to);
        }
    }

    // Texels that the arteries stand above the flesh.
    float height_at(vec2 at) const {
        float height = 0;
        for (const Piece& piece : pieces_) {
            const vec2 offset = at - piece.start;
            if (dot(offset, offset) > 0.05F) { continue; }
            const vec2 aside = offset - piece.run * saturate(dot(offset, piece.run) / dot(piece.run, piece.run));
            height = std::max(height,
                              0.62F * piece.radius * smoothstep(1.6F * piece.radius, 0, length(aside) * tile_texels));
        }
        return height;
    }

private:
    struct Crossing {
        float along, slant, radius;
    };
    struct Port {
        vec2 at{}, inward{};
        float radius; // texels
    };
    struct Piece {
        vec2 start{}, run{};
        float radius;
    };

    void join(const Port& from, const Port& to, float waist) {
        constexpr int steps = 20;
        const vec2 leaving = from.at + unit(from.inward) * 0.36F;
        const vec2 arriving = to.at + unit(to.inward) * 0.36F;
        const auto point = [&](float t) {
            const float s = 1 - t;
            return from.at * (s * s * s) + leaving * (3 * s * s * t) + arriving * (3 * s * t * t) + to.at * (t * t * t);
        };
        for (int step = -1; step <= steps; ++step) {
            const float t = static_cast<float>(step) / steps;
            const float middle = smoothstep(0, 0.4F, std::min(t, 1 - t));
            pieces_.push_back({point(t), point(t + 1.0F / steps) - point(t),
                               mix(from.radius, to.radius, smoothstep(0, 1, t)) * mix(1, waist, middle)});
        }
    }

    std::vector<Piece> pieces_;
};

HeightTexel creep_spot(vec2 at, std::uint32_t variant, const Arteries& arteries) {
    const auto wave = [&](int period, std::uint32_t seed) { return tile_noise(at, period, seed, variant); };
    const float artery = arteries.height_at(at + vec2{wave(7, 1), wave(7, 2)} * 0.028F);
    const vec2 pushed = at + vec2{wave(6, 9), wave(6, 10)} * 0.035F;
    const float vein = smoothstep(0.14F, 0, std::abs(wave(8, 3) + 0.25F * wave(17, 4)));
    const float lobes = std::sqrt(std::abs(tile_noise(pushed, 5, 5, variant)) + 0.03F);
    const float wrinkles = std::abs(wave(12, 7));
    const float open = 1 - saturate(artery);
    return {(3.6F * lobes + 0.8F * wrinkles + 0.4F * vein) * mix(0.6F, 1, open) + 1.3F * artery + 0.1F * wave(41, 8),
            tone(0.05F + 0.42F * lobes + (0.1F * wrinkles + 0.1F * vein) * open + 0.15F * artery), 0.4F};
}

// A blister, or with `open` a vent.
void add_boil(HeightTexel& spot, vec2 at, vec2 centre, float radius, bool open) {
    const vec2 offset = at - centre;
    const float out = length(vec2{offset.x, offset.y * 1.2F}) / radius;
    const float dome = std::sqrt(saturate(1 - out * out));
    const float hole = open ? smoothstep(0.62F, 0.3F, out) : 0;
    spot.height = mix(spot.height, 1.5F, 0.6F * smoothstep(1.3F, 0.8F, out)) +
                  radius * tile_texels * (0.36F * dome - 0.5F * hole);
    spot.pigment = mix(spot.pigment, tone(0.8F) + accent * (open ? 0 : 0.05F * dome), 0.7F * dome) * (1 - 0.4F * hole);
}

Pixel colour_of(Pigment pigment, float opacity) {
    const auto channel = [&](float dark, float light, float shine) {
        return static_cast<unsigned>(
            std::clamp(round_to_int(pigment.dark * dark + pigment.light * light + pigment.accent * shine), 0, 255));
    };
    return rgba(channel(26, 82, 176), channel(16, 50, 160), channel(24, 72, 180), round_to_int(255 * opacity));
}

// How far inside the creep a place of an edge tile is, in tiles; negative on bare ground.
float inside_lip(vec2 at, unsigned key) {
    using namespace creep_key;
    const auto has = [&](unsigned bits) { return (key & bits) == bits; };
    // A key does not say whether a lip on the east or west goes on in the next tile, so those are thin at both ends.
    const auto lip = [](float along, float away, float at_start, float at_end) {
        return mix(at_start, at_end, smoothstep(0, 1, along)) +
               (0.62F - 1.6F * (at_start + at_end)) * along * (1 - along) - away;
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
        if (both) { inside = std::max(inside, (1.06F - dx - dy - 0.1F * dx * dy) * 0.7F); }
    };
    fill(north && west, at.x, at.y);
    fill(north && east, 1 - at.x, at.y);
    fill(south && west, at.x, 1 - at.y);
    fill(south && east, 1 - at.x, 1 - at.y);

    const float from_corner = length(vec2{std::min(at.x, 1 - at.x), std::min(at.y, 1 - at.y)});
    const float from_border = std::min({at.x, 1 - at.x, at.y, 1 - at.y});
    const float lobes = mix(0.5F, 1, smoothstep(0, 0.25F, from_border)) *
                        (0.2F * tile_noise(at, 3, 11, key) + 0.08F * tile_noise(at, 7, 12, key));
    const float tendrils =
        0.16F * smoothstep(0.3F, 0, std::abs(tile_noise(at, 5, 13, key))) * smoothstep(0, 0.12F, from_border);
    const float grown = inside + (lobes + tendrils) * smoothstep(0.03F, 0.3F, from_corner);
    // The fill next door must never be left with a bare straight side.
    const float from_fill = std::min({north ? at.y : 1, south ? 1 - at.y : 1, west ? at.x : 1, east ? 1 - at.x : 1});
    return std::max(grown, std::min(inside, 0.05F - from_fill));
}

} // namespace

Image creep_fill(int variant) {
    const Arteries arteries(variant);
    const auto spot_at = [&](vec2 texels) {
        const vec2 at = texels * texel_in_tiles;
        HeightTexel spot = creep_spot(at, variant, arteries);
        if (variant < plain_creep_fill_count) { return spot; }
        Dice dice(variant);
        const bool vents = variant % 3 == 0;
        for (int i = 0; i < (vents ? 2 : 3 + variant % 4); ++i) {
            const vec2 centre = vec2{0.5F, 0.5F} + dice.in_disc() * 0.25F;
            add_boil(spot, at, centre, (vents ? 0.17F : 0.12F) / (1 + 0.4F * i), vents);
        }
        return spot;
    };
    const MaterialImage lit = HeightCanvas(spot_at, tile_texels).lit();
    Image image(lit.size());
    for_each_point(lit.bounds(), [&](TexelPoint at) { image.at(at.x, at.y) = colour_of(lit[at].pigment, 1); });
    return image;
}

Image creep_edge(unsigned key) {
    const Arteries arteries(100 + key);
    const MaterialImage lit =
        HeightCanvas([&](vec2 texels) { return creep_spot(texels * texel_in_tiles, 100 + key, arteries); }, tile_texels)
            .lit();
    Image image(lit.size());
    for_each_point(lit.bounds(), [&](TexelPoint point) {
        const vec2 at = centre_of(point) * texel_in_tiles;
        const float inside = inside_lip(at, key) * tile_texels;
        const float sunward = inside - inside_lip(at - vec2{texel_in_tiles, texel_in_tiles}, key) * tile_texels;
        const float roll = smoothstep(6, 1, inside);
        const Pigment pigment = mix(lit[point].pigment, tone(0.5F), 0.5F * roll) *
                                (1 + roll * (0.3F * std::clamp(sunward, -1.3F, 1.3F) - 0.12F));
        const float cover = saturate(inside + 0.5F);
        const float opacity = mix(0.6F * smoothstep(-18, 2, inside), 1, cover); // a damp stain goes before it
        image.at(point.x, point.y) = colour_of(mix(tone(0) * 0.45F, pigment, cover), opacity);
    });
    return image;
}

} // namespace craterline::ground
