#pragma once

#include "scene/sight.hpp"

namespace craterline {

// Who sees each tile. It counts the units that do, so it has work only for those that have crossed into another tile.
class SightTally {
public:
    explicit SightTally(const Terrain& terrain) : sight_(terrain), visible_(terrain.tiles()) {}

    // Each unit of the next count, by rising id.
    void add(const Setting& setting, const UnitReport& unit);
    // Of the units that have been added since the last call.
    const TileGrid<PlayerMask>& finish();

private:
    struct Watcher {
        UnitId id;
        Sight::Gaze gaze;
        PlayerMask players;
    };
    void count(const Watcher& watcher, std::int32_t step);

    Sight sight_;
    TileGrid<PlayerMask> visible_;
    std::array<TileGrid<std::int32_t>, limits::players> counts_; // each once its player has seen anything
    std::vector<Watcher> before_, now_;
    std::size_t passed_ = 0; // of `before_`
};

} // namespace craterline
