#pragma once

#include "art/tile_art.hpp"
#include "formats/starcraft/art/cv5.hpp"

namespace craterline {

// The ground art that an extracted StarCraft install has for one map.
struct Tileset {
    Cv5 groups;
    TileSheet megatiles;
    bool has_creep = false;
    std::optional<CreepEdges> creep_edges{};

    static bool is_in(const FileTree& files, std::string_view name);
    // Takes the best of HD, HD2, SD and the classic files, and the next for whatever that lacks. A file that is absent
    // is passed over in silence, and one that is damaged with a warning. None when no art is left.
    static std::optional<Tileset> open(const FileTree& files, std::string_view name,
                                       std::span<const std::uint16_t> tile_ids, const Warn& warn);
};

} // namespace craterline
