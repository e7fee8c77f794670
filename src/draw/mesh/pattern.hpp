#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace craterline::models {

enum class Pattern : std::uint8_t {
    none,
    panels,
    hazard,
    ribs,
    flutes,
    treads,
    grille,
    windows,
    circuits,
    scales,
    veins,
    facets,
    blotches
};
constexpr std::array<std::string_view, 13> pattern_names{"none",   "panels", "hazard",  "ribs",     "flutes",
                                                         "treads", "grille", "windows", "circuits", "scales",
                                                         "veins",  "facets", "blotches"};

// Natural patterns are projected from three sides and blended; the others follow a part's own lines.
constexpr bool is_natural(Pattern pattern) { return pattern >= Pattern::scales; }

// A pattern drawn once, at about 4 texels to a map pixel, so that it costs one look-up. It repeats.
struct PatternTile {
    // A texel's signed bytes, from the lowest: the slope across and down, how much of the material's second colour
    // shows, and what multiplies the colour.
    static constexpr float slope_step = 1.0F / 40, accent_step = 1.0F / 127, tone_step = 1.0F / 90;

    // `cell` is the map pixels from one feature to the next. Any thread may call it.
    static const PatternTile& of(Pattern pattern, float cell);

    int side = 0; // a power of two
    float texels_per_pixel = 1;
    std::vector<std::int32_t> texels;
};

} // namespace craterline::models
