#include <gmock/gmock.h>

#include "io/input.hpp"
#include "support/chk_builder.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

const std::string header =
    R"({"craterline": 1, "map": {"legend": {".": "grass", "≈": "deep_water"}, "rows": ["..≈.", "...."], "levels": ["0001", "0002"]},)"
    R"( "tick_ms": 50, "players": [{"id": 3, "name": "Blue", "color": "#0c48cc"}, {"sees_with": [3]}]})"
    "\n";

std::string tick_with(int tick, const std::string& unit_fields) {
    return R"({"tick": )" + std::to_string(tick) + R"(, "units": [{"id": 7, "type": "tank", )" + unit_fields + "}]}\n";
}

class Feed : public ::testing::Test {
protected:
    Result<Input> open(const std::string& text) {
        return open_input(folder.write("game.jsonl", text), built_in_data(),
                          [this](const Error& warning) { warnings.push_back(warning.message()); });
    }
    Frame played(const std::string& text, double time = 1e9) {
        Input input = must(open(text));
        must(input.playback->play_to(time));
        return input.playback->frame();
    }
    std::string refusal(const std::string& text) {
        Result<Input> input = open(text);
        return input ? refusal_of(input->playback->play_to_end()) : input.error().message();
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;
};

} // namespace

TEST_F(Feed, NamesTheMapAndThePlayers) {
    const Setting setting = played(header).setting;
    EXPECT_EQ(setting.terrain->tiles(), (Size{4, 2}));
    EXPECT_EQ((setting.terrain->cells[{9, 1}].kind), TerrainKind::deep_water);
    EXPECT_EQ((setting.terrain->cells[{15, 7}].level), 2);
    EXPECT_EQ(setting.tick_ms, 50);
    EXPECT_THAT(setting.players,
                ElementsAre(Player{3, "Blue", opaque(0x0C48CC)}, Player{1, "Player 1", opaque(0x0C48CC), mask_of(3)}));
}

TEST_F(Feed, FindsItsMapBesideItAndTakesNoUnitsFromIt) {
    folder.write("maps/duel.chk", ChkBuilder({64, 48}).unit(176, 11, {96, 96}).file().bytes);
    for (const std::string path : {"maps/duel.chk", R"(maps\\duel.chk)"}) {
        const Frame frame = played(R"({"craterline": 1, "map": ")" + path + "\"}\n");
        EXPECT_EQ(frame.setting.terrain->tiles(), (Size{64, 48}));
        EXPECT_TRUE(frame.units.empty());
    }
}

TEST_F(Feed, ReadsEveryOptionOfAUnit) {
    const Frame frame = played(
        header +
        tick_with(
            5,
            R"("x": 10.5, "y": 20, "owner": 3, "heading": -90, "turret_heading": 405, "action": "gather",)"
            R"("health": 0.5, "shields": 0.25, "progress": 0.75, "flying": true, "cloaked": 1, "burrowed": true,)"
            R"("hallucination": true, "jump": true, "sight": 64, "elevation": 9.0, "seen_by": [1, 31], "detected_by": [])"));
    const UnitReport expected{.id = 7,
                              .type = frame.setting.types->find("tank"),
                              .at = {10.5, 20},
                              .owner = 3,
                              .action = Action::gather,
                              .heading = 270,
                              .turret_heading = 45,
                              .health = 0.5,
                              .progress = 0.75,
                              .shields = 0.25,
                              .flying = true,
                              .cloaked = true,
                              .burrowed = true,
                              .hallucination = true,
                              .jump = true,
                              .sight = 64,
                              .elevation = 9,
                              .seen_by = 0x80000002,
                              .detected_by = 0};
    EXPECT_EQ(frame.units.at(0).report, expected);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Feed, TakesAnOwnerThatIsAbsentOrNotListedAsNeutral) {
    for (const std::string owner : {"null", "0", "-1", "259"}) {
        EXPECT_EQ(played(header + tick_with(0, R"("x": 1, "y": 1, "owner": )" + owner)).units.at(0).report.owner,
                  neutral)
            << owner;
    }
}

TEST_F(Feed, RepeatedTickReplacesUnitsAndAddsEvents) {
    const Frame frame =
        played(header + tick_with(2, R"("x": 0, "y": 0)") + tick_with(6, R"("x": 99, "y": 99)") +
               R"({"tick": 6, "creep": [[0, 0, 1]]})"
               "\n" +
               R"({"tick": 6, "creep": [[1, 1, 1]], "units": [{"id": 7, "type": "tank", "x": 40, "y": 8}]})"
               "\n"
               R"({"tick": 9})");
    EXPECT_EQ(frame.units.at(0).now.at, (MapPosition{40, 8}));
    EXPECT_EQ(std::ranges::count(frame.creep.values(), 1), 2);
    const Frame before = played(header + tick_with(2, R"("x": 0, "y": 0)") + tick_with(6, R"("x": 99, "y": 99)") +
                                    tick_with(6, R"("x": 40, "y": 8)"),
                                3);
    EXPECT_EQ(seen_by(before, {}, 3).units.at(0).stance.at, (MapPosition{10, 2}));
}

