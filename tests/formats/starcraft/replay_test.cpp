#include "formats/starcraft/replay.hpp"

#include <bit>

#include <gtest/gtest.h>

#include "support/replay_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

Replay replay_of(const ReplayBuilder& builder) { return must(parse_replay(builder.file())); }

MapBytes frame_of(std::uint32_t frame, Bytes commands) {
    return MapBytes().u32(frame).u8(commands.size()).raw(commands);
}

} // namespace

TEST(Replay, GivesTheHeaderPlayersAndMapOfEveryContainerVersion) {
    for (const ReplayVersion version : {ReplayVersion::classic, ReplayVersion::v1_18, ReplayVersion::v1_21}) {
        const ReplayBuilder builder{.map = ChkBuilder({96, 96}).bytes(), .version = version};
        const Replay replay = replay_of(builder);
        EXPECT_EQ(replay.version, version);
        EXPECT_EQ(std::tie(replay.frames, replay.seed, replay.speed, replay.game_type),
                  std::tuple(1000, 1234567U, 6, 15));
        EXPECT_EQ(replay.title + replay.host + replay.header_map_name, "FinalHostLake");
        EXPECT_EQ(as_text(replay.map.bytes), as_text(builder.map));
        EXPECT_EQ(replay.last_command_frame(), -1);
        ASSERT_EQ(replay.players.size(), 2U);
        const auto fields = [](const ReplayPlayer& p) { return std::tuple(p.slot, p.id, p.computer, p.race, p.team); };
        EXPECT_EQ(fields(replay.players[0]), std::tuple(1, 0, false, 2, 1));
        EXPECT_EQ(fields(replay.players[1]), std::tuple(3, 255, true, 0, 2));
        EXPECT_EQ(replay.players[0].name, version == ReplayVersion::classic ? "Ada" : ReplayBuilder::long_name);
        EXPECT_EQ(replay.players[1].name, "Brood");
        EXPECT_EQ(replay.colors[1], 0xFFCCE0D0);
    }
}

TEST(Replay, SplitsCommandsByTheirPayloadSizesAndSkipsAFrameAfterAnUnknownOne) {
    MapBytes stream = frame_of(5, ByteBuffer{0, 0x1F, 7, 0, 1, 0x05, 0, 0x09, 1, 8, 8, 0, 0x63, 1, 9, 9, 9, 9});
    stream.raw(frame_of(6, ByteBuffer{0, 0x06, 0, 0, 0, 0, 'a', 0, 1, 0xEE, 0, 0x05}));
    stream.raw(frame_of(9, ByteBuffer{1, 0x09, 200, 1}));
    const Replay replay = replay_of({.commands = stream});
    std::vector<std::vector<int>> commands;
    for (const ReplayCommand& command : replay.commands) {
        commands.push_back({command.frame, command.player_id, command.opcode});
        commands.back().insert(commands.back().end(), command.payload.begin(), command.payload.end());
    }
    const std::vector<std::vector<int>> expected{{5, 0, 0x1F, 7, 0},
                                                 {5, 1, 0x05},
                                                 {5, 0, 0x09, 1, 8, 8},
                                                 {5, 0, 0x63, 1, 9, 9, 9, 9},
                                                 {6, 0, 0x06, 0, 0, 0, 0, 'a', 0},
                                                 {6, 1, 0xEE, 0, 0x05},
                                                 {9, 1, 0x09, 200, 1}};
    EXPECT_EQ(commands, expected);
}

TEST(Replay, CorrectsAFrameCountThatCannotBeTrue) {
    // Frame 0x78 also makes the raw chunk begin like a zlib stream.
    const MapBytes commands = frame_of(0x78, ByteBuffer{0, 0x05});
    EXPECT_EQ(replay_of({.frames = 500, .commands = commands}).frames, 500);
    EXPECT_EQ(replay_of({.frames = 3, .commands = commands}).frames, 120);
    EXPECT_EQ(replay_of({.frames = 3'758'342'264, .commands = commands}).frames, 120);
    EXPECT_EQ(replay_of({.frames = 3'758'342'264}).frames, 0);
}

TEST(Replay, LetsCustomColoursOverrideTheHeaders) {
    MapBytes colors;
    for (const float channel : {1.0F, 0.2F, 0.0F, 1.0F, 7.0F, -1.0F, std::numeric_limits<float>::quiet_NaN(), 0.0F}) {
        colors.u32(std::bit_cast<std::uint32_t>(channel));
    }
    const Replay replay = replay_of({.version = ReplayVersion::v1_21, .custom_colors = colors.zeros_to(192)});
    EXPECT_EQ(replay.colors[0], 0xFFFF3300);
    EXPECT_EQ(replay.colors[1], 0xFFFF0000);
    EXPECT_EQ(replay.colors[2], 0xFF703014);
    EXPECT_FALSE(replay.colors[8]);
}

TEST(Replay, SaysWhereAndWhyAFileIsBad) {
    const auto refusal = [](Bytes bytes) { return refusal_of(parse_replay({"game.rep", bytes})); };
    ByteBuffer bytes = ReplayBuilder{}.bytes();
    const std::size_t after_header = 28 + load_u32(&bytes[24]);
    EXPECT_EQ(refusal({}), "game.rep: byte 0: the file ends before the replay signature");
    EXPECT_EQ(refusal(ByteBuffer(99)), "game.rep: byte 12: not a StarCraft replay: it has no reRS or seRS signature");
    EXPECT_EQ(refusal(Bytes(bytes).first(16)), "game.rep: byte 16: the file ends before the header");
    EXPECT_EQ(refusal(ReplayBuilder{.stated_map_size = 4'000'000'000}.bytes()),
              "game.rep: byte " + std::to_string(after_header + 16) +
                  ": the map unpacks to 4000000000 bytes, over the limit of 67108864");
    EXPECT_EQ(
        refusal(ReplayBuilder{.stated_map_size = 60'000'000}.bytes()),
        "game.rep: byte " + std::to_string(after_header + 36) + ": the map cannot have 1 chunks for 60000000 bytes");
    EXPECT_EQ(refusal(ReplayBuilder{.commands = {1, 0, 0, 0, 9, 0}}.bytes()),
              "game.rep: commands: byte 5: a frame needs 9 bytes, 1 left");
    EXPECT_EQ(refusal(ReplayBuilder{.commands = frame_of(0xFFFFFFFF, {})}.bytes()),
              "game.rep: commands: byte 0: frame 4294967295 is past the limit of 2000000000");
    bytes[16] ^= 1;
    EXPECT_EQ(refusal(bytes), "game.rep: byte 16: the checksum of the header does not match");
    bytes[29] = 9;
    EXPECT_EQ(refusal(bytes), "game.rep: byte 28: in the header, not a PKWARE stream");
}

} // namespace craterline::test
