#include "view/visuals/target_finder.hpp"

namespace craterline {
namespace {

constexpr float widest_radius = 64;
constexpr float least_cosine = 0.75F, true_cosine = 0.99F;
constexpr float cost_of_turning = 30;

float radius_of(const SeenUnit& unit) {
    return std::min(static_cast<float>(unit.type->size.width + unit.type->size.height) / 4, widest_radius);
}

// A bit for each owner on the ground, and above those a bit for each in the air.
std::uint64_t tags_of(PlayerMask owners, bool flying) {
    return std::uint64_t{owners} << (flying ? limits::players : 0);
}

KdTree targets_in(const Snapshot& seen) {
    std::vector<KdTree::Item> targets;
    for (std::size_t index = 0; index < seen.units.size(); ++index) {
        const SeenUnit& unit = seen.units[index];
        if (unit.presence == Presence::plain && unit.owner != neutral && !unit.type->spell) {
            targets.push_back({unit.stance.at, radius_of(unit), tags_of(mask_of(unit.owner), unit.flying), index});
        }
    }
    return KdTree(std::move(targets));
}

// Of the angle between the aim and the way to any place in the box: 1 if the aim crosses it, or else a corner's.
float greatest_cosine(const KdTree::Box& box, MapPosition from, MapPosition aim) {
    float greatest = -1;
    bool to_the_left = false;
    bool to_the_right = false;
    for (const MapPosition corner : {box.least, box.most, {box.least.x, box.most.y}, {box.most.x, box.least.y}}) {
        const MapPosition way = corner - from;
        greatest = std::max(greatest, (way.x * aim.x + way.y * aim.y) / std::max(length_of(way), 1.0F));
        (way.x * aim.y > way.y * aim.x ? to_the_left : to_the_right) = true;
    }
    return to_the_left && to_the_right && greatest > 0 ? 1 : greatest;
}

} // namespace

// Branch and bound: a box is passed over when even its nearest and best aligned place would cost too much.
const SeenUnit* TargetFinder::target_of(const SeenUnit& attacker, const Staging& weapon, bool aims_true) {
    if (!targets_) { targets_ = targets_in(seen_); }
    const MapPosition at = attacker.stance.at;
    const MapPosition aim = way_of(attacker.stance.turret_heading);
    const float reach = weapon.range + radius_of(attacker);
    const PlayerMask enemies = ~mask_of(attacker.owner);
    const std::uint64_t wanted = (weapon.targets == Targets::air ? 0 : tags_of(enemies, false)) |
                                 (weapon.targets == Targets::ground ? 0 : tags_of(enemies, true));
    const SeenUnit* best = nullptr;
    float best_cost = INFINITY;
    float cost = 0;
    const auto may_be_better = [&](const KdTree::Box& box) {
        const float distance = std::max(length_of(box.way_from(at)), 1.0F);
        if ((box.tags & wanted) == 0 || distance > reach + box.reach || distance >= best_cost) { return false; }
        const float cosine = greatest_cosine(box, at, aim);
        // A building need not turn to fire.
        if (aims_true ? cosine < true_cosine : cosine < least_cosine && !attacker.type->building) { return false; }
        cost = distance * (1 + cost_of_turning * (1 - std::max(cosine, least_cosine)));
        return cost < best_cost;
    };
    targets_->search(at, may_be_better, [&](const KdTree::Item& target) {
        best = &seen_.units[target.index];
        best_cost = cost;
    });
    return best;
}

} // namespace craterline
