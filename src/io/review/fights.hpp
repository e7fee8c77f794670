#pragma once

#include <map>

#include "scene/frame.hpp"

namespace craterline {

// Deaths that lie close in time and place.
struct Fight {
    Tick first_tick = 0, last_tick = 0;
    MapPosition at; // their mean
    int deaths = 0;
    std::map<PlayerId, std::map<std::string, int>> losses; // by the name of the type

    int losses_of(PlayerId player) const;

    friend bool operator==(const Fight&, const Fight&) = default;
};

// Each death belongs to one fight.
class FightFinder {
public:
    explicit FightFinder(const Setting& setting);

    // Ticks do not fall.
    void add(const PastUnit& death);
    // By their first tick.
    const std::vector<Fight>& fights() const { return fights_; }

private:
    struct Open {
        std::size_t fight;
        MapPosition front; // where its latest death was, since a fight may move
    };

    Size map_;
    double lull_; // ticks
    std::vector<Fight> fights_;
    std::vector<Open> open_;
};

} // namespace craterline
