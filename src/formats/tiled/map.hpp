#pragma once

#include <array>
#include <map>
#include <optional>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"
#include "base/pixel.hpp"

// Orthogonal maps of the Tiled editor, in XML or JSON. Paths lead from the map's folder, and have `/` in them.
namespace craterline::tiled {

// A tile's number, with these bits above it. 0 is no tile.
using Gid = std::uint32_t;
constexpr Gid flipped_across = 1U << 31, flipped_down = 1U << 30, flipped_diagonally = 1U << 29;
constexpr Gid number_bits = (1U << 28) - 1; // the bit between turns hexagons, and Tiled ignores it on other maps

// Where something is written, for faults that are found later.
struct Origin {
    std::string file;
    std::size_t line = 0;

    Error error(std::string cause) const { return error_at_line(file, line, std::move(cause)); }
};

struct Property {
    std::string value;
    Origin origin;
};
using Properties = std::map<std::string, Property>; // by name in lower case

// The property `upright`. None if it is not there, or is neither true nor false.
std::optional<bool> upright_in(const Properties& properties);

struct Picture {
    std::string path;
    std::optional<Pixel> key; // the colour that stands for transparent
    Origin origin;
    File embedded = {}; // in place of a path
};

struct TileFrame {
    std::uint32_t id = 0; // in the same tileset
    int duration = 0;     // milliseconds
};

struct Tile {
    std::optional<Picture> picture; // in a collection of images
    TexelRect part;                 // of that; empty for all of it
    std::vector<TileFrame> frames;  // of its animation; one alone may have no duration
    std::string type;
    Properties properties;
};

struct Tileset {
    std::string name;
    bool is_broken = false; // which has been warned of; its tiles are left out
    std::optional<Picture> picture;
    Size tile_size;
    int margin = 0, spacing = 0;
    MapPoint offset;
    MapPosition anchor{0, 1};            // the point of a tile object that its position gives, as shares of its size
    bool fits_grid = false;              // its tiles are stretched to the map's, in a tile layer
    bool keeps_aspect = false;           // where they are stretched
    std::map<std::uint32_t, Tile> tiles; // those that something is said about
    Properties properties;
};

// A tile of `Map::tilesets`.
struct TileUse {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    Gid flips = 0;

    const Tile* details() const {
        const auto found = tileset->tiles.find(id);
        return found == tileset->tiles.end() ? nullptr : &found->second;
    }
};

using FirstGids = std::map<Gid, const Tileset*>;

// There is a tileset that starts no later.
inline TileUse tile_of(const FirstGids& first_gids, Gid gid) {
    const auto first = std::prev(first_gids.upper_bound(gid & number_bits));
    return {first->second, (gid & number_bits) - first->first, gid & ~number_bits};
}

struct Object {
    std::string type; // its class
    std::optional<TileUse> tile;
    double x = 0, y = 0, width = 0, height = 0;
    double rotation = 0; // degrees clockwise about x, y
    double opacity = 1;
    bool visible = true;
    bool is_text = false;
    std::optional<bool> upright;
    std::size_t line = 0;
};

enum class BlendMode : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};
constexpr std::array<std::string_view, 13> blend_mode_names{
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};

// With what its groups add to it.
struct MapLayer {
    std::string name;
    Origin origin;
    bool visible = true;
    double opacity = 1;
    Pixel tint = white;
    BlendMode mode = BlendMode::normal;
    Point<MapPixels, double> offset;
    Properties properties;

    std::vector<Gid> gids;       // of a tile layer: row by row
    std::vector<Object> objects; // of an object layer
    bool sorts_objects = true;   // they are drawn from north to south, and not in their order
    std::optional<Picture> picture;
    bool repeats_across = false, repeats_down = false;
};

struct Map {
    Size size, tile_size;
    TilePoint first_cell; // as Tiled numbers it, which on an infinite map may be anywhere
    bool draws_leftwards = false, draws_upwards = false;
    Pixel background = black;
    Properties properties;
    std::vector<std::unique_ptr<const Tileset>> tilesets; // with those that only its templates name
    FirstGids first_gids;
    std::vector<MapLayer> layers; // from the bottom, without the groups

    Size pixels() const { return {size.width * tile_size.width, size.height * tile_size.height}; }
    // For a tile of one of its layers, which `parse_map` has checked.
    TileUse tile_of(Gid gid) const { return tiled::tile_of(first_gids, gid); }
};

using Opener = std::function<Result<File>(const std::string& path)>;

// By its content, or else by its name. It may still be refused.
bool is_map(const File& file);
// `open` is asked for tilesets and templates. As in Tiled, the rest loads without one that is broken.
Result<Map> parse_map(const File& file, const Opener& open, const Warn& warn);

} // namespace craterline::tiled
