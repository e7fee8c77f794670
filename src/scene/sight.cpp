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

void Sight::reveal(MapPoint from, int sight, bool flying, PlayerMask players, TileGrid<PlayerMask>& visible) {
    const TilePoint eye = tile_at(from);
    if (sight <= 0 || !barrier_.contains(eye)) { return; }
    const int range = sight / tile_side;
    const int level = flying ? air_level : terrain_.cells[cell_at(from)].level;

    if (traced_spans_ > most_traced_spans) {
        traced_.clear();
        traced_spans_ = 0;
    }
    const auto [entry, added] =
        traced_.try_emplace(barrier_.index_of(eye) << 32 | static_cast<unsigned>(range << 2 | level));
    if (added) {
        entry->second = trace(eye, range, level);
        traced_spans_ += entry->second.size();
    }
    for (const Span span : entry->second) {
        for (PlayerMask& tile : std::span(&visible[{span.left, span.row}], span.right - span.left)) { tile |= players; }
    }
}

} // namespace craterline
