#pragma once

#include "art/staging.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// A feed may say that a unit attacks, but not whom. This guesses, from what the viewer sees.
class TargetFinder {
public:
    explicit TargetFinder(const Snapshot& seen);

    // To the middle of the farthest that the attacker could be given.
    float reach_of(const SeenUnit& attacker, const Staging& weapon) const;
    // Holds the attacker and the middle of all that it could be given. `aim` is one long.
    MapRect field_of(const SeenUnit& attacker, MapPosition aim, const Staging& weapon) const;
    // How far any target's body reaches from its place, as it is seen from above.
    int bulk() const { return bulk_; }
    // The enemy in range that is nearest to the line of fire; null when there is none.
    const SeenUnit* target_of(const SeenUnit& attacker, MapPosition aim, const Staging& weapon, bool aims_true) const;

private:
    struct Target {
        MapPosition at;
        float radius;
        std::uint32_t index : 24; // in the snapshot
        std::uint32_t kind : 8;   // its owner, counted on from the players if it flies
    };
    TilePoint square_at(MapPoint at) const;
    void thin_crowds();

    const Snapshot& seen_;
    TileRect squares_;                  // of a grid over the targets
    std::vector<Target> targets_;       // by square, row by row
    std::vector<std::uint32_t> starts_; // of each square among them, and then their end
    float widest_ = 0;
    int bulk_ = 0;
};

} // namespace craterline
