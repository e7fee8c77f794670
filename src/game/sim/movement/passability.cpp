#include "game/sim/movement/passability.hpp"

namespace craterline::sim {
namespace {

constexpr int wall_cost = 4;
constexpr std::array<Square, 4> sideways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

constexpr int cost_at(int percent) { return percent == 0 ? 0 : std::min(2400 / percent, 250); }

} // namespace

Passability::Passability(const Rules& rules, const Terrain& terrain, const Ground& ground)
    : rules_(rules), terrain_(terrain), ground_(ground), blockers_(terrain.tiles()) {
    std::array<bool, terrain_names.size()> present{};
    present[static_cast<std::size_t>(TerrainKind::rocky)] = true;
    for (const Cell& cell : terrain.cells.values()) { present[static_cast<std::size_t>(cell.kind)] = true; }
    for (std::size_t by = 0; by < ground_locomotions; ++by) {
        costs_[by] = SquareGrid<std::uint8_t>({terrain.tiles().width * 2, terrain.tiles().height * 2});
        int fastest = 100;
        for (std::size_t kind = 0; kind < present.size(); ++kind) {
            fastest = std::max(fastest, present[kind] ? rules.speeds[by][kind] : 0);
        }
        least_costs_[by] = cost_at(fastest);
    }
    refresh(blockers_.bounds());
}

int Passability::percent(Locomotion by, Square square) const {
    if (!costs_[0].contains(square)) { return 0; }
    int slowest = INT32_MAX;
    for_each_point(Rect<Cells>::at({2 * square.x, 2 * square.y}, {2, 2}), [&](CellPoint at) {
        const Cell& cell = terrain_.cells[at];
        // The table decides for deep water. Elsewhere a map may close any ground, or open some that is called a cliff.
        const bool is_deep = cell.kind == TerrainKind::medium_water || cell.kind == TerrainKind::deep_water;
        const TerrainKind kind = cell.kind >= TerrainKind::cliff ? TerrainKind::dirt : ground_.kind(at);
        slowest =
            std::min(slowest, cell.walkable || is_deep ? rules_.speeds[index(by)][static_cast<std::size_t>(kind)] : 0);
    });
    return slowest;
}

int Passability::plain_cost(Locomotion by, Square square) const {
    const Blocker in_way = blocker({square.x >> 1, square.y >> 1});
    return in_way == Blocker::building || (in_way == Blocker::tree && by != Locomotion::monster)
               ? 0
               : cost_at(percent(by, square));
}

void Passability::block(TileRect tiles, Blocker blocker) {
    for_each_point(tiles.clipped(blockers_.bounds()), [&](TilePoint tile) { blockers_[tile] = blocker; });
    refresh(tiles);
}

void Passability::refresh(TileRect tiles) {
    const SquareRect area =
        SquareRect{2 * tiles.left, 2 * tiles.top, 2 * tiles.right, 2 * tiles.bottom}.grown(1).clipped(
            costs_[0].bounds());
    if (area.empty()) { return; }
    SquareGrid<std::uint8_t> plain(area.grown(1).size());
    const Square origin = area.grown(1).corner();
    for (std::size_t by = 0; by < ground_locomotions; ++by) {
        for_each_point(plain.bounds(),
                       [&](Square at) { plain[at] = plain_cost(static_cast<Locomotion>(by), at + origin); });
        for_each_point(area, [&](Square square) {
            const int own = plain[square - origin];
            const bool by_wall =
                std::ranges::any_of(sideways, [&](Square way) { return plain[square - origin + way] == 0; });
            regions_[by].stale = regions_[by].stale || (own == 0) != (costs_[by][square] == 0);
            costs_[by][square] = own + (own != 0 && by_wall ? wall_cost : 0);
        });
    }
}

std::optional<int> Passability::line_cost(Locomotion by, Spot from, Spot to) const {
    Square at = square_of(from);
    const Square end = square_of(to);
    const Square way{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    // How far the next border is along each axis, times the other's extent.
    std::int64_t next_x = std::abs((at.x + (way.x + 1) / 2) * square_side - from.x) * down;
    std::int64_t next_y = std::abs((at.y + (way.y + 1) / 2) * square_side - from.y) * across;
    for (int sum = 0, count = 1;; ++count) {
        const int here = cost(by, at);
        if (here == 0) { return std::nullopt; }
        sum += here;
        if (at == end) { return 16 * sum / count; }
        if (at.y == end.y || (at.x != end.x && next_x < next_y)) {
            at.x += way.x;
            next_x += square_side * down;
        } else {
            at.y += way.y;
            next_y += square_side * across;
        }
    }
}

void Passability::number_regions(Locomotion by) {
    Regions& regions = regions_[index(by)] = {SquareGrid<std::int32_t>(costs(by).size()), {0}, false};
    std::vector<Square> open;
    for_each_point(regions.numbers.bounds(), [&](Square start) {
        if (regions.numbers[start] != 0 || costs(by)[start] == 0) { return; }
        const int number = regions.numbers[start] = static_cast<int>(regions.sizes.size());
        regions.sizes.push_back(0);
        for (open = {start}; !open.empty(); ++regions.sizes.back()) {
            const Square at = open.back();
            open.pop_back();
            for (const Square way : sideways) {
                if (cost(by, at + way) == 0 || regions.numbers[at + way] != 0) { continue; }
                regions.numbers[at + way] = number;
                open.push_back(at + way);
            }
        }
    });
}

int Passability::region(Locomotion by, Square square) {
    if (regions_[index(by)].stale) { number_regions(by); }
    return regions_[index(by)].numbers.value_or(square, 0);
}

std::optional<Square> Passability::nearest(Locomotion by, Spot to, int wanted) {
    const Square centre = square_of(to);
    std::optional<Square> best;
    const auto consider = [&](Square square) {
        const bool suits = cost(by, square) != 0 && (wanted == 0 || region(by, square) == wanted);
        if (suits && (!best || squared(middle_of(square) - to) < squared(middle_of(*best) - to))) { best = square; }
    };
    const int rings = std::max(costs(by).size().width, costs(by).size().height);
    for (int ring = 0; ring <= rings && (!best || !within(middle_of(*best) - to, ring * square_side)); ++ring) {
        for (int i = -ring; i <= ring; ++i) {
            for (const Square way : {Square{i, -ring}, {i, ring}, {-ring, i}, {ring, i}}) { consider(centre + way); }
        }
    }
    return best;
}

} // namespace craterline::sim
