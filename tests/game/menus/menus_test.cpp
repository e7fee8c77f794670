#include "game/game_app.hpp"
#include "game/save/save_file.hpp"
#include "gui/widgets/combo_box.hpp"
#include "support/game_screen.hpp"

namespace craterline::test {
namespace {

using namespace testing;

class InTheMenus : public GameScreen {
protected:
    InTheMenus() { app.resize(window_size, 1); }

    void send(const InputEvent& event) override {
        app.handle(event);
        must(app.pass(0));
    }
    void play(double seconds = 0.2) { must(app.pass(seconds)); }
    void start() {
        click("Skirmish");
        click("Start");
        play();
    }
    void pause() { press({.key = craterline::Key::escape}); }
    void choose(const std::string& combo, int index) {
        click(combo);
        press({.key = craterline::Key::home});
        for (; index > 0; --index) { press({.key = craterline::Key::down}); }
        press({.key = craterline::Key::enter});
    }
    SavedGame save_as(const std::string& name) {
        pause();
        click("Save");
        send({.kind = InputEvent::Kind::text, .text = name});
        click("Accept");
        return must(read_saved_game(must(os::read_file(folder.path() / "saves" / (name + ".csave")))));
    }
    void resign() {
        pause();
        click("Resign");
        click("Accept");
        play();
    }
    Image picture() {
        Image drawn(window_size);
        must(app.draw(drawn.view()));
        return drawn;
    }
    int count_in(std::string_view name, const std::function<bool(Pixel)>& counts) {
        const Image drawn = picture();
        int count = 0;
        for_each_point(window(name).area(), [&](ScreenPoint at) { count += counts(drawn.at(at.x, at.y)) ? 1 : 0; });
        return count;
    }

    GameApp app{*context, {folder.path(), folder.path()}, {.seed = 3, .factions = {"industrial", "organic"}}, "1.2.3"};
};

TEST_F(InTheMenus, ALoadedGameHasItsGroupsAndItsCameraAndNoOpeningHint) {
    start();
    EXPECT_THAT(window("Message").text(), StartsWith("Make workers"));
    press_digit(4, true);
    click("Minimap");
    press({.key = craterline::Key::page_up});
    const PlayerView before = save_as("a").view.value();
    EXPECT_THAT(before.groups[3], SizeIs(1));

    must(app.load(folder.path() / "saves/a.csave"));
    play();
    EXPECT_EQ(window("Message").text(), "");
    EXPECT_TRUE(window("Group3").is_usable());
    EXPECT_TRUE(save_as("b").view == before);

    must(app.load(source_folder() / "tests/released/1/game.csave"));
    play();
    EXPECT_THAT(window("Message").text(), Not(StartsWith("Make workers")));
}

TEST_F(InTheMenus, ResignAndQuitAskBeforeAnUnsavedGameEnds) {
    start();
    pause();
    for (const char* button : {"Resign", "Quit", "Load"}) {
        click(button);
        play();
        EXPECT_THAT(app.state(), StartsWith(std::string("Confirm: ") + button));
        EXPECT_THAT(window("Warning").text(), HasSubstr("not been saved"));
        pause();
        EXPECT_THAT(app.state(), StartsWith("Pause"));
    }
    click("Quit");
    click("Accept");
    EXPECT_EQ(app.state(), "MainMenu");

    start();
    save_as("a");
    pause();
    click("Quit");
    EXPECT_EQ(app.state(), "MainMenu") << "nothing is lost";

    start();
    pause();
    click("Quit");
    click("Save");
    send({.kind = InputEvent::Kind::text, .text = "b"});
    click("Accept");
    EXPECT_EQ(app.state(), "MainMenu");
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "saves/b.csave"));
}

TEST_F(InTheMenus, ClosingTheWindowAsksOnceInAnUnsavedGame) {
    EXPECT_TRUE(app.may_close());
    start();
    EXPECT_FALSE(app.may_close());
    click("Back");
    EXPECT_FALSE(app.may_close());
    EXPECT_TRUE(app.may_close());
    EXPECT_FALSE(app.finished());
    click("Accept");
    EXPECT_TRUE(app.finished());
}

