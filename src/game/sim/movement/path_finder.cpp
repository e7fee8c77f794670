#include "game/sim/movement/path_finder.hpp"

#include <set>

namespace craterline::sim {
namespace {

constexpr std::array<Square, 8> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
constexpr int straight = 10, diagonal = 14;

} // namespace

void PathFinder::aim(Locomotion by, Square goal, Square first) {
    std::tie(by_, goal_, first_) = std::tuple(by, goal, first);
    ++search_;
    open_.clear();
    reach(goal, 0, 0);
}

void PathFinder::reach(Square square, int time, int way) {
    Node& node = nodes_[square];
    if (node.search == search_ && node.time <= time) { return; }
    node = {search_, time, static_cast<std::uint8_t>(way)};
    const auto [less, more] = std::minmax({std::abs(square.x - first_.x), std::abs(square.y - first_.y)});
    const int estimate = time + (straight * (more - less) + diagonal * less) * passability_.least_cost(by_);
    open_.push_back(static_cast<std::uint64_t>(estimate) << 32 | square.y << 16 | square.x);
    std::ranges::push_heap(open_, std::greater());
}

void PathFinder::settle_next() {
    std::ranges::pop_heap(open_, std::greater());
    const Square at{static_cast<int>(open_.back() & 0xFFFF), static_cast<int>(open_.back() >> 16 & 0xFFFF)};
    open_.pop_back();
    if (std::exchange(nodes_[at].settled, true)) { return; }
    ++work_;
    const int time = nodes_[at].time;
    std::array<int, 4> beside{};
    for (int way = 0; way < 4; ++way) {
        beside[way] = passability_.cost(by_, at + ways[way]);
        if (beside[way] != 0) { reach(at + ways[way], time + straight * beside[way], way ^ 1); }
    }
    for (int way = 4; way < 8; ++way) {
        if (beside[ways[way].x > 0 ? 0 : 1] == 0 || beside[ways[way].y > 0 ? 2 : 3] == 0) { continue; }
        if (const int cost = passability_.costs(by_)[at + ways[way]]; cost != 0) {
            reach(at + ways[way], time + diagonal * cost, way ^ 1);
        }
    }
}

std::vector<Spot> PathFinder::path_from(Spot start) {
    const Node& first = nodes_[square_of(start)];
    while ((first.search != search_ || !first.settled) && !open_.empty()) { settle_next(); }
    if (first.search != search_) { return {}; }
    std::vector<Square> squares{square_of(start)};
    while (squares.back() != goal_) { squares.push_back(squares.back() + ways[nodes_[squares.back()].way]); }

    // Corners are cut wherever the straight line is no slower.
    std::vector<Spot> corners;
    for (std::size_t at = 0; at + 1 < squares.size();) {
        const Spot from = corners.empty() ? start : corners.back();
        std::size_t next = std::min(at + 16, squares.size() - 1);
        for (; next > at + 1; next = at + (next - at) / 2) {
            const std::optional<int> cost = passability_.line_cost(by_, from, middle_of(squares[next]));
            const std::int64_t by_line = std::int64_t{cost.value_or(0)} * straight *
                                         length(middle_of(squares[next]) - middle_of(squares[at])) / square_side / 16;
            if (cost && by_line <= (nodes_[squares[at]].time - nodes_[squares[next]].time) * 33 / 32) { break; }
        }
        corners.push_back(middle_of(squares[at = next]));
    }
    if (corners.empty()) { corners.push_back(middle_of(goal_)); }
    std::ranges::reverse(corners);
    return corners;
}

std::vector<Spot> way_out(Passability& passability, Locomotion by, Square start, int region) {
    constexpr std::size_t most_squares = 600;
    const bool is_walled_in = passability.cost(Locomotion::tracks, start) == 0;
    std::vector<std::pair<Square, std::size_t>> reached{{start, 0}}; // each with the one before it
    std::set<std::pair<int, int>> known{{start.x, start.y}};
    std::size_t exit = 0;
    for (std::size_t i = 0; i < std::min(reached.size(), most_squares); ++i) {
        const Square at = reached[i].first;
        const int here = passability.region(by, at);
        if (here != 0 && (here == region || (exit == 0 && passability.cost(by, start) == 0))) { exit = i; }
        if (here != 0 && (here == region || is_walled_in)) { break; }
        for (const Square way : std::span(ways).first(4)) {
            const Square next = at + way;
            const bool can_crawl =
                is_walled_in ? passability.costs(by).contains(next) : passability.cost(Locomotion::tracks, next) != 0;
            if (can_crawl && known.emplace(next.x, next.y).second) { reached.emplace_back(next, i); }
        }
    }
    std::vector<Spot> points;
    for (; exit != 0; exit = reached[exit].second) { points.push_back(middle_of(reached[exit].first)); }
    return points;
}

} // namespace craterline::sim
