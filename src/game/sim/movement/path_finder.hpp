#pragma once

#include <utility>

#include "game/sim/movement/passability.hpp"

namespace craterline::sim {

// Finds the quickest ways to one goal. It searches outwards from the goal, so a whole group shares one search. Nothing
// is kept from one goal to the next, so a loaded game finds the same paths.
class PathFinder {
public:
    explicit PathFinder(const Passability& passability)
        : passability_(passability), nodes_(passability.costs(Locomotion::feet).size()) {}

    // The search leans towards `first`.
    void aim(Locomotion by, Square goal, Square first);
    // From an open square that is joined to the goal: the corners of the way, the next one last.
    std::vector<Spot> path_from(Spot start);
    // The squares searched since the last call.
    int take_work() { return std::exchange(work_, 0); }

private:
    struct Node {
        std::uint32_t search = 0;
        std::int32_t time = 0;
        std::uint8_t way = 0; // to the next square
        bool settled = false;
    };
    void reach(Square square, int time, int way);
    void settle_next();

    const Passability& passability_;
    SquareGrid<Node> nodes_;
    std::vector<std::uint64_t> open_; // a heap
    std::uint32_t search_ = 0;
    Locomotion by_ = Locomotion::feet;
    Square goal_, first_;
    int work_ = 0;
};

// For a unit that stands where it cannot go, as wheels do in a new crater: the shortest crawl to `region`, or else to
// any open square. Empty when there is none near.
std::vector<Spot> way_out(Passability& passability, Locomotion by, Square start, int region);

} // namespace craterline::sim
