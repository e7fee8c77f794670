#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/grid.hpp"
#include "formats/starcraft/player_colors.hpp"

namespace craterline {

// A record of `UNIT`. Fields that the record marks as unset have their defaults.
struct ChkUnit {
    int type = 0;
    int owner = 0;
    MapPoint at; // the centre
    int health_percent = 100;
    bool cloaked = false, burrowed = false, lifted = false, hallucination = false;
};

// A record of `THG2`.
struct ChkSprite {
    int id = 0; // of a sprite, or of a unit type where `is_unit`
    int owner = 0;
    MapPoint at;
    bool is_unit = false;
};

// A StarCraft scenario. Records are as stored: protected maps hold some whose id, owner or place does not exist.
struct Chk {
    int version = 0; // 0 when the map does not say
    int tileset = 0; // 0 to 7
    TileGrid<std::uint16_t> tile_ids;
    std::vector<ChkUnit> units;
    std::vector<ChkSprite> sprites;
    std::string stored_name; // see formats/starcraft_text.hpp
    std::string code_page;   // as judged from all of its strings
    ColorChoices colors;
};

// The format has no signature: this tells whether following the section sizes leads to a section of a scenario.
bool has_chk_section(Bytes bytes);

Result<Chk> parse_chk(const File& file);

} // namespace craterline
