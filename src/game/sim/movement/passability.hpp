#pragma once

#include "game/sim/fixed.hpp"
#include "game/sim/rules.hpp"
#include "scene/ground.hpp"

namespace craterline::sim {

struct Squares; // 16 map pixels a side: the grain of paths
using Square = Point<Squares>;
using SquareRect = Rect<Squares>;
template <class Value>
using SquareGrid = Grid<Value, Squares>;

constexpr int square_side = 16 * fine;
constexpr Square square_of(Spot s) { return {s.x >> 12, s.y >> 12}; }
constexpr Spot middle_of(Square s) {
    return {s.x * square_side + square_side / 2, s.y * square_side + square_side / 2};
}

enum class Blocker : std::uint8_t { none, tree, building };

// Where each locomotion can go, and how long that takes. All of it follows from the ground and what stands on it.
class Passability {
public:
    Passability(const Rules& rules, const Terrain& terrain, const Ground& ground);

    Blocker blocker(TilePoint tile) const { return blockers_.value_or(tile, Blocker::building); }
    void block(TileRect tiles, Blocker blocker);
    // After the ground has changed there.
    void refresh(TileRect tiles);

    // Time to cross, with a little more beside a wall; 0 where it cannot go.
    const SquareGrid<std::uint8_t>& costs(Locomotion by) const { return costs_[index(by)]; }
    int cost(Locomotion by, Square square) const { return costs(by).value_or(square, 0); }
    int least_cost(Locomotion by) const { return least_costs_[index(by)]; }
    // Of full speed, on the ground alone.
    int percent(Locomotion by, Square square) const;
    // The mean cost of the squares along a straight line, in 16ths; none where one of them is closed.
    std::optional<int> line_cost(Locomotion by, Spot from, Spot to) const;

    // Squares with the same number are joined; 0 is closed.
    int region(Locomotion by, Square square);
    int region_size(Locomotion by, int region) const { return regions_[index(by)].sizes[region]; }
    // In the region that is wanted; with 0, the nearest that is open at all.
    std::optional<Square> nearest(Locomotion by, Spot to, int wanted = 0);

private:
    struct Regions {
        SquareGrid<std::int32_t> numbers;
        std::vector<int> sizes;
        bool stale = true;
    };
    static std::size_t index(Locomotion by) { return static_cast<std::size_t>(by); }
    int plain_cost(Locomotion by, Square square) const;
    void number_regions(Locomotion by);

    const Rules& rules_;
    const Terrain& terrain_;
    const Ground& ground_;
    TileGrid<Blocker> blockers_;
    std::array<SquareGrid<std::uint8_t>, ground_locomotions> costs_;
    std::array<int, ground_locomotions> least_costs_{};
    std::array<Regions, ground_locomotions> regions_;
};

} // namespace craterline::sim
