#include "io/recording/tile_changes.hpp"

#include "scene/fog.hpp"

namespace craterline::recording {
namespace {

template <class T>
void append_difference(ByteBuffer& to, TileGrid<T>& expected, const TileGrid<T>& actual) {
    constexpr std::size_t run = 64; // most are unchanged, and a library compares them fastest
    const std::span<T> from = expected.values();
    const std::span<const T> values = actual.values();
    Column column;
    for (std::size_t start = 0; start < from.size(); start += run) {
        const std::size_t end = std::min(start + run, from.size());
        if (std::equal(from.data() + start, from.data() + end, values.data() + start)) { continue; }
        for (std::size_t tile = start; tile < end; ++tile) {
            if (from[tile] != values[tile]) { column.push_back({tile, from[tile] ^ values[tile]}); }
            from[tile] = values[tile];
        }
    }
    append_column(to, column);
}

template <class T>
void apply_difference(ValueReader& reader, TileGrid<T>& grid) {
    for (const auto [tile, flipped] : reader.column(grid.size().area())) {
        grid.values()[tile] ^= static_cast<T>(flipped);
    }
}

} // namespace

ByteBuffer tile_change(Frame& before, const Frame& now) {
    ByteBuffer bytes;
    append_difference(bytes, before.creep, now.creep);
    append_difference(bytes, before.visible, now.visible);
    remember_visible_tiles(before);
    append_difference(bytes, before.explored, now.explored);
    append_difference(bytes, before.creep_seen, now.creep_seen);
    return bytes;
}

void apply_tile_change(Bytes change, Frame& frame, Faults& faults) {
    ValueReader reader(change, faults);
    apply_difference(reader, frame.creep);
    apply_difference(reader, frame.visible);
    remember_visible_tiles(frame);
    apply_difference(reader, frame.explored);
    apply_difference(reader, frame.creep_seen);
}

} // namespace craterline::recording
