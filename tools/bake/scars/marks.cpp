#include "marks.hpp"

#include <vector>

namespace craterline::ground {
namespace {

vec2 in_texels(vec2 at) { return (at + vec2{2, 2}) * (noise_period / 4.0F); }

float grain(vec2 at, int waves, int octaves, std::uint32_t seed) {
    return fractal_noise(in_texels(at), waves, octaves, seed);
}

// Changes with the direction from the centre, and hardly with the distance.
float spokes(vec2 at, int waves, int octaves, std::uint32_t seed) {
    return grain(unit(at) * (1 + 0.04F * length(at)), waves, octaves, seed);
}

float bump(float value, float width) {
    const float t = saturate(1 - value * value / (width * width));
    return t * t;
}

// Rounded lumps on `share` of a mosaic's pieces: 1 at the top of one, and 0 between them.
float lumps(vec2 at, int count, float share, std::uint32_t seed) {
    const VoronoiCell piece = voronoi_cell_at(domain_warped(in_texels(at), 40, 2.5F, seed), count, count, seed);
    const float size = noise_period / static_cast<float>(count) * mix(0.22F, 0.55F, piece.trait(1));
    if (piece.trait(0) >= share) { return 0; }
    return std::sqrt(saturate(std::min(1 - length(piece.from_centre) / size, piece.edge / size)));
}

// How far outside a limb that tapers from `thick` at `from` to `thin` at `to`.
float outside_limb(vec2 at, vec2 from, vec2 to, float thick, float thin) {
    const float along = saturate(dot(at - from, to - from) / std::max(dot(to - from, to - from), 1e-6F));
    return length(at - from - (to - from) * along) - mix(thick, thin, along);
}

float melted(float a, float b, float width) {
    const float near = saturate(1 - std::abs(a - b) / width);
    return std::min(a, b) - near * near * width / 4;
}

MarkShape crater(std::uint32_t seed) {
    Dice dice(seed);
    const float depth = dice.between(0.26F, 0.42F);
    const float raggedness = dice.between(0.07F, 0.15F);
    const vec2 blast = dice.in_disc() * 0.22F;
    return [=](vec2 at) {
        const float r = length(at) * (1 + raggedness * spokes(at, 5, 3, seed) * smoothstep(0.2F, 1, length(at)));
        const float rays = spokes(at, 16, 3, seed + 1) + dot(unit(at), blast);
        const float thrown = smoothstep(1.56F + 0.95F * rays, 0.98F, r + 0.16F * grain(at, 36, 3, seed + 2));
        const float clods = lumps(at, 26, 0.42F * bump(r - 1.08F, 0.85F) * smoothstep(0.5F, 0.9F, r), seed + 3);
        const float crumbs = lumps(at, 64, (0.42F + 0.5F * rays) * smoothstep(2, 1, r), seed + 4);
        const float bowl = smoothstep(1.02F, 0.2F, r);

        Mark mark;
        mark.height = -depth * bowl + (0.11F + 0.05F * spokes(at, 9, 2, seed + 5)) * bump(r - 1, r < 1 ? 0.3F : 0.5F) +
                      thrown * (0.03F * grain(at, 14, 4, seed + 6) + 0.012F * rays * bump(r - 0.7F, 0.5F)) +
                      0.05F * clods + 0.016F * crumbs;
        const float soot = smoothstep(0.9F + 0.3F * spokes(at, 22, 2, seed + 7), 0.2F, r);
        mark.tone = mix(mix(0.62F, 0.95F, bump(r - 1, 0.45F)), 0.46F, soot) * (1 + 0.26F * grain(at, 48, 3, seed + 8));
        mark.cover = std::max({thrown, smoothstep(0, 0.4F, clods), 0.85F * smoothstep(0, 0.4F, crumbs)});
        return mark;
    };
}

MarkShape burn(std::uint32_t seed) {
    const vec2 wind = Dice(seed).in_disc() * 0.3F;
    return [=](vec2 at) {
        const float r = length(at) * (1 + 0.24F * spokes(at, 3, 2, seed) - dot(unit(at), wind) * 0.5F);
        const float mottle = grain(at, 16, 4, seed + 1);
        const float licks = spokes(at, 18, 3, seed + 2);
        const float ash = smoothstep(0.15F, 0.6F, grain(at, 40, 3, seed + 3)) * smoothstep(0.85F, 0.2F, r);
        const float scraps = lumps(at, 44, 0.2F * smoothstep(1.3F, 0.3F, r), seed + 4);
        const float soot = smoothstep(1.45F + 0.4F * licks, 0.35F, r + 0.3F * mottle);
        return Mark{0.02F * scraps, 0.7F + 1.3F * ash + 0.5F * scraps,
                    std::max(soot * (0.82F + 0.12F * mottle), smoothstep(0, 0.4F, scraps) * 0.9F)};
    };
}

MarkShape blood(std::uint32_t seed) {
    struct Drop {
        vec2 from{}, to{};
        float thick, thin;
    };
    Dice dice(seed);
    std::vector<Drop> drops;
    drops.reserve(50);
    const vec2 spray = dice.direction() * 0.7F;
    for (int i = 0; i < 6; ++i) {
        drops.push_back({dice.in_disc() * 0.3F, dice.in_disc() * 0.65F, dice.between(0.2F, 0.36F), 0.16F});
    }
    for (int i = 0; i < 44; ++i) {
        const vec2 way = unit(dice.direction() + spray);
        const float start = dice.between(0.35F, 1.55F);
        const float size = dice.between(0.012F, 0.1F) * (1.75F - start);
        drops.push_back({way * start, way * (start + dice.between(0, i < 9 ? 0.4F : 0.1F)), size, size * 0.45F});
    }
    return [=](vec2 at) {
        float outside = 9;
        for (const Drop& drop : drops) {
            outside = melted(outside, outside_limb(at, drop.from, drop.to, drop.thick, drop.thin), 0.07F);
        }
        outside += 0.045F * grain(at, 22, 3, seed);
        const float pool = smoothstep(0, -0.3F, outside);
        const float stain = 0.3F * smoothstep(0.3F, -0.05F, outside) * smoothstep(1.3F, 0.5F, length(at));
        return Mark{0.02F * smoothstep(0.01F, -0.1F, outside),
                    mix(1.1F, 0.66F, pool) * (1 + 0.3F * grain(at, 12, 3, seed + 1)),
                    std::max(smoothstep(0.02F, -0.02F, outside) * mix(0.74F, 0.92F, pool), stain)};
    };
}

// The toes point north.
MarkShape footprint(std::uint32_t seed) {
    Dice dice(seed);
    std::array<vec2, 3> toes{{{-0.72F, -0.66F}, {0, -1.08F}, {0.72F, -0.66F}}};
    for (vec2& toe : toes) { toe = toe + dice.in_disc() * 0.07F; }
    const float heel = dice.between(0.5F, 0.62F);
    return [=](vec2 at) {
        float outside = outside_limb(at, {0, 0.15F}, {0, heel}, 0.48F, 0.36F);
        for (const vec2 toe : toes) {
            outside = melted(outside, outside_limb(at, {toe.x * 0.35F, 0}, toe, 0.27F, 0.08F), 0.1F);
        }
        outside += 0.035F * grain(at, 20, 3, seed);
        const float pressed = smoothstep(0.04F, -0.16F, outside);
        const float lip = bump(outside - 0.1F, 0.26F);
        const VoronoiCell plate = voronoi_cell_at(domain_warped(in_texels(at), 24, 4, seed + 1), 12, 12, seed + 1);
        const float cracks =
            smoothstep(2.4F, 0.6F, plate.edge) * smoothstep(0.5F + 0.4F * plate.trait(0), 0.1F, outside);
        const float crumbs = lumps(at, 48, 0.5F * bump(outside - 0.12F, 0.4F), seed + 2);
        return Mark{-0.13F * pressed + 0.045F * lip + 0.018F * crumbs + 0.01F * pressed * grain(at, 24, 3, seed + 3),
                    mix(0.9F, 0.58F, pressed) * (1 - 0.45F * cracks) * (1 + 0.18F * grain(at, 40, 2, seed + 4)),
                    std::max({0.88F * pressed, 0.55F * lip, 0.7F * cracks, 0.8F * smoothstep(0, 0.4F, crumbs)})};
    };
}

} // namespace

const std::array<MarkShape (*)(std::uint32_t seed), 4> mark_recipes{crater, burn, blood, footprint};

} // namespace craterline::ground
