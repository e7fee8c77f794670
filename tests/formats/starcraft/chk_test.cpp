#include "formats/starcraft/chk.hpp"

#include <gtest/gtest.h>

#include "formats/starcraft/art/cv5.hpp"
#include "formats/starcraft/code_page.hpp"
#include "support/chk_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

Chk parsed(const ChkBuilder& map) { return must(parse_chk(map.file())); }

std::vector<int> tiles_of(const ChkBuilder& map) {
    const Chk chk = parsed(map);
    return {chk.tile_ids.values().begin(), chk.tile_ids.values().end()};
}

// Headers that lie inside one another's data, so that `count` sections of `size` bytes share those bytes.
File overlapping_sections(std::string_view tag, int count, int size) {
    MapBytes bytes;
    for (int i = 0; i < count; ++i) { bytes.text(tag).u32(size); }
    bytes.zeros_to(8 + size);
    for (int i = 0; i < count; ++i) { bytes.text("back").u32(-size - 8); }
    return File::holding("bomb.chk", bytes);
}

} // namespace

TEST(Chk, TakesTheLastWholeCopyOfAFixedSection) {
    ChkBuilder map({3, 2}, 1);
    map.section("ERA ", MapBytes().u16(0xFF0C).u16(1)).section("ERA ", MapBytes().u8(2));
    map.section("junk", ByteBuffer(5)).section("DIM ", MapBytes().u16(256).u16(1));
    const Chk chk = parsed(map);
    EXPECT_EQ(chk.version, 205);
    EXPECT_EQ(chk.tileset, 4);
    EXPECT_EQ(chk.tile_ids.size(), (Size{256, 1}));
}

TEST(Chk, OverlaysTilesByteByByteThenCutsOrFills) {
    ChkBuilder map({3, 1}, 0, 0x1122);
    EXPECT_EQ(tiles_of(map.section("MTXM", ByteBuffer{1, 2, 3})), (std::vector{0x0201, 0x1103, 0x1122}));
    EXPECT_EQ(tiles_of(map.section("DIM ", MapBytes().u16(2).u16(2))), (std::vector{0x0201, 0x1103, 0x1122, 0}));
    EXPECT_EQ(tiles_of(map.section("DIM ", MapBytes().u16(1).u16(1))), (std::vector{0x0201}));
    EXPECT_EQ(tiles_of(map.section("MTXM", ByteBuffer{9}, 5000)), (std::vector{0x0209}));
}

TEST(Chk, FollowsABackwardJumpOnceAndIgnoresOneToBeforeTheStart) {
    ChkBuilder hidden({1, 1});
    hidden.section("junk", MapBytes().text("ERA ").u32(2).u16(6)).section("back", {}, -18).unit(1, 0, {});
    EXPECT_EQ(parsed(hidden).tileset, 6);
    EXPECT_TRUE(parsed(hidden).units.empty());
    EXPECT_TRUE(parsed(ChkBuilder({1, 1}).section("self", {}, -8).unit(1, 0, {})).units.empty());
    EXPECT_EQ(parsed(ChkBuilder({1, 1}).section("away", {}, INT32_MIN).unit(1, 0, {})).units.size(), 1U);
}

TEST(Chk, DropsAPartialRecordAndIgnoresFieldsThatAreNotMarkedValid) {
    MapBytes unmarked;
    unmarked.zeros_to(8).u16(37).zeros_to(17).u8(10).zeros_to(26).u16(15).zeros_to(36 + 35);
    const Chk chk = parsed(ChkBuilder({1, 1}).section("UNIT", unmarked).unit(5, 3, {20, 30}, 40, 1));
    ASSERT_EQ(chk.units.size(), 2U);
    EXPECT_EQ(std::tuple(chk.units[0].type, chk.units[0].health_percent, chk.units[0].cloaked),
              std::tuple(37, 100, false));
    EXPECT_EQ(std::tuple(chk.units[1].type, chk.units[1].health_percent, chk.units[1].cloaked),
              std::tuple(5, 40, true));
}

TEST(Chk, BoundsTheNameByItsTableAndPrefersTheWideTable) {
    ChkBuilder map({1, 1});
    EXPECT_EQ(parsed(map).stored_name, "");
    EXPECT_EQ(parsed(map.name("Narrow")).stored_name, "Narrow");
    EXPECT_EQ(parsed(map.section("STR ", MapBytes().u16(0).u16(5))).stored_name, "arrow");
    EXPECT_EQ(parsed(map.section("STRx", MapBytes().u32(1).u32(8).text("Wide"))).stored_name, "Wide");
    EXPECT_EQ(parsed(map.section("STRx", MapBytes().u32(1).u32(0xFFFFFFFF))).stored_name, "");
    EXPECT_EQ(parsed(map.section("SPRP", MapBytes().u16(3).u16(0))).stored_name, "");
}

TEST(Chk, LetsCustomColoursOverrideColourIdsFromVersion206) {
    ChkBuilder map({1, 1});
    map.section("COLR", ByteBuffer{7, 7, 7, 138, 0, 0, 0, 0});
    map.section("CRGB", MapBytes().u8(1).u8(2).u8(3).u16(0).u8(2).zeros_to(24).u8(2).u8(3).u8(1).zeros_to(32));
    EXPECT_EQ(parsed(map).colors[0], 0xFFFCFC38);
    const ColorChoices colors = parsed(map.section("VER ", MapBytes().u16(206))).colors;
    EXPECT_EQ(colors[0], 0xFF010203);
    EXPECT_EQ(colors[1], 0xFF2CB494);
    EXPECT_EQ(colors[2], 0xFFFCFC38);
    EXPECT_FALSE(colors[3]);
}

