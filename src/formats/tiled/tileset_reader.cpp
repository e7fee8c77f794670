#include "formats/tiled/tileset_reader.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/tiled/limits.hpp"

namespace craterline::tiled {
namespace {

constexpr int largest = limits::texture_side;

MapPosition anchor_of(Document& document, Node node) {
    constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                    "right",   "bottomleft", "bottom",   "bottomright"};
    std::string_view name = text_of(node, "objectalignment");
    if (name.empty() || name == "unspecified") { name = "bottomleft"; }
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) {
        document.refuse(node, fmt::format("the object alignment \"{}\" is not supported", excerpt(name)));
    }
    const auto row = place / 3;
    return {static_cast<float>(place % 3) / 2, static_cast<float>(row) / 2};
}

// Frames that take no time are left out, unless all do: the first then stays.
std::vector<TileFrame> read_tile_frames(Document& document, Node animation) {
    std::vector<TileFrame> frames;
    for (const Node frame : animation.children("frame")) {
        if (frames.size() == limits::tiled_frames) {
            document.refuse(animation,
                            fmt::format("the animation has more than the limit of {} frames", limits::tiled_frames));
            break;
        }
        frames.push_back({static_cast<std::uint32_t>(document.integer(frame, "tileid", 0, number_bits)),
                          std::clamp(frame.attribute("duration").as_int(), 0, limits::tiled_frame_ms)});
    }
    const auto is_instant = [](TileFrame frame) { return frame.duration == 0; };
    if (!frames.empty() && std::ranges::all_of(frames, is_instant)) { return {frames.front()}; }
    std::erase_if(frames, is_instant);
    return frames;
}

Tile read_tile(Document& document, Node node) {
    const auto length = [&](const char* name) { return static_cast<int>(document.integer(node, name, 0, largest, 0)); };
    return {.picture = document.picture(node),
            .part = TexelRect::at({length("x"), length("y")}, {length("width"), length("height")}),
            .frames = read_tile_frames(document, node.child("animation")),
            .type = type_of(node),
            .properties = document.properties(node)};
}

} // namespace

std::string type_of(Node node) { return excerpt(node.attribute("class").as_string(node.attribute("type").value())); }

Tileset read_tileset(Document& document, Node node) {
    const auto length = [&](Node of, const char* name, int least, std::optional<double> otherwise) {
        return static_cast<int>(document.integer(of, name, least, largest, otherwise));
    };
    const Node offset = node.child("tileoffset");
    Tileset tileset{.name = excerpt(text_of(node, "name")),
                    .picture = document.picture(node),
                    .margin = length(node, "margin", 0, 0),
                    .spacing = length(node, "spacing", 0, 0),
                    .offset = {length(offset, "x", -largest, 0), length(offset, "y", -largest, 0)},
                    .anchor = anchor_of(document, node),
                    .properties = document.properties(node)};
    if (tileset.picture) { tileset.tile_size = {length(node, "tilewidth", 1, {}), length(node, "tileheight", 1, {})}; }
    for (const Node tile : node.children("tile")) {
        tileset.tiles[document.integer(tile, "id", 0, number_bits)] = read_tile(document, tile);
    }
    tileset.fits_grid = text_of(node, "tilerendersize") == "grid";
    tileset.keeps_aspect = text_of(node, "fillmode") == "preserve-aspect-fit";
    return tileset;
}

} // namespace craterline::tiled
