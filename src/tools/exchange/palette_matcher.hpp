#pragma once

#include <unordered_map>

#include "formats/starcraft/art/color_table.hpp"

namespace craterline {

// Turns pictures back into a palette's indices.
class PaletteMatcher {
public:
    explicit PaletteMatcher(const ColorTable& colors) : colors_(colors) {}

    struct Match {
        PaletteIndices indices;
        std::size_t strays = 0; // pixels that took the nearest colour, as the palette lacks theirs
    };
    // `stored` are the PNG's own indices, if it has any. They tell apart the colours that a palette has twice.
    Match match(const Image& straight, const PaletteIndices& stored);

private:
    std::uint8_t nearest_to(Pixel color) const;

    ColorTable colors_;
    std::unordered_map<Pixel, std::uint8_t> known_;
};

} // namespace craterline
