#pragma once

#include <array>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// A map's tile id names a group of up to 16 interchangeable tiles, and one variant in it.
constexpr std::size_t tile_groups = 2048;
constexpr std::size_t tile_variants = 16;
constexpr std::size_t group_of(std::uint16_t tile_id) { return tile_id / tile_variants % tile_groups; }
constexpr std::size_t variant_of(std::uint16_t tile_id) { return tile_id % tile_variants; }

struct TileGroup {
    std::uint16_t type = 0; // 1 is a doodad
    std::uint16_t flags = 0;
    std::array<std::uint16_t, tile_variants> megatiles{};
};

// A tileset's table from tile ids to megatiles, which are the frame numbers of its art.
struct Cv5 {
    std::vector<TileGroup> groups;

    // 0 for a group past the end of the table.
    std::uint16_t megatile_of(std::uint16_t tile_id) const;
    // The fills of a creep tile: 6 common ones, then 7 rare ones. All 0 in a tileset that has no creep art.
    std::array<std::uint16_t, 13> creep_megatiles() const;
};

Result<Cv5> parse_cv5(const File& file);

} // namespace craterline
