#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "game/save/save_file.hpp"
#include "game/save/settings.hpp"
#include "support/fields.hpp"
#include "view/renderer.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

std::string rules_text() { return std::string(as_text(must(built_in_data().read("rules.toml")).bytes)); }

TEST(RulesFile, AMistakeNamesFileLineAndCause) {
    const std::string clean = rules_text();
    for (const auto& [right, wrong, cause] :
         {std::tuple("speed = 2.7", "sped = 2.7", "sped"), std::tuple("health = 220", "health = -1", "from 1 to 30000"),
          std::tuple("moves = \"wheels\"", "moves = \"hooves\"", "feet"),
          std::tuple("makes = [\"rigger\"]", "makes = [\"depot\"]", "must name a unit"),
          std::tuple("[kinds.brute]", "[kinds.ogre]", "is not a type"), std::tuple("load = 8", "load = = 8", "")}) {
        const std::size_t at = clean.find(right);
        const ScratchFolder folder;
        folder.write("rules.toml", std::string(clean).replace(at, std::string_view(right).size(), wrong));
        FileTree data = built_in_data();
        must(data.add_folder(folder.path()));
        const auto line = 1 + std::ranges::count(clean.substr(0, at), '\n');
        EXPECT_THAT(refusal_of(load_rules(data)),
                    AllOf(HasSubstr("rules.toml:" + std::to_string(line) + ": "), HasSubstr(cause)));
    }
}

Image picture_of(const Match& match, PlayerId player) {
    Renderer renderer(built_in_data(), {.threads = 1},
                      [](const Error& warning) { ADD_FAILURE() << warning.message(); });
    const Frame frame = match.settled_frame();
    const Camera camera = Camera::whole_map(frame.creep.size(), *Zoom::from_factor(0.25));
    Image picture(camera.size);
    must(renderer.draw(seen_by(frame, player, frame.tick), camera, picture.view()));
    return picture;
}

void play(Match& match, int ticks) {
    for (; ticks > 0; --ticks) { match.step(); }
}

TEST(Save, GoesOnAsTheGameDoesAndShowsTheSame) {
    const auto game = must(new_game({"town", 5, {}, {Level::hard, Level::hard}}, built_in_data()));
    play(*game, 7001);
    ASSERT_NE(game->game().ground.scars(), ScarMap());
    const ScratchFolder folder;
    must(save_game(*game, folder.path() / "a.csave"));
    const auto loaded = must(load_game(must(os::read_file(folder.path() / "a.csave"))));
    EXPECT_TRUE(picture_of(*loaded, 0) == picture_of(*game, 0));
    play(*game, 2000);
    play(*loaded, 2000);
    EXPECT_EQ(loaded->hash(), game->hash());
    EXPECT_TRUE(picture_of(*loaded, 1) == picture_of(*game, 1));
}

File first_save() { return must(os::read_file(source_folder() / "tests/released/1/game.csave")); }

TEST(Save, OfVersion1StillOpensAndPlays) {
    const auto match = must(load_game(first_save()));
    EXPECT_EQ(match->state().tick, 6000);
    EXPECT_EQ(match->state().map_name, "town");
    EXPECT_EQ(match->rules().factions[match->state().side[1].faction].name, "organic");
    EXPECT_EQ(match->state().side[0].gathered, 4120);
    play(*match, 500);
    EXPECT_GT(match->state().side[0].gathered, 4120);
}

// Made in the window: teams 1212, with the army of seven selected and set as group 3.
TEST(Save, OfVersion2StillOpensAndPlays) {
    const SavedGame saved = must(read_saved_game(must(os::read_file(source_folder() / "tests/released/2/game.csave"))));
    EXPECT_EQ(saved.version, 2);
    EXPECT_THAT(saved.view.value().groups[2], AllOf(SizeIs(7), UnorderedElementsAreArray(saved.view->selected)));
    const auto& sides = saved.match->state().side;
    ASSERT_EQ(sides.size(), 4);
    EXPECT_THAT((std::array{sides[0].team, sides[1].team, sides[2].team, sides[3].team}), ElementsAre(1, 2, 1, 2));
    const int made = sides[3].made;
    play(*saved.match, 500);
    EXPECT_GT(sides[3].made, made);
}

TEST(Save, KeepsThePlayersViewIfItHasOne) {
    const SavedGame first = must(read_saved_game(first_save()));
    EXPECT_EQ(first.version, 1);
    EXPECT_FALSE(first.view);

    const ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "a.csave";
    must(save_game(*first.match, path));
    EXPECT_FALSE(must(read_saved_game(must(os::read_file(path)))).view);
    const PlayerView view{{{{4, 5}, {}, {900}}}, {5}, {640, 480}, 7, true};
    must(save_game(*first.match, path, view));
    const File file = must(os::read_file(path));
    EXPECT_TRUE(must(read_saved_game(file)).view == view);
    EXPECT_THAT(refusal_of(load_game({"x.csave", file.bytes.first(file.bytes.size() - 1)})), HasSubstr("its view"));
}

TEST(Save, IsRefusedWhereverItIsCutOrChanged) {
    const File whole = first_save();
    for (std::size_t at = 0; at < whole.bytes.size(); at += 1 + at / 9) {
        ByteBuffer bytes(whole.bytes.begin(), whole.bytes.end());
        bytes[at] ^= 0x10;
        EXPECT_THAT(refusal_of(load_game({"x.csave", bytes})), StartsWith("x.csave: byte ")) << at;
        EXPECT_THAT(refusal_of(load_game({"x.csave", whole.bytes.first(at)})), StartsWith("x.csave: byte ")) << at;
    }
}

TEST(Settings, AreWrittenWhereTheirLinkLeads) {
    const ScratchFolder folder;
    const std::filesystem::path real = folder.write("dotfiles/craterline.toml", "volume = 10\n");
    std::filesystem::create_symlink(real, folder.path() / "settings.toml");
    must(write_settings({.volume = 35}, folder.path() / "settings.toml"));
    EXPECT_EQ(must(read_settings(real)).volume, 35);
}

TEST(Settings, ComeBackAsWrittenAndThoseOfVersion1StillRead) {
    const ScratchFolder folder;
    const Settings chosen{false, true, false, 35, 110, 48, key_presets[1], false, 180, 150};
    EXPECT_EQ(must(read_settings(folder.path() / "none.toml")), Settings());
    must(write_settings(chosen, folder.path() / "new/settings.toml"));
    EXPECT_EQ(must(read_settings(folder.path() / "new/settings.toml")), chosen);
    const Settings first = must(read_settings(source_folder() / "tests/released/1/settings.toml"));
    EXPECT_EQ(std::tuple(first.gore, first.volume, first.selection_cap), std::tuple(false, 35, 48));
    EXPECT_EQ(first.keys[static_cast<std::size_t>(Hotkey::north)], 26);
    EXPECT_EQ(first.keys[static_cast<std::size_t>(Hotkey::make_2)], 0) << "its usual key, W, is taken";
    EXPECT_EQ(first.keys[static_cast<std::size_t>(Hotkey::make_6)], craterline::place_of('u'));
    EXPECT_EQ(std::pair(first.scroll_speed, first.game_speed), std::pair(100, 100));
    EXPECT_THAT(refusal_of(read_settings(folder.write("bad.toml", "gore = true\nvolume = 900\n"))),
                HasSubstr("bad.toml:2: "));
}

} // namespace
} // namespace craterline::test