TEST_F(InTheMenus, FourPlayInTeamsAtASpeedAndTheResultTellsOfThemAndOffersARematch) {
    click("Skirmish");
    EXPECT_FALSE(window("Level3").is_usable());
    choose("Level2", 0);
    choose("Level3", 2);
    for (const char* team : {"Team0", "Team1", "Team2", "Team3"}) { choose(team, 1); }
    click("Start");
    EXPECT_THAT(window("Notice").text(), HasSubstr("nobody to fight"));
    choose("Team1", 0);
    choose("Team3", 2);
    choose("GameSpeed", 5);
    click("Start");
    play(1);
    const sim::State first = save_as("a").match->state();
    ASSERT_THAT(first.side, SizeIs(4));
    EXPECT_EQ(first.tick, 2 * sim::ticks_a_second);
    EXPECT_EQ(std::pair(first.side[2].level, first.side[3].level), std::pair(sim::Level::easy, sim::Level::hard));
    EXPECT_TRUE(first.are_allies(0, 2) && !first.are_allies(0, 3));
    EXPECT_EQ(must(read_settings(folder.path() / "settings.toml")).game_speed, 200);

    resign();
    EXPECT_EQ(app.state(), "Result: Defeat");
    const auto& table = dynamic_cast<gui::ListBox&>(window("Players"));
    ASSERT_EQ(table.row_count(), 5);
    EXPECT_EQ(table.row(1)[2].text + ", " + table.row(4)[1].text + ", " + table.row(4)[2].text,
              "Resigned, 2, Playing on");
    const Image army = picture();
    click("Workers");
    EXPECT_FALSE(picture() == army);
    EXPECT_GT(count_in("Graph", [](Pixel pixel) { return red_of(pixel) > blue_of(pixel) + 100; }), 500);

    click("Rematch");
    play(1);
    EXPECT_EQ(save_as("b").match->hash(),
              must(load_game(must(os::read_file(folder.path() / "saves/a.csave"))))->hash());
}

TEST_F(InTheMenus, OneWhoIsBeatenWhileOthersPlayOnIsAnnouncedOrSeesTheResult) {
    const auto match = must(new_game({.players = 3}, built_in_data()));
    match->step();
    for (const PlayerId beaten : {1, 0}) {
        sim::State state = match->state();
        std::erase_if(state.entities, [&](const sim::Entity& entity) { return entity.owner == beaten; });
        must(save_game({match->game().shared_rules, state, match->settled_frame()}, folder.path() / "a.csave"));
        must(app.load(folder.path() / "a.csave"));
        play(3);
        EXPECT_THAT(beaten == 0 ? app.state() : window("Message").text(),
                    MatchesRegex(beaten == 0 ? "Result: Defeat" : "Red .* is out of the game."));
    }
}

TEST_F(InTheMenus, ARematchOfALoadedGameOpensItsSetup) {
    must(app.load(source_folder() / "tests/released/1/game.csave"));
    play();
    resign();
    click("Rematch");
    EXPECT_EQ(app.state(), "Setup: Skirmish");
    EXPECT_EQ(dynamic_cast<gui::ComboBox&>(window("Map")).entry(), "Town");
}

TEST_F(InTheMenus, TheVersionIsOnAPlateAndOnlyAWarningHasTheColourOfOne) {
    const auto is_dark = [](Pixel pixel) { return std::max({red_of(pixel), green_of(pixel), blue_of(pixel)}) < 48; };
    const int with_version = count_in("Version", is_dark);
    window("Version").set_text("");
    EXPECT_GT(with_version, count_in("Version", is_dark) + 500);

    const auto is_red = [](Pixel pixel) { return red_of(pixel) > blue_of(pixel) + 80; };
    start();
    pause();
    click("Save");
    EXPECT_EQ(window("Folder").text(), (folder.path() / "saves").string());
    EXPECT_EQ(count_in("Folder", is_red), 0);
    send({.kind = InputEvent::Kind::text, .text = "a/b"});
    click("Accept");
    EXPECT_GT(count_in("Notice", is_red), 100);
    EXPECT_FALSE(window("Folder").is_usable());
}

} // namespace
} // namespace craterline::test