TEST(Chk, SaysWhereAndWhyAMapIsBad) {
    const File whole = ChkBuilder({2, 2}).file();
    const auto cut_to = [&](std::size_t size) { return refusal_of(parse_chk({whole.name, whole.bytes.first(size)})); };
    EXPECT_EQ(cut_to(31), "map.chk: byte 31: the map ends without its size (section DIM)");
    EXPECT_EQ(cut_to(39), "map.chk: byte 39: the map ends without its tiles (section MTXM)");
    EXPECT_EQ(refusal_of(parse_chk({"x", whole.bytes.subspan(20)})),
              "x: byte 28: the map ends without its tileset (section ERA)");
    EXPECT_EQ(refusal_of(parse_chk(ChkBuilder({257, 1}).file())),
              "map.chk: byte 28: the map is 257x1 tiles; a side must be 1 to 256");
    EXPECT_EQ(refusal_of(parse_chk(ChkBuilder({4, 0}).file())),
              "map.chk: byte 28: the map is 4x0 tiles; a side must be 1 to 256");
}

TEST(Chk, RefusesAFileThatPresentsTheSameBytesOverAndOver) {
    // The 101st section of 1,000 units and the 65th of a mebibyte pass the limits.
    EXPECT_EQ(refusal_of(parse_chk(overlapping_sections("UNIT", 4000, 36'000))),
              "bomb.chk: byte 800: the map places more than 100000 units and sprites");
    EXPECT_EQ(refusal_of(parse_chk(overlapping_sections("MTXM", 4000, 1 << 20))),
              "bomb.chk: byte 512: repeated sections add up to more than 67108864 bytes");
}

TEST(StarcraftText, IsUtf8ElseKoreanElseWestern) {
    EXPECT_EQ(decode_starcraft_text(""), "");
    EXPECT_EQ(decode_starcraft_text("투혼 é"), "투혼 é");
    EXPECT_EQ(decode_starcraft_text("\xC5\xF5\xC8\xA5 1.3"), "투혼 1.3");
    EXPECT_EQ(decode_starcraft_text("Caf\xE9 \x80"), "Café €");
    EXPECT_EQ(decode_starcraft_text("\x81 \x81"), "\uFFFD \uFFFD");
    EXPECT_EQ(decode_starcraft_text("\xF7\xBF\xBF\xBF\xFF"), "÷¿¿¿ÿ");
    const auto judged = [](std::vector<std::string_view> strings) {
        return decode_starcraft_text(strings.front(), judge_code_page(strings));
    };
    EXPECT_EQ(judged({"\xC5\xF5\xC8\xA5 1.3", "Force 1"}), "투혼 1.3");
    EXPECT_EQ(judged({"Bi\xA7tro Gr\xF6\xDF"
                      "e"}),
              "Bi§tro Größe");
    EXPECT_EQ(judged({"\xCA\xA7\xC2\xE4\xB5\xC4\xC9\xF1\xC3\xED"}), "失落的神庙");
    EXPECT_EQ(judged({"\xC1\xD4\xC8\xCB", "\xCA\xA7\xC2\xE4\xB5\xC4\xC9\xF1\xC3\xED"}), "猎人")
        << "alone, it would be as good Korean";
    EXPECT_EQ(decode_starcraft_text("\xC1\xD4\xC8\xCB", code_page_named("936")), "猎人");
    EXPECT_EQ(code_page_named("klingon"), "");
    EXPECT_EQ(display_text("\x03Tau\t\x1F\xC5\xF5\r\n"), "Tau\t투\r\n");
}

TEST(Cv5, GivesTheMegatileOfATileIdAndRefusesAPartialGroup) {
    MapBytes table;
    for (int group = 0; group < 3; ++group) {
        table.u16(group).u16(0x40).zeros_to(group * 52 + 20);
        for (int variant = 0; variant < 16; ++variant) { table.u16(1000 * group + variant + 1); }
    }
    const Cv5 cv5 = must(parse_cv5({"t.cv5", table}));
    EXPECT_EQ(std::pair(+cv5.groups.at(2).type, +cv5.groups.at(2).flags), std::pair(2, 0x40));
    EXPECT_EQ(cv5.megatile_of(0x2F), 2016);
    EXPECT_EQ(cv5.megatile_of(0x802F), 2016);
    EXPECT_EQ(cv5.megatile_of(0x30), 0);
    EXPECT_EQ(cv5.creep_megatiles().front(), 1001);
    EXPECT_EQ(cv5.creep_megatiles().back(), 1013);
    EXPECT_EQ(refusal_of(parse_cv5({"t.cv5", Bytes(table).first(60)})),
              "t.cv5: byte 52: a tile group needs 52 bytes, 8 left");
    EXPECT_EQ(refusal_of(parse_cv5({"t.cv5", {}})), "t.cv5: byte 0: a tile group needs 52 bytes, 0 left");
}

} // namespace craterline::test
