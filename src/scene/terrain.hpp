#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "base/grid.hpp"
#include "base/pixel.hpp"

namespace craterline {

// What the ground is to a unit that moves on it. The names are public.
enum class TerrainKind : std::uint8_t {
    grass,
    cement,
    road,
    sidewalk,
    rocky,
    dirt,
    sand,
    scrub,
    mud,
    snow,
    ice,
    metal,
    ramp,
    shallow_water,
    medium_water,
    deep_water,
    cliff,
    lava,
    void_
};
constexpr std::array<std::string_view, 19> terrain_names{
    "grass", "cement", "road", "sidewalk",      "rocky",        "dirt",       "sand",  "scrub", "mud", "snow",
    "ice",   "metal",  "ramp", "shallow_water", "medium_water", "deep_water", "cliff", "lava",  "void"};

constexpr bool is_water(TerrainKind kind) {
    return kind >= TerrainKind::shallow_water && kind <= TerrainKind::deep_water;
}

// Tells apart, for painting only, cells of one kind that a real map draws differently.
enum class TerrainDetail : std::uint8_t { none, bridge, obstacle, plating, ruins, shore, structure, tar, wall };
constexpr std::array<std::string_view, 9> detail_names{"none",  "bridge",    "obstacle", "plating", "ruins",
                                                       "shore", "structure", "tar",      "wall"};

// The palette that terrain is painted in: one for maps with no tileset, then StarCraft's tilesets in their order.
enum class Mood : std::uint8_t { temperate, badlands, platform, install, ashworld, jungle, desert, ice, twilight };
constexpr std::array<std::string_view, 9> mood_names{"temperate", "badlands", "platform", "install", "ashworld",
                                                     "jungle",    "desert",   "ice",      "twilight"};

struct Cell {
    TerrainKind kind = TerrainKind::grass;
    TerrainKind floor = TerrainKind::grass; // the ground that a cliff, ramp or obstacle stands in; else `kind`
    TerrainDetail detail = TerrainDetail::none;
    std::uint8_t level = 0; // 0 to 2
    bool walkable = true;
    bool blocks_sight = false;

    friend bool operator==(const Cell&, const Cell&) = default;
};

// A tree or the like that a StarCraft map places. It shows only with that game's art.
struct Decoration {
    std::uint16_t sprite = 0; // its id in sprites.dat
    MapPoint at;
    Pixel color = white; // its owner's
    friend bool operator==(const Decoration&, const Decoration&) = default;
};

struct Mosaic;

// The part of a map that never changes.
struct Terrain {
    Mood mood = Mood::temperate;
    CellGrid<Cell> cells;
    TileGrid<std::uint16_t> tile_ids; // StarCraft's, for drawing from a tileset; empty on other maps
    std::vector<Decoration> decorations;
    std::shared_ptr<const Mosaic> mosaic{}; // the ground art of a map that brings its own; compared by address

    Size tiles() const { return {cells.size().width / cells_per_tile, cells.size().height / cells_per_tile}; }
    Size pixels() const { return {cells.size().width * cell_side, cells.size().height * cell_side}; }

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

std::optional<TerrainKind> terrain_kind_named(std::string_view name);

// Terrain with one kind and level to a tile, as a feed's inline map has. The grids have the same size.
Terrain terrain_from_tiles(const TileGrid<TerrainKind>& kinds, const TileGrid<std::uint8_t>& levels);

} // namespace craterline
