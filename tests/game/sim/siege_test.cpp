#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "game/new_game.hpp"
#include "game/save/save_file.hpp"
#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;

std::unique_ptr<Match> siege_of(const std::string& faction, const std::string& map = "highlands") {
    return must(new_game({.map = map, .factions = {faction, "organic"}, .mode = GameMode::hero}, built_in_data()));
}

void play_to(Match& match, Tick tick) {
    while (match.state().tick < tick && match.state().winner == undecided) { match.step(); }
}

TEST(HeroMode, TheHeroBeatsTheFirstWaveByItselfAndScoresItsWorth) {
    const auto match = siege_of("industrial");
    EXPECT_EQ(count_of(*match, "champion", besieged), 1);
    play_to(*match, 479);
    EXPECT_EQ(std::ranges::count(match->state().entities, besieger, &Entity::owner), 0);
    play_to(*match, 480);
    // 200 buys six at 35 each.
    EXPECT_EQ(count_of(*match, "skitter", besieger), 6);
    play_to(*match, 480 + 1079);
    EXPECT_EQ(count_of(*match, "skitter", besieger), 0);
    EXPECT_EQ(match->state().siege.score, 6 * 35);
}

TEST(HeroMode, ASaveGoesOnToTheSameHash) {
    const ScratchFolder folder;
    const auto match = siege_of("energy");
    play_to(*match, 600);
    must(save_game(*match, folder.path() / "a.csave"));
    const auto loaded = must(load_game(must(os::read_file(folder.path() / "a.csave"))));
    for (Match* each : {match.get(), loaded.get()}) { play_to(*each, 1600); }
    EXPECT_EQ(loaded->state().siege.wave, 2);
    EXPECT_EQ(loaded->hash(), match->hash());
}

TEST(HeroMode, AFallenHeroReturns) {
    const auto first = siege_of("organic");
    State state = first->state();
    std::ranges::find(state.entities, state.siege.hero, &Entity::id)->health = 0;
    Match match(usual_rules(), state, first->settled_frame());
    play_to(match, 480);
    EXPECT_EQ(count_of(match, "ravager", besieged), 0);
    play_to(match, 482);
    EXPECT_EQ(count_of(match, "ravager", besieged), 1);
}

TEST(SlowHeroMode, LeftAloneABaseHoldsForSomeWavesAndThenFalls) {
    for (const auto& [faction, map] :
         {std::pair{"industrial", "highlands"}, {"organic", "riverlands"}, {"energy", "town"}}) {
        const auto match = siege_of(faction, map);
        play_to(*match, 480 + 3 * 1080);
        EXPECT_GE(count_of(*match, "brute", besieger), 1) << faction;
        play_to(*match, 30 * 60 * ticks_a_second);
        EXPECT_EQ(match->state().winner, besieger) << faction;
        EXPECT_THAT(match->state().siege.wave, testing::AllOf(testing::Ge(6), testing::Le(20))) << faction;
    }
}

} // namespace
} // namespace craterline::test
