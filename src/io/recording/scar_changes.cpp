#include "io/recording/scar_changes.hpp"

#include <utility>

namespace craterline::recording {
namespace {

constexpr Value as_on_ground = -1;

void append_record(ByteBuffer& to, const ScarRecord& record) {
    const Scar& scar = record.scar;
    for (const int value :
         {static_cast<int>(scar.kind), scar.at.x, scar.at.y, scar.radius, scar.heading, record.tick}) {
        append_varint(to, value);
    }
    append_varint(to, std::ssize(record.made_rocky));
    for (const TilePoint tile : record.made_rocky) {
        append_varint(to, tile.x - tile_at(scar.at).x);
        append_varint(to, tile.y - tile_at(scar.at).y);
    }
}

ScarRecord read_record(ValueReader& reader, Size map) {
    const auto read = [&](int least, int most) {
        return static_cast<int>(reader.value(least, most, "a scar's value"));
    };
    const Scar scar{static_cast<ScarKind>(read(0, scar_names.size() - 1)),
                    {read(0, map.width - 1), read(0, map.height - 1)},
                    read(1, limits::scar_radius),
                    read(0, 359)};
    ScarRecord record{scar, read(0, limits::last_tick)};
    record.made_rocky.resize(read(0, static_cast<int>(scar.tiles().size().area())));
    for (TilePoint& tile : record.made_rocky) {
        constexpr int furthest = limits::map_side_tiles;
        tile = tile_at(scar.at) + TilePoint{read(-furthest, furthest), read(-furthest, furthest)};
    }
    return record;
}

} // namespace

void ScarEncoder::append_tile(ByteBuffer& to, const ScarMap::Entry& scars, Value& last_number) {
    append_varint(to, std::ssize(records_of(scars)));
    for (const auto& record : records_of(scars)) {
        append_varint(to, record->number - std::exchange(last_number, record->number));
        if (written_.insert(record->number).second) { append_record(to, *record); }
    }
}

ByteBuffer ScarEncoder::change_to(const Frame& now) {
    ByteBuffer bytes;
    const ScarMap& ground = now.ground.scars();
    Value last_number = 0;
    for (std::size_t map = 0; map < before_.size(); ++map) {
        const ScarMap& scars = map == 0 ? ground : now.scars_seen[map - 1];
        std::vector<TilePoint> tiles;
        scars.for_each_change(before_[map], [&](TilePoint tile) { tiles.push_back(tile); });
        if (tiles.empty()) { continue; }
        before_[map] = scars;
        append_varint(bytes, static_cast<Value>(map));
        append_varint(bytes, std::ssize(tiles));
        for (std::size_t last = 0; const TilePoint tile : tiles) {
            const std::size_t index = now.creep.index_of(tile);
            append_varint(bytes, static_cast<Value>(index - std::exchange(last, index)));
            map != 0 && scars[tile] == ground[tile] ? append_varint(bytes, as_on_ground)
                                                    : append_tile(bytes, scars[tile], last_number);
        }
    }
    return bytes;
}

ScarMap::Entry ScarDecoder::read_tile(ValueReader& reader, TilePoint tile, const Frame& frame, Value& last_number,
                                      Faults& faults) {
    Value count = reader.value(as_on_ground, limits::scars_on_a_tile, "a tile's count of scars");
    if (count == as_on_ground) { return frame.ground.scars()[tile]; }
    auto scars = std::make_shared<TileScars>();
    for (; count > 0 && !faults.first(); --count) {
        last_number = faults.within(plus(last_number, reader.value()), 0, UINT32_MAX, "a scar's number");
        std::shared_ptr<const ScarRecord>& known = records_[last_number];
        if (!known) {
            ScarRecord record = read_record(reader, frame.setting.terrain->pixels());
            record.number = static_cast<std::uint32_t>(last_number);
            known = std::make_shared<ScarRecord>(std::move(record));
        }
        if (!known->scar.tiles().contains(tile)) { faults.refuse("a scar lies on a tile that it does not reach"); }
        scars->push_back(known);
    }
    return faults.first() ? nullptr : scars;
}

void ScarDecoder::apply(Bytes change, Frame& frame, Faults& faults) {
    ValueReader reader(change, faults);
    const Size size = frame.creep.size();
    const auto tile_count = static_cast<Value>(size.area());
    Value last_number = 0;
    while (!reader.done()) {
        const Value map = reader.value(0, limits::players, "a map of scars");
        Value index = 0;
        for (Value left = reader.value(0, tile_count, "a count of tiles"); left > 0 && !faults.first(); --left) {
            index += reader.value(0, tile_count - 1 - index, "a gap between tiles");
            const TilePoint tile{static_cast<int>(index % size.width), static_cast<int>(index / size.width)};
            ScarMap::Entry scars = read_tile(reader, tile, frame, last_number, faults);
            map == 0 ? frame.ground.restore(tile, std::move(scars))
                     : frame.scars_seen[map - 1].set(tile, std::move(scars));
        }
    }
}

} // namespace craterline::recording
