#include "io/maps/tiled/ground_kinds.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace craterline::tiled {
namespace {

constexpr std::array<std::string_view, 3> level_names{"0", "1", "2"};
constexpr std::uint8_t unsaid = 255;

// One property over the map, as places in the list of its values.
class PropertyMap {
public:
    PropertyMap(std::string name, std::span<const std::string_view> values, const Warn& warn)
        : name_(std::move(name)), values_(values), warn_(warn) {}

    std::uint8_t of(const Properties& properties, std::uint8_t otherwise) {
        const auto found = properties.find(name_);
        if (found == properties.end()) { return otherwise; }
        const auto [known, is_new] = known_.try_emplace(&found->second, unsaid);
        if (is_new) { known->second = meaning_of(found->second); }
        return known->second == unsaid ? otherwise : known->second;
    }

    // Each cell takes it from the highest tile under its middle that has it.
    void overlay(const Map& map, CellGrid<std::uint8_t>& cells) {
        for (const MapLayer& layer : map.layers) {
            if (layer.gids.empty()) { continue; }
            const std::uint8_t of_layer = of(layer.properties, unsaid);
            const MapPoint first{cell_side / 2 - round_to_int(layer.offset.x),
                                 cell_side / 2 - round_to_int(layer.offset.y)};
            Gid last = 0;
            std::uint8_t value = unsaid;
            for_each_point(cells.bounds(), [&](CellPoint cell) {
                const MapPoint at = first + MapPoint{cell.x, cell.y} * cell_side;
                if (!MapRect::of(map.pixels()).contains(at)) { return; }
                const Gid gid = layer.gids[at.y / map.tile_size.height * map.size.width + at.x / map.tile_size.width];
                if (std::exchange(last, gid) != gid) { value = gid == 0 ? unsaid : of(map.tile_of(gid), of_layer); }
                if (value != unsaid) { cells[cell] = value; }
            });
        }
    }

private:
    std::uint8_t of(TileUse use, std::uint8_t of_layer) {
        const std::uint8_t general = of(use.tileset->properties, of_layer);
        return use.details() ? of(use.details()->properties, general) : general;
    }

    std::uint8_t meaning_of(const Property& property) const {
        const std::string value = folded(trimmed(property.value));
        const auto found = std::ranges::find(values_, value);
        if (found != values_.end()) { return found - values_.begin(); }
        if (!value.empty()) {
            warn_(property.origin.error(fmt::format("the {} \"{}\" is unknown, and is ignored; there are {}", name_,
                                                    excerpt(property.value), join_text(values_, ", "))));
        }
        return unsaid;
    }

    std::string name_;
    std::span<const std::string_view> values_;
    const Warn& warn_;
    std::map<const Property*, std::uint8_t> known_;
};

// The cells of an inline map, with a row of tiles for each level and a column for each kind.
CellGrid<Cell> sample_cells() {
    TileGrid<TerrainKind> kinds({terrain_names.size(), level_names.size()});
    TileGrid<std::uint8_t> levels(kinds.size());
    for_each_point(kinds.bounds(), [&](TilePoint tile) {
        kinds[tile] = static_cast<TerrainKind>(tile.x);
        levels[tile] = tile.y;
    });
    return terrain_from_tiles(kinds, levels).cells;
}

} // namespace

CellGrid<Cell> cells_of(const Map& map, const Warn& warn) {
    const Size tiles = tiles_under(MapRect::of(map.pixels())).size();
    const Size size{tiles.width * cells_per_tile, tiles.height * cells_per_tile};
    PropertyMap kind("terrain", terrain_names, warn);
    CellGrid<std::uint8_t> kinds(size, kind.of(map.properties, static_cast<std::uint8_t>(TerrainKind::dirt)));
    kind.overlay(map, kinds);
    CellGrid<std::uint8_t> levels(size);
    PropertyMap("level", level_names, warn).overlay(map, levels);

    const CellGrid<Cell> samples = sample_cells();
    CellGrid<Cell> cells(size);
    for_each_point(cells.bounds(), [&](CellPoint cell) {
        const MapPoint middle{cell.x * cell_side + cell_side / 2, cell.y * cell_side + cell_side / 2};
        const int column =
            MapRect::of(map.pixels()).contains(middle) ? kinds[cell] : static_cast<int>(TerrainKind::void_);
        cells[cell] = samples[{column * cells_per_tile, levels[cell] * cells_per_tile}];
    });
    return cells;
}

} // namespace craterline::tiled
