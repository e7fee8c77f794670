#include "scene/sight.hpp"

namespace craterline {
namespace {

constexpr int air_level = 3;
constexpr std::size_t most_traced_spans = 500'000;

// As in StarCraft, a tile has a level when 12 of its 16 cells reach it.
std::uint8_t barrier_of(const Terrain& terrain, TilePoint tile) {
    std::array<int, 3> at_level{};
    bool blocks = false;
    for_each_point(
        Rect<Cells>::at({tile.x * cells_per_tile, tile.y * cells_per_tile}, {cells_per_tile, cells_per_tile}),
        [&](CellPoint cell) {
            ++at_level[terrain.cells[cell].level];
            blocks = blocks || terrain.cells[cell].blocks_sight;
        });
    if (blocks) { return air_level; }
    if (at_level[2] >= 12) { return 2; }
    return at_level[1] + at_level[2] >= 12 ? 1 : 0;
}

bool within(int dx, int dy, int range) { return 4 * (dx * dx + dy * dy) <= (2 * range + 3) * (2 * range + 3); }

// Fills in one quarter of the disc, outwards. A tile is seen when sight has passed through one of the two neighbours
// that the line to the eye runs between.
template <class Passes>
void spread(TilePoint eye, TilePoint way, int range, Passes passes, TileGrid<std::uint8_t>& seen) {
    const auto at = [&](int dx, int dy) { return eye + TilePoint{dx * way.x, dy * way.y}; };
    const auto through = [&](int dx, int dy) { return seen[at(dx, dy)] != 0 && passes(at(dx, dy)); };
    for (int dy = 0; within(0, dy, range) && seen.contains(at(0, dy)); ++dy) {
        for (int dx = 0; within(dx, dy, range) && seen.contains(at(dx, dy)); ++dx) {
            const bool beside_the_eye = dx <= 1 && dy <= 1;
            const bool lit = beside_the_eye || through(std::max(dx - 1, 0), std::max(dy - 1, 0)) ||
                             (dx > dy && through(dx - 1, dy)) || (dy > dx && through(dx, dy - 1));
            seen[at(dx, dy)] = lit ? 1 : 0;
        }
    }
}

} // namespace

Sight::Sight(const Terrain& terrain) : terrain_(terrain), barrier_(terrain.tiles()) {
    for_each_point(barrier_.bounds(), [&](TilePoint tile) { barrier_[tile] = barrier_of(terrain, tile); });
    highest_barrier_ = barrier_.empty() ? 0 : std::ranges::max(barrier_.values());
}

std::vector<Sight::Span> Sight::trace(TilePoint eye, int range, int level) const {
    const TileRect area = TileRect::at(eye, {1, 1}).grown(range + 1).clipped(barrier_.bounds());
    TileGrid<std::uint8_t> seen(area.size());
    const auto passes = [&](TilePoint tile) { return barrier_[tile + area.corner()] <= level; };
    for (const TilePoint way : {TilePoint{1, 1}, TilePoint{-1, 1}, TilePoint{1, -1}, TilePoint{-1, -1}}) {
        spread(eye - area.corner(), way, range, passes, seen);
    }

    std::vector<Span> spans;
    for_each_point(seen.bounds(), [&](TilePoint tile) {
        if (seen[tile] == 0) { return; }
        const auto x = static_cast<std::uint16_t>(area.left + tile.x);
        if (tile.x == 0 || seen[{tile.x - 1, tile.y}] == 0) {
            spans.push_back({static_cast<std::uint16_t>(area.top + tile.y), x, x});
        }
        ++spans.back().right;
    });
    return spans;
}

Sight::Gaze Sight::gaze_from(MapPoint from, int sight, bool flying) const {
    const TilePoint eye = tile_at(from);
    if (sight <= 0 || !barrier_.contains(eye)) { return {}; }
    const int level = flying || highest_barrier_ == 0 ? air_level : terrain_.cells[cell_at(from)].level;
    return {eye, static_cast<std::int16_t>(sight / tile_side), static_cast<std::int16_t>(level)};
}

std::span<const Sight::Span> Sight::spans_of(Gaze gaze) {
    if (gaze.range < 0) { return {}; }
    if (gaze.level >= highest_barrier_) {
        disc_.clear();
        const auto add = [&](int row, int half) {
            const auto kept = [](int place, int most) {
                return static_cast<std::uint16_t>(std::clamp(place, 0, most));
            };
            const Size map = barrier_.size();
            if (row < 0 || row >= map.height) { return; }
            disc_.push_back(
                {kept(row, map.height), kept(gaze.tile.x - half, map.width), kept(gaze.tile.x + half + 1, map.width)});
        };
        for (int down = 0, half = gaze.range + 1; within(0, down, gaze.range); ++down) {
            while (!within(half, down, gaze.range)) { --half; }
            add(gaze.tile.y + down, half);
            if (down > 0) { add(gaze.tile.y - down, half); }
        }
        return disc_;
    }
    if (traced_spans_ > most_traced_spans) {
        traced_.clear();
        traced_spans_ = 0;
    }
    const auto [entry, added] = traced_.try_emplace(std::uint64_t{barrier_.index_of(gaze.tile)} << 32 |
                                                    static_cast<unsigned>(gaze.range << 2 | gaze.level));
    if (added) {
        entry->second = trace(gaze.tile, gaze.range, gaze.level);
        traced_spans_ += entry->second.size();
    }
    return entry->second;
}

void Sight::reveal(MapPoint from, int sight, bool flying, PlayerMask players, TileGrid<PlayerMask>& visible) {
    for (const Span span : spans_of(gaze_from(from, sight, flying))) {
        for (PlayerMask& tile : std::span(&visible[{span.left, span.row}], span.right - span.left)) { tile |= players; }
    }
}

} // namespace craterline
