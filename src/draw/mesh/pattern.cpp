#include "draw/mesh/pattern.hpp"

#include <bit>
#include <map>
#include <mutex>

#include "base/grid.hpp"
#include "base/math/hash.hpp"
#include "base/math/noise_volume.hpp"

namespace craterline::models {
namespace {

constexpr int cells_per_side = 8;

struct Relief {
    float height = 0; // map pixels
    float accent = 0;
    float tone = 1;
};

float cell_chance(int x, int y, int draw) {
    return unit_fraction(hash_position(x & (cells_per_side - 1), y & (cells_per_side - 1), draw));
}

// Staggered plates, some halved, some riveted, some in the second colour.
Relief panels(vec2 p, float cell) {
    const int row = floor_to_int(p.y);
    const float x = p.x / 2 + std::floor(cell_chance(0, row, 1) * 4) / 4;
    const int column = floor_to_int(x) & 3;
    const float split = 0.25F * (1 + std::floor(cell_chance(column, row, 2) * 3));
    const float u = glm::fract(x);
    const int plate = 2 * column + (u < split ? 0 : 1);
    const vec2 inset = cell * vec2(2 * std::min({u, 1 - u, std::abs(u - split)}), 0.5F - std::abs(p.y - row - 0.5F));
    const float seam = smoothstep(0.3F, 0.05F, std::min(inset.x, inset.y));
    const float rivet =
        cell >= 4 && cell_chance(plate, row, 3) < 0.6F ? smoothstep(0.36F, 0.1F, length(inset - 0.85F)) : 0;
    return {0.2F * rivet - 0.16F * seam, cell_chance(plate, row, 4) < 0.2F ? 1.0F : 0.0F,
            (0.8F + 0.36F * cell_chance(plate, row, 5)) * (1 - 0.72F * seam)};
}

// Tracks that turn at right angles between the cells' centres.
Relief circuits(vec2 p, float cell) {
    const int x = floor_to_int(p.x);
    const int y = floor_to_int(p.y);
    const vec2 off = (glm::fract(p) - 0.5F) * cell;
    float nearest = cell_chance(x, y, 3) < 0.3F ? length(off) - 0.25F : cell;
    if (cell_chance(off.x < 0 ? x - 1 : x, y, 1) < 0.35F) { nearest = std::min(nearest, std::abs(off.y)); }
    if (cell_chance(x, off.y < 0 ? y - 1 : y, 2) < 0.5F) { nearest = std::min(nearest, std::abs(off.x)); }
    return {-0.15F * smoothstep(0.4F, 0.1F, nearest), smoothstep(0.25F, 0.1F, nearest),
            1 - 0.4F * smoothstep(0.5F, 0.2F, nearest)};
}

struct Nearest {
    float first = 9, second = 9;
    float luck = 0;
};

Nearest nearest_seeds(vec2 p) {
    Nearest found;
    for (int i = 0; i < 9; ++i) {
        const int x = floor_to_int(p.x) + i % 3 - 1;
        const int y = floor_to_int(p.y) + i / 3 - 1;
        const vec2 offset = p - vec2(x + 0.1F + 0.8F * cell_chance(x, y, 1), y + 0.1F + 0.8F * cell_chance(x, y, 2));
        const float reach = length(offset);
        if (reach < found.first) {
            found = {reach, found.first, cell_chance(x, y, 3)};
        } else {
            found.second = std::min(found.second, reach);
        }
    }
    return found;
}

Relief natural_relief(Pattern pattern, vec2 p, float cell) {
    const vec4 drift = volume_noise(vec3(p * 4.0F, 3));
    if (pattern == Pattern::blotches) { return {0, smoothstep(0.2F, 0.45F, drift.w), 1}; }
    const Nearest seeds = nearest_seeds(pattern == Pattern::veins ? p + vec2(drift) * 0.16F : p);
    const float border = seeds.second - seeds.first;
    if (pattern == Pattern::scales) {
        return {0.1F * cell * smoothstep(0, 0.5F, border), smoothstep(0.16F, 0.02F, border), 0.8F + 0.4F * seeds.luck};
    }
    if (pattern == Pattern::veins) {
        const float vein = smoothstep(0.15F, 0.02F, border) * smoothstep(-1.2F, 0.4F, drift.w);
        return {0.05F * cell * vein, vein, 1.15F - 0.5F * seeds.first};
    }
    return {0.16F * cell * border, seeds.luck * seeds.luck, 0.7F + 0.6F * seeds.luck};
}

Relief relief(Pattern pattern, vec2 p, float cell) {
    const vec2 wave = abs(glm::fract(p) - 0.5F) * 2.0F;
    const auto ridge = [&](float across) {
        const float groove = across * across * across;
        return Relief{-0.2F * cell * groove, smoothstep(0.6F, 0.9F, across), 1.1F - 0.6F * groove};
    };
    switch (pattern) {
        case Pattern::panels: return panels(p, cell);
        case Pattern::circuits: return circuits(p, cell);
        case Pattern::hazard: return {0, glm::fract(p.x + p.y) < 0.5F ? 1.0F : 0.0F, 1};
        case Pattern::ribs: return ridge(wave.y);
        case Pattern::flutes: return ridge(wave.x);
        case Pattern::treads: {
            const float cleat = smoothstep(0.7F, 0.45F, wave.x);
            return {0.14F * cell * cleat, 1 - cleat, 1};
        }
        case Pattern::grille: {
            const float hole = smoothstep(0.75F, 0.55F, std::max(wave.x, wave.y));
            return {-0.08F * cell * hole, hole, 1};
        }
        case Pattern::windows: {
            const float pane = smoothstep(0.74F, 0.66F, wave.x) * smoothstep(0.6F, 0.5F, wave.y);
            const float lit = cell_chance(floor_to_int(p.x), floor_to_int(p.y), 1);
            return {-0.15F * pane, pane * smoothstep(0.05F, 0.6F, lit), 1 - 0.8F * pane};
        }
        default: return natural_relief(pattern, p, cell);
    }
}

// Each texel is worked out from the relief at its corners.
PatternTile draw_tile(Pattern pattern, float cell) {
    constexpr float fewest_texels = 32;
    constexpr float most_texels = 512;
    const float pixels = cell * cells_per_side;
    const auto side =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(pixels * 4, fewest_texels, most_texels))));
    PatternTile tile{side, static_cast<float>(side) / pixels};
    Grid<vec3, Texels> corners({side + 1, side + 1});
    for_each_point(corners.bounds(), [&](TexelPoint at) {
        const Relief found = relief(pattern, (vec2(at.x, at.y) - 0.5F) / (tile.texels_per_pixel * cell), cell);
        corners[at] = {found.height * tile.texels_per_pixel, found.accent, found.tone};
    });
    for_each_point(TexelRect::of({side, side}), [&](TexelPoint at) {
        const vec3 first = corners[at];
        const vec3 right = corners[{at.x + 1, at.y}];
        const vec3 below = corners[{at.x, at.y + 1}];
        const vec3 last = corners[{at.x + 1, at.y + 1}];
        const vec2 slope = vec2(right.x + last.x - first.x - below.x, below.x + last.x - first.x - right.x) / 2.0F;
        const vec3 mean = (first + right + below + last) / 4.0F;
        tile.texels.push_back(signed_bytes(
            {slope / PatternTile::slope_step, mean.y / PatternTile::accent_step, mean.z / PatternTile::tone_step}));
    });
    return tile;
}

} // namespace

const PatternTile& PatternTile::of(Pattern pattern, float cell) {
    struct Entry {
        std::once_flag once;
        PatternTile tile;
    };
    static std::mutex mutex;
    static auto* const entries = new std::map<std::pair<Pattern, float>, Entry>; // outlasts a host's threads
    std::unique_lock lock(mutex);
    Entry& entry = (*entries)[{pattern, cell}];
    lock.unlock();
    std::call_once(entry.once, [&] { entry.tile = draw_tile(pattern, cell); });
    return entry.tile;
}

} // namespace craterline::models
