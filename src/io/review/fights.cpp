#include "io/review/fights.hpp"

namespace craterline {
namespace {

constexpr double lull_ms = 10'000;
constexpr float fight_reach = 512; // map pixels: a little more than the longest weapons have

} // namespace

int Fight::losses_of(PlayerId player) const {
    int count = 0;
    if (const auto own = losses.find(player); own != losses.end()) {
        for (const auto& [type, lost] : own->second) { count += lost; }
    }
    return count;
}

FightFinder::FightFinder(const Setting& setting) : map_(setting.terrain->pixels()), lull_(lull_ms / setting.tick_ms) {}

void FightFinder::add(const PastUnit& death) {
    // On the map, few fights can be open at once.
    const MapPosition at{std::clamp(death.unit.now.at.x, 0.0F, static_cast<float>(map_.width)),
                         std::clamp(death.unit.now.at.y, 0.0F, static_cast<float>(map_.height))};
    std::erase_if(open_, [&](const Open& open) { return death.tick - fights_[open.fight].last_tick > lull_; });
    const auto distance = [&](const Open& open) {
        return std::min(length_of(open.front - at), length_of(fights_[open.fight].at - at));
    };
    auto nearest = std::ranges::min_element(open_, {}, distance);
    if (nearest == open_.end() || distance(*nearest) > fight_reach) {
        nearest = open_.insert(open_.end(), {fights_.size(), at});
        fights_.push_back({.first_tick = death.tick, .at = at});
    }
    nearest->front = at;
    Fight& fight = fights_[nearest->fight];
    fight.last_tick = death.tick;
    fight.at = fight.at + (at - fight.at) * (1.0F / static_cast<float>(++fight.deaths));
    ++fight.losses[death.unit.report.owner][death.unit.report.type->name];
}

} // namespace craterline
