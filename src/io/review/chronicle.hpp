#pragma once

#include "io/review/fights.hpp"

namespace craterline {

// The stats that are counted for every game. A simulation's own of the same name takes the place of one.
constexpr std::array<std::string_view, 3> counted_stats{"workers", "army", "losses"};

// One stat of one player over a game. Each value holds until the next.
struct Series {
    PlayerId player = 0;
    std::string name;
    std::vector<std::pair<Tick, double>> points;

    // 0 before the first.
    double value_at(double time) const;

    friend bool operator==(const Series&, const Series&) = default;
};

// The fights and stats of a game, as one viewer knew them.
class Chronicle {
public:
    // A death stays in the frames so long that none is missed between two that are noted this far apart.
    static constexpr Tick longest_step = longest_animation - 1;

    Chronicle(const Setting& setting, std::optional<PlayerId> viewer) : viewer_(viewer), fights_(setting) {}

    // As it stands at that tick. Ticks do not fall.
    void note(const Frame& frame, Tick tick);

    const std::vector<Fight>& fights() const { return fights_.fights(); }
    // In the order of their first values.
    const std::vector<Series>& series() const { return series_; }
    // Up to a frame that is at most `longest_step` after the last one noted, or any earlier frame.
    std::array<int, limits::players> losses_until(const Frame& frame) const;
    // Rises whenever it has learnt something.
    std::size_t changes() const { return changes_; }

private:
    std::vector<const PastUnit*> unnoted_losses(const Frame& frame) const;
    void note(const Stat& stat, Tick tick);

    std::optional<PlayerId> viewer_;
    FightFinder fights_;
    std::array<std::vector<Tick>, limits::players> losses_;
    std::vector<Series> series_;
    std::map<std::pair<PlayerId, std::string>, std::size_t> places_; // in `series_`
    Tick noted_ = -1;
    std::ptrdiff_t noted_losses_ = 0; // at that tick, which may come again with more
    std::size_t changes_ = 0;
};

// What the viewer knows of each player at a frame: the counted stats, and then the simulation's. With no chronicle,
// losses are left out.
std::vector<Stat> known_stats(const Frame& frame, std::optional<PlayerId> viewer, const Chronicle* chronicle);

} // namespace craterline
