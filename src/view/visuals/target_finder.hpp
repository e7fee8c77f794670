#pragma once

#include "art/staging.hpp"
#include "scene/kd_tree.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// A feed says that a unit attacks, but not whom. This guesses, from what the viewer sees.
class TargetFinder {
public:
    explicit TargetFinder(const Snapshot& seen) : seen_(seen) {}

    // The enemy in range that is nearest to the line of fire; null when there is none.
    const SeenUnit* target_of(const SeenUnit& attacker, const Staging& weapon, bool aims_true);

private:
    const Snapshot& seen_;
    std::optional<KdTree> targets_; // listed at the first call
};

} // namespace craterline
