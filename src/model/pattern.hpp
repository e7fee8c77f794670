#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "base/math/dice.hpp"
#include "base/math/transforms.hpp"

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

struct PatternSample {
    vec2 slope{0};
    float accent = 0; // how much of the material's second colour shows
    float tone = 1;   // multiplies the colour
};

// A pattern drawn once at the bake's resolution, so that it costs one look-up and does not shimmer.
class PatternTile {
public:
    // `cell` is the map pixels from one feature to the next.
    PatternTile(Pattern pattern, float cell);
    // `place` counts in map pixels.
    PatternSample at(vec2 place) const;

private:
    int side_;
    float texels_per_pixel_;
    std::vector<vec4> texels_;
};

} // namespace craterline::models
