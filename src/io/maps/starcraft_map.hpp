#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "files/file_tree.hpp"
#include "formats/starcraft/replay.hpp"
#include "scene/terrain.hpp"

namespace craterline {

constexpr int start_location_type = 214; // the unit type that marks one

struct PlacedUnit {
    int type = 0;
    int owner = 0;
    MapPoint at; // the centre
    bool cloaked = false, burrowed = false, lifted = false, hallucination = false;
    float health = 1;
};

struct PlacedSprite {
    int sprite = 0;
    int owner = 0;
    MapPoint at;
};

// A map as it is before a game starts. Every unit and sprite lies on it, and has an owner from 0 to 11.
struct StarcraftMap {
    std::string name; // UTF-8, without colour codes
    int tileset = 0;
    Terrain terrain;
    std::vector<TilePoint> creep;  // the tiles that start as creep
    std::vector<PlacedUnit> units; // the valid UNIT records, then the THG2 records that are units
    std::vector<PlacedSprite> sprites;
    std::array<Pixel, starcraft_players> colors{}; // opaque, by owner; a replay's override the map's
    std::optional<Replay> replay;
};

enum class StarcraftFile : std::uint8_t { archive, chk, replay };

// By content. The name's extension decides only for content that is nothing else either, so that a damaged file
// still reaches its parser and gets that parser's error.
std::optional<StarcraftFile> recognise_starcraft_file(const File& file);

// `data` holds the table of terrain kinds. `page` overrules the one that its text is judged to be in.
Result<StarcraftMap> load_starcraft_map(const File& file, const FileTree& data, const CodePage& page = {});

} // namespace craterline