TEST_F(Feed, WarnsOnceOfEachUnknownKey) {
    played(header + tick_with(0, R"("x": 1, "y": 1, "mood": 2)") + tick_with(1, R"("x": 1, "y": 1, "mood": 3)") +
           R"({"tick": 2, "score": {}})");
    EXPECT_THAT(warnings, ElementsAre(EndsWith("game.jsonl:2: the unknown key \"units.mood\" is ignored"),
                                      EndsWith("game.jsonl:4: the unknown key \"score\" is ignored")));
}

TEST_F(Feed, CutOffAnywhereInItsLastLinePlaysUpToThere) {
    const std::string last = tick_with(9, R"("x": 50, "y": 50, "action": "idle")");
    const std::string before = header + tick_with(4, R"("x": 1, "y": 1)");
    for (std::size_t kept = 1; kept < last.size() - 1; kept += 5) {
        warnings.clear();
        EXPECT_EQ(played(before + last.substr(0, kept)).tick, 4);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("game.jsonl:3: the last line is cut off")));
    }
}

TEST_F(Feed, IsTheSameAsEditorsSaveIt) {
    const std::string line = R"({"tick": 3, "units": [{"id": 7, "type": "tank", "x": 5, "y": 6}]})";
    const std::string first = header.substr(0, header.size() - 1);
    for (const std::string& text : {"\xEF\xBB\xBF" + first + "\r\n" + line + "\r\n", "\n" + first + " \t\n\n  " + line,
                                    first + "\n" + line + "\n\n \n"}) {
        EXPECT_EQ(played(text).units.at(0).now.at, (MapPosition{5, 6}));
    }
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Feed, FaultsNameTheLineThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "game.jsonl:1: there is nothing in it"},
        {header.substr(0, 40), "game.jsonl:1: the header is cut off"},
        {"[\n" + header + "]\n", "game.jsonl:1: this is a JSON list"},
        {header.substr(0, header.size() - 1) + "\r{\"tick\": 1}\r", "game.jsonl:1: lines end in a carriage return"},
        {"{\"tick\": 1}\n", "game.jsonl:1: the line must be a feed's header"},
        {R"({"map": 5, "craterline": 2})", "craterline is version 2, and this release reads version 1"},
        {R"({"craterline": 1})", "the line has no \"map\""},
        {R"({"craterline": 1, "map": "gone.scx"})", "gone.scx: cannot open"},
        {R"({"craterline": 1, "map": {"legend": {".": "lawn"}, "rows": ["."]}})", "must be one of grass, cement"},
        {R"({"craterline": 1, "map": {"legend": {".": "grass"}, "rows": ["..", "."]}})",
         "map.rows[1] has 1 characters, and the first row has 2"},
        {R"({"craterline": 1, "map": {"legend": {".": "grass"}, "rows": [".x"]}})",
         "map.rows[0] has \"x\", which is not in the legend"},
        {R"({"craterline": 1, "map": {"legend": {".": "grass"}, "rows": [")" + std::string(257, '.') + "\"]}}",
         "must have 1 to 256 characters"},
        {R"({"craterline": 1, "map": "a", "players": [{}, {"id": 0}]})",
         "players[1] has the id 0, as an earlier player has"},
        {R"({"craterline": 1, "map": "a", "players": [{"color": "blue"}]})", "players[0].color must be a colour"},
        {header + tick_with(0, R"("x": 1)"), "game.jsonl:2: units[0] has no \"y\""},
        {header + tick_with(0, R"("x": "1", "y": 1)"),
         "units[0].x must be a number from -1000000 to 1000000, not \"1\""},
        {header + tick_with(0, R"("x": NaN, "y": 1)"), "game.jsonl:2: not JSON"},
        {header + tick_with(0, R"("x": 1, "y": 1, "health": 40)"),
         "units[0].health must be a number from 0 to 1, not 40"},
        {header + tick_with(0, R"("x": 1, "y": 1, "action": "\u001b")"),
         "must be one of idle, move, attack, gather, build"},
        {header + tick_with(0, R"("x": 1, "y": 1}, {"id": 7, "type": "a", "x": 1, "y": 1)"),
         "units has the id 7 twice"},
        {header + "{\"tick\": 5}\n\n{\"tick\": 4}\n", "game.jsonl:4: tick 4 comes after tick 5"},
        {header + "{\"tick\": 1.5}\n", "tick must be a whole number"},
        {header + "{\"tick\": 1, \"creep\": [[4, 0, 1]]}\n", "creep[0][0] must be a whole number from 0 to 3, not 4"},
        {header + "{\"tick\": 1, \"x\": \"\xE9\"}\n", "game.jsonl:2: the text is not UTF-8"},
        {header + std::string(5000, '[') + std::string(5000, ']') + "\n", "nested too deeply"},
    };
    for (const auto& [text, expected] : cases) { EXPECT_THAT(refusal(text), HasSubstr(expected)); }
}

} // namespace craterline::test
