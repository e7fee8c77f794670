#include "game/menus/menu_battle.hpp"

#include <gtest/gtest.h>

#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {

TEST(MenuBattle, IsStillFoughtInViewAfterThreeMinutes) {
    const Input battle = must(open_menu_battle(built_in_data()));
    std::array<int, 2> attacks{};
    for (Tick tick = 4'300; tick < 4'400; ++tick) {
        must(battle.playback->play_to(tick));
        const Snapshot seen = seen_by(battle.playback->frame(), {}, tick);
        for (const SeenUnit& unit : seen.units) {
            if (unit.action == Action::attack && length_of(unit.stance.at - menu_battle_view) < 300) {
                ++attacks[unit.owner];
            }
        }
    }
    EXPECT_GT(attacks[0], 100);
    EXPECT_GT(attacks[1], 100);
}

} // namespace craterline::test
