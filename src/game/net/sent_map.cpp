#include "game/net/sent_map.hpp"

#include "base/limits.hpp"
#include "formats/zstd_stream.hpp"
#include "game/net/peer.hpp"
#include "game/sim/archive.hpp"
#include "io/recording/stored_mosaic.hpp"

namespace craterline {
namespace sim {

void fields(auto& io, is<MapThing> auto& t) { io(t.type, t.at, t.heading); }

} // namespace sim
namespace {

constexpr std::size_t most_things = 10'000, most_places = 256;
constexpr std::size_t most_mosaic_bytes = 16 * limits::mebibyte;
constexpr std::size_t planes = 4;
constexpr int packing_level = 9;

struct SentMap {
    sim::GameMap map; // of its terrain, only the mood and decorations
    Size tiles;
    std::vector<std::uint16_t> tile_ids;
    ByteBuffer cells; // zstd of the kinds, the floors, the details, and the levels with two flags above them
    std::size_t mosaic_bytes = 0; // unpacked; 0 if the map has no art of its own
    ByteBuffer mosaic;            // zstd
};

void fields(auto& io, sim::is<SentMap> auto& s) {
    io(s.map.name, s.map.terrain.mood, s.map.starts, s.map.sites, s.map.things, s.tiles, s.tile_ids, s.cells,
       s.map.terrain.decorations, s.mosaic_bytes, s.mosaic);
}

ByteBuffer pack_cells(std::span<const Cell> cells) {
    const std::size_t count = cells.size();
    ByteBuffer bytes(planes * count);
    for (std::size_t i = 0; i < count; ++i) {
        bytes[i] = static_cast<std::uint8_t>(cells[i].kind);
        bytes[count + i] = static_cast<std::uint8_t>(cells[i].floor);
        bytes[2 * count + i] = static_cast<std::uint8_t>(cells[i].detail);
        bytes[3 * count + i] = cells[i].level | (cells[i].walkable ? 4 : 0) | (cells[i].blocks_sight ? 8 : 0);
    }
    return ZstdPacker(packing_level).pack(bytes);
}

bool unpack_cells(Bytes packed, std::span<Cell> cells) {
    const std::size_t count = cells.size();
    ByteBuffer bytes(planes * count);
    if (!ZstdUnpacker().unpack(packed, bytes)) { return false; }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t rest = bytes[3 * count + i];
        cells[i] = {static_cast<TerrainKind>(bytes[i]),
                    static_cast<TerrainKind>(bytes[count + i]),
                    static_cast<TerrainDetail>(bytes[2 * count + i]),
                    static_cast<std::uint8_t>(rest & 3),
                    (rest & 4) != 0,
                    (rest & 8) != 0};
    }
    return std::ranges::all_of(cells, [](const Cell& cell) {
        return std::max(cell.kind, cell.floor) <= TerrainKind::void_ && cell.detail <= TerrainDetail::wall &&
               cell.level <= 2;
    });
}

std::shared_ptr<const Mosaic> unpack_mosaic(const SentMap& sent) {
    if (sent.mosaic_bytes > most_mosaic_bytes) { return nullptr; }
    ByteBuffer bytes(sent.mosaic_bytes);
    return ZstdUnpacker().unpack(sent.mosaic, bytes) ? recording::mosaic_of(bytes, sent.tiles) : nullptr;
}

bool can_be_played(const sim::GameMap& map, const sim::Rules& rules) {
    const auto is_on_map = [&](MapPoint at) { return MapRect::of(map.terrain.pixels()).contains(at); };
    const auto is_neutral = [&](const sim::MapThing& thing) {
        const std::optional<int> kind = rules.kind_named(thing.type);
        return is_on_map(thing.at) && thing.heading >= 0 && thing.heading < 360 &&
               (!kind || sim::is_neutral(rules.kinds[*kind].role));
    };
    return map.terrain.mood <= Mood::twilight && map.starts.size() >= sim::fewest_sides && !map.sites.empty() &&
           std::max(map.starts.size(), map.sites.size()) <= most_places && map.things.size() <= most_things &&
           std::ranges::all_of(map.starts, is_on_map) && std::ranges::all_of(map.sites, is_on_map) &&
           std::ranges::all_of(map.things, is_neutral) &&
           std::ranges::all_of(map.terrain.decorations, is_on_map, &Decoration::at);
}

} // namespace

ByteBuffer pack_map(const sim::GameMap& map) {
    const std::span<const std::uint16_t> tile_ids = map.terrain.tile_ids.values();
    SentMap sent{{map.name, {map.terrain.mood}, map.starts, map.sites, map.things},
                 map.terrain.tiles(),
                 {tile_ids.begin(), tile_ids.end()},
                 pack_cells(map.terrain.cells.values())};
    sent.map.terrain.decorations = map.terrain.decorations;
    if (map.terrain.mosaic) {
        const ByteBuffer bytes = recording::store_mosaic(*map.terrain.mosaic);
        sent.mosaic_bytes = bytes.size();
        if (bytes.size() <= most_mosaic_bytes) { sent.mosaic = ZstdPacker(packing_level).pack(bytes); }
    }
    return sim::archived(sent);
}

std::optional<sim::GameMap> unpack_map(Bytes bytes, const sim::Rules& rules) {
    std::optional<SentMap> sent = sim::unarchived<SentMap>(bytes);
    const Size tiles = sent ? sent->tiles : Size();
    if (std::min(tiles.width, tiles.height) < 1 || std::max(tiles.width, tiles.height) > limits::map_side_tiles) {
        return std::nullopt;
    }
    sim::GameMap& map = sent->map;
    map.name = plain_line(map.name);
    map.terrain.cells = CellGrid<Cell>({tiles.width * cells_per_tile, tiles.height * cells_per_tile});
    if (sent->tile_ids.size() == tiles.area()) {
        map.terrain.tile_ids = TileGrid<std::uint16_t>(tiles);
        std::ranges::copy(sent->tile_ids, map.terrain.tile_ids.values().begin());
    }
    if (sent->mosaic_bytes != 0) {
        map.terrain.mosaic = unpack_mosaic(*sent);
        if (!map.terrain.mosaic) { return std::nullopt; }
    }
    if (!unpack_cells(sent->cells, map.terrain.cells.values()) || !can_be_played(map, rules)) { return std::nullopt; }
    return std::move(map);
}

} // namespace craterline
