#include "view/target_finder.hpp"

namespace craterline {
namespace {

constexpr float widest_radius = 64;
constexpr float least_cosine = 0.75F, true_cosine = 0.99F;

float row_of(const SeenUnit* unit) { return unit->stance.at.y; }
float radius_of(const SeenUnit& unit) {
    return std::min(static_cast<float>(unit.type->size.width + unit.type->size.height) / 4, widest_radius);
}

} // namespace

const SeenUnit* TargetFinder::target_of(const SeenUnit& attacker, const Staging& weapon, bool aims_true) {
    if (from_north_.empty()) {
        for (const SeenUnit& unit : seen_.units) {
            if (unit.presence == Presence::plain && unit.owner != neutral) { from_north_.push_back(&unit); }
        }
        std::ranges::sort(from_north_, {}, [](const SeenUnit* unit) { return std::pair(row_of(unit), unit->id); });
    }
    const MapPosition at = attacker.stance.at;
    const MapPosition aim = way_of(attacker.stance.turret_heading);
    const float reach = weapon.range + radius_of(attacker);
    const SeenUnit* best = nullptr;
    float best_cost = INFINITY;
    for (auto next = std::ranges::lower_bound(from_north_, at.y - reach - widest_radius, {}, row_of);
         next != from_north_.end() && row_of(*next) <= at.y + reach + widest_radius; ++next) {
        const SeenUnit& other = **next;
        const MapPosition way = other.stance.at - at;
        const float distance = std::max(length_of(way), 1.0F);
        if (other.owner == attacker.owner || distance > reach + radius_of(other)) { continue; }
        if (weapon.targets == (other.flying ? Targets::ground : Targets::air)) { continue; }
        const float cosine = (way.x * aim.x + way.y * aim.y) / distance;
        // A building need not turn to fire.
        if (aims_true ? cosine < true_cosine : cosine < least_cosine && !attacker.type->building) { continue; }
        const float cost = distance * (1 + 30 * (1 - std::max(cosine, least_cosine)));
        if (cost < best_cost) {
            best_cost = cost;
            best = &other;
        }
    }
    return best;
}

} // namespace craterline
