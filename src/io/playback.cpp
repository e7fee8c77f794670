#include "io/playback.hpp"

#include <set>

namespace craterline {

Result<void> for_each_type(Playback& game, const std::function<void(const UnitTraits&)>& visit) {
    std::set<const UnitTraits*> known;
    const auto meet = [&](const UnitTraits* type) {
        if (known.insert(type).second) { visit(*type); }
    };
    for (bool goes_on = true; goes_on; goes_on = !game.ended()) {
        CRL_TRY(game.play_next());
        for (const Unit& unit : game.frame().units) { meet(unit.report.type); }
        for (const Effect& effect : game.frame().effects) { meet(effect.type); }
    }
    return {};
}

} // namespace craterline
