#include <random>

#include <gmock/gmock.h>

#include "formats/byte_writer.hpp"
#include "io/input.hpp"
#include "io/recording/recorder.hpp"
#include "io/recording/recording_playback.hpp"
#include "support/places.hpp"
#include "support/property.hpp"
#include "support/results.hpp"
#include "support/worlds.hpp"

namespace craterline::test {
namespace {

using ::testing::HasSubstr;

// A game in which everything that a frame can hold comes, changes and goes.
class RandomGame {
public:
    RandomGame(unsigned seed, Size tiles) : dice_(seed), tiles_(tiles), game_(flat_terrain(tiles)) {}

    std::vector<Frame> frames(int count) {
        std::vector<Frame> all;
        World& world = game_.world();
        world.expect(next_report(below(50)));
        for (int i = 0; i < count; ++i) {
            world.play_next();
            world.expect(next_report(world.last_tick() + 1 + below(2) * below(30)));
            world.look_ahead();
            all.push_back(game_.frame());
        }
        return all;
    }

private:
    int below(int end) { return static_cast<int>(dice_() % end); }
    bool chance(int one_in) { return below(one_in) == 0; }
    float real(int most) {
        return static_cast<float>(chance(2) ? below(most * 4) / 4.0 : most * std::ldexp(dice_(), -32));
    }
    MapPosition place() { return {real(400) - 20, real(300)}; }
    PlayerId owner() { return std::array<PlayerId, 3>{0, 1, neutral}[below(3)]; }
    const UnitTraits* type() {
        return game_.type(std::array{"trooper", "gunship", "depot", "radar", "naïve"}[below(5)]);
    }
    template <class T>
    std::optional<T> maybe(T value) {
        return chance(2) ? std::optional(value) : std::nullopt;
    }

    UnitReport unit(UnitId id) {
        return {id,
                type(),
                place(),
                owner(),
                maybe(static_cast<Action>(below(5))),
                maybe(real(359)),
                maybe(real(359)),
                real(1),
                real(1),
                maybe(real(1)),
                maybe(chance(2)),
                chance(4),
                chance(4),
                chance(4),
                chance(4),
                maybe<std::int16_t>(below(200)),
                maybe<std::uint8_t>(below(256)),
                maybe<PlayerMask>(dice_()),
                maybe<PlayerMask>(dice_())};
    }

    TickReport next_report(Tick tick) {
        TickReport report{.tick = tick, .units = std::vector<UnitReport>()};
        const UnitId id = std::array<UnitId, 4>{INT64_MIN, INT64_MAX, below(20) - 5, below(20)}[below(4)];
        units_[id] = unit(id);
        if (const UnitId dead = below(40); units_.erase(dead) != 0 && chance(2)) { report.deaths.push_back(dead); }
        for (auto& [key, unit] : units_) {
            if (chance(3)) { unit.at = unit.at + MapPosition{real(4), real(4)}; }
            report.units->push_back(unit);
        }
        report.creep.push_back({{below(tiles_.width), below(tiles_.height)}, static_cast<std::uint32_t>(below(2))});
        if (chance(3)) { report.effects.push_back({type(), place(), maybe(place()), below(2) * below(90)}); }
        report.scars.push_back({static_cast<ScarKind>(below(2)), {below(90), below(90)}, 1 + below(30), below(360)});
        if (chance(9)) {
            report.shapes = std::vector<Shape>(
                below(3), {static_cast<ShapeKind>(below(4)), place(), place(), real(99),
                           std::string(below(3), '\0') + "é", opaque(dice_()), maybe<PlayerId>(below(32))});
        }
        if (chance(4)) {
            const RawImage image{
                below(999), below(99), {below(9) - 4, below(9) - 4}, static_cast<std::uint8_t>(below(20)), chance(2)};
            report.sprites =
                std::vector<RawSprite>(below(3), {maybe<UnitId>(below(20)), place(), owner(), 7, chance(2),
                                                  maybe<PlayerMask>(dice_()), std::vector(below(3), image)});
        }
        return report;
    }

    std::mt19937 dice_;
    Size tiles_;
    TestGame game_;
    std::map<UnitId, UnitReport> units_;
};

// A recording keeps what was worked out, and not which parts of it the simulation had spelled out.
Frame worked_out(Frame frame) {
    const auto strip = [](Unit& unit) {
        unit.report.action.reset();
        unit.report.heading = unit.report.turret_heading = std::nullopt;
        unit.report.seen_by = unit.report.detected_by = std::nullopt;
        unit.report.jump = false;
    };
    std::ranges::for_each(frame.units, strip);
    std::ranges::for_each(frame.dying, strip, &PastUnit::unit);
    std::ranges::for_each(frame.remembered, strip, &PastUnit::unit);
    return frame;
}

bool same(const Frame& a, const Frame& b) {
    const auto all_of = [](const Frame& f) {
        return std::tie(f.tick, f.units_tick, f.next_tick, f.units, f.dying, f.effects, f.sprites, f.shapes, f.creep,
                        f.visible, f.explored, f.creep_seen, f.scars_seen, f.remembered, f.ground.scars());
    };
    bool same_kinds = true;
    for_each_point(TileRect{0, 0, 8, 8},
                   [&](TilePoint t) { same_kinds = same_kinds && a.ground.kind(t) == b.ground.kind(t); });
    return same_kinds && all_of(a) == all_of(b);
}

ByteBuffer recording_of(const std::vector<Frame>& frames) {
    ByteBuffer bytes;
    Recorder recorder("test", frames.front().setting, [&](Bytes more) -> Result<void> {
        append_bytes(bytes, more);
        return {};
    });
    for (const Frame& frame : frames) { must(recorder.add(frame)); }
    must(recorder.finish());
    return bytes;
}

class Recording : public ::testing::Test {
protected:
    Result<std::unique_ptr<RecordingPlayback>> open(Bytes bytes, const Setting* shared = nullptr) const {
        return RecordingPlayback::open(must(os::RandomAccessFile::open(folder.write("game.crec", bytes))), shared);
    }

    ScratchFolder folder;
};

} // namespace

TEST_F(Recording, ReturnsTheFramesThatWentInWhetherPlayedOrSought) {
    check_property(
        [&](unsigned seed) {
            // On a large map, keyframes come every hundred frames or so.
            const bool is_long = seed % 4 == 0;
            const std::vector<Frame> frames =
                RandomGame(seed, is_long ? Size{256, 200} : Size{12, 10}).frames(is_long ? 200 : 90);
            const auto played = must(open(recording_of(frames), &frames.front().setting));
            RC_ASSERT((played->file().keyframes().size() > 1) == is_long);
            for (const Frame& frame : frames) {
                must(played->play_next());
                RC_ASSERT(same(played->frame(), worked_out(frame)));
            }
            RC_ASSERT(played->ended());
            for (std::mt19937 dice(seed); const int between : {0, 1, 0, 1, 0, 1}) {
                const Frame& frame = frames[dice() % frames.size()];
                must(played->play_to(between == 0 ? frame.tick : frame.next_tick - 0.5));
                RC_ASSERT(same(played->frame(), worked_out(frame)));
            }
        },
        10);
}

TEST_F(Recording, HoldsItsMapPlayersAndTypes) {
    Terrain terrain = flat_terrain({3, 2});
    terrain.mood = Mood::ice;
    terrain.cells[{5, 6}] = {TerrainKind::void_, TerrainKind::snow, TerrainDetail::wall, 2, false, true};
    terrain.tile_ids = TileGrid<std::uint16_t>({3, 2}, 65535);
    terrain.decorations = {{516, {95, 63}, blue}};
    TestGame game(terrain);
    const UnitTraits& odd = game.frame().setting.types->define(
        {"odd", "Ödd", {3, 900}, 77, 9, true, true, true, true, 55, ScarKind::blood});
    game.report(3, {game.unit(1, "odd", 1, {})});

    const auto played = must(open(recording_of({game.frame()})));
    must(played->play_to(0));
    EXPECT_EQ(*played->setting().terrain, terrain);
    EXPECT_EQ(played->setting().players, game.frame().setting.players);
    UnitTraits read = *played->frame().units.at(0).report.type;
    read.index = odd.index;
    EXPECT_EQ(read, odd);
}

TEST_F(Recording, CutAtAnyBytePlaysUpToItsLastWholeSecond) {
    const std::vector<Frame> frames = RandomGame(1, {12, 10}).frames(30);
    const ByteBuffer whole = recording_of(frames);
    Tick reached = -1;
    for (std::size_t size = 0; size < whole.size(); size += size + 40 < whole.size() ? 11 : 1) {
        const auto played = open(Bytes(whole).first(size), &frames.front().setting);
        if (!played) {
            EXPECT_THAT(refusal_of(played), HasSubstr("cut off"));
            continue;
        }
        EXPECT_FALSE((*played)->file().has_end());
        must((*played)->play_to_end());
        if (!(*played)->first_tick()) { continue; }
        const auto frame = std::ranges::find(frames, (*played)->frame().tick, &Frame::tick);
        ASSERT_TRUE(frame != frames.end() && same((*played)->frame(), worked_out(*frame))) << size;
        EXPECT_GE(frame->tick, reached);
        // The next block starts with the frame after the one reached, and spans less than 24 ticks.
        const auto next = std::ranges::upper_bound(frames, reached, {}, &Frame::tick);
        EXPECT_TRUE(next == frames.end() || frame->tick < next->tick + 24) << size;
        reached = frame->tick;
    }
    EXPECT_EQ(reached, frames.back().tick);
}

TEST_F(Recording, WithAnyByteChangedIsRefusedOrPlaysOnlyUpToIt) {
    const std::vector<Frame> frames = RandomGame(2, {12, 10}).frames(12);
    const ByteBuffer whole = recording_of(frames);
    for (std::size_t at = 0; at < whole.size(); at += 7) {
        ByteBuffer damaged = whole;
        damaged[at] ^= 0x10;
        const auto played = open(damaged);
        EXPECT_THAT(played ? refusal_of((*played)->play_to_end()) : refusal_of(played), HasSubstr("game.crec: byte "))
            << at;
    }
    ByteBuffer late = whole;
    late[late.size() - 40] ^= 1;
    const auto played = must(open(late, &frames.front().setting));
    must(played->play_to(frames[1].tick));
    EXPECT_TRUE(same(played->frame(), worked_out(frames[1])));
}

TEST_F(Recording, WithZerosForItsTailCountsAsCut) {
    ByteBuffer bytes = recording_of(RandomGame(2, {12, 10}).frames(30));
    std::fill(bytes.end() - 200, bytes.end(), 0);
    const auto played = must(open(bytes));
    must(played->play_to_end());
    EXPECT_TRUE(played->first_tick() && !played->file().has_end());
}

TEST_F(Recording, FromALaterReleaseIsRefusedWithBothVersions) {
    ByteBuffer bytes = recording_of(RandomGame(3, {12, 10}).frames(1));
    bytes[8] = 7;
    EXPECT_THAT(refusal_of(open(bytes)),
                HasSubstr("byte 8: this is a recording of version 7, and this release reads up to version 1"));
}

// Checksums stop accidents. This is what stops a file that was written wrongly.
TEST(FrameDecoder, RefusesOrSurvivesAnyChangedByte) {
    const std::vector<Frame> frames = RandomGame(4, {12, 10}).frames(12);
    ByteBuffer whole;
    recording::FrameEncoder encoder(frames.front().setting);
    for (const Frame& frame : frames) { encoder.append_change(frame, whole); }
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        ByteBuffer damaged = whole;
        damaged[at] ^= 1 << at % 8;
        Setting setting = frames.front().setting;
        setting.types = std::make_shared<UnitTypes>();
        recording::FrameDecoder decoder(setting);
        recording::Faults faults;
        Frame frame = Frame::before_game(setting);
        for (Bytes left = damaged; !left.empty() && !faults.first();) {
            const recording::Change change = recording::Change::take(left, faults);
            if (!faults.first()) { decoder.apply(change, faults); }
        }
        if (!faults.first()) { decoder.copy_to(frame, faults); }
        refused += faults.first() ? 1 : 0;
        EXPECT_TRUE(std::ranges::is_sorted(frame.units, {}, &Unit::id)) << at;
        static_cast<void>(seen_by(frame, 0, frame.tick)); // for the sanitizers to watch
    }
    EXPECT_GT(refused, std::ssize(whole) / 5);
}

// The file was made from the feed beside it, and neither may ever change. The values are those of the feed.
TEST(ReleasedRecording, OfVersion1StillHoldsEveryPartOfItsGame) {
    const Input input = must(open_input(source_folder() / "tests/released/1/game.crec", FileTree(),
                                        [](const Error& warning) { ADD_FAILURE() << warning.message(); }));
    Playback& game = *input.playback;
    const Frame& frame = game.frame();
    EXPECT_EQ(game.setting().tick_ms, 50);
    EXPECT_EQ(game.setting().players,
              (std::vector<Player>{
                  {0, "Zoë", opaque(0xFF0000)}, {3, "Blue", opaque(0x0000FF)}, {4, "Guest", opaque(0x00FF00), 8}}));
    const Terrain& terrain = *game.setting().terrain;
    EXPECT_EQ(terrain.tiles(), (Size{19, 4}));
    for (int x = 0; x < 19; ++x) {
        const Cell& cell = terrain.cells[{4 * x, 15}];
        EXPECT_EQ(
            terrain_names[static_cast<int>(cell.kind)],
            (std::array{"grass", "cement", "road", "sidewalk", "rocky", "dirt", "sand", "scrub", "mud", "snow", "ice",
                        "metal", "ramp", "shallow_water", "medium_water", "deep_water", "cliff", "lava", "void"}[x]));
        EXPECT_EQ(cell.level, x % 3);
    }

    must(game.play_to(10));
    ASSERT_EQ(frame.units.size(), 4);
    const Unit& tank = *frame.unit(-7);
    EXPECT_EQ(std::tuple(frame.tick, frame.next_tick), std::tuple(10, 40));
    EXPECT_EQ(std::tuple(tank.report.type->name, tank.report.type->label, tank.report.type->sight),
              std::tuple("tank", "Tank", 320));
    EXPECT_EQ(tank.now, (Stance{{40.5F, 48.123F}, 90, 45}));
    EXPECT_EQ(tank.next, (Stance{{100, 50}, 135, 135}));
    EXPECT_EQ(std::tuple(tank.action, tank.action_since, tank.report.health, tank.report.shields),
              std::tuple(Action::attack, 10, 0.75F, 0.5F));
    EXPECT_EQ(std::tuple(tank.sight(), tank.elevation(), tank.report.owner, tank.seen_by), std::tuple(64, 5, 0, 25U));
    const Unit& ghost = *frame.unit(9'000'000'000);
    EXPECT_TRUE(ghost.report.cloaked && ghost.report.burrowed && ghost.report.hallucination && ghost.flying());
    EXPECT_EQ(std::tuple(ghost.report.progress, ghost.detected_by), std::tuple(0.25F, 24U));
    EXPECT_EQ(frame.effects,
              (std::vector<Effect>{{frame.setting.types->find("missile"), {1, 2}, MapPosition{300, 4}, 35, 10}}));
    EXPECT_EQ(frame.sprites, (std::vector<RawSprite>{{-7, {41, 49}, 0, 6, true, 8U, {{239, 17, {-3, 4}, 10, true}}}}));
    EXPECT_EQ(frame.shapes, (std::vector<Shape>{{ShapeKind::line, {1, 2}, {3, 4}},
                                                {ShapeKind::box, {5, 6}, {7, 8}, 0, "", opaque(0x123456)},
                                                {ShapeKind::circle, {9, 10}, {}, 11.5F},
                                                {ShapeKind::text, {12, 13}, {}, 0, "ralliée", white, 3}}));
    EXPECT_EQ((std::tuple(frame.visible[{10, 1}], frame.creep[{10, 1}], frame.creep_seen[{10, 1}])),
              std::tuple(1U, 1, 1U));

    must(game.play_to_end());
    EXPECT_EQ(std::tuple(frame.tick, frame.units.size(), frame.shapes.size(), frame.effects.size()),
              std::tuple(70, 2, 0, 0));
    EXPECT_EQ(
        (std::tuple(frame.visible[{10, 1}], frame.explored[{10, 1}], frame.creep[{10, 1}], frame.creep_seen[{10, 1}])),
        std::tuple(0U, 1U, 0, 1U));
    ASSERT_EQ(frame.dying.size(), 2);
    EXPECT_EQ(std::tuple(frame.dying[0].unit.id(), frame.dying[0].tick), std::tuple(9'000'000'000, 40));
    ASSERT_EQ(frame.remembered.size(), 1);
    EXPECT_EQ(
        std::tuple(frame.remembered[0].unit.report.type->name, frame.remembered[0].tick, frame.remembered[0].known_to),
        std::tuple("depot", 10, 1U));
    const TileScars& scars = *frame.ground.scars()[{10, 1}];
    ASSERT_EQ(scars.size(), 4);
    EXPECT_EQ(*scars[0], (ScarRecord{{ScarKind::crater, {336, 48}, 8}, 10, 0, {{10, 1}}}));
    EXPECT_EQ(scars[1]->scar, (Scar{ScarKind::burn, {337, 48}, 7}));
    EXPECT_EQ(scars[2]->scar, (Scar{ScarKind::blood, {338, 48}, 6}));
    EXPECT_EQ(scars[3]->scar, (Scar{ScarKind::footprint, {339, 48}, 5, 270}));
    EXPECT_EQ((frame.scars_seen[0][{10, 1}]->size()), 2);
    EXPECT_EQ(frame.ground.kind(TilePoint{10, 1}), TerrainKind::rocky);
}

TEST(Timeline, FindsFightsInAGameOfAnyLength) {
    for (const Tick last : {10'000, 2'000'000'000}) {
        Timeline timeline;
        for (int i = 0; i < 1000; ++i) {
            timeline.extend(last / 1000 * i, last / 1000 * (i + 1) - 1, i / 10 == 30 || i == 700 ? 20 : 1);
        }
        const double near = last / 500.0;
        const Tick first = timeline.fight_from(0, true).value();
        const Tick second = timeline.fight_from(first, true).value();
        EXPECT_NEAR(first, 0.3 * last, near);
        EXPECT_NEAR(second, 0.7 * last, near);
        EXPECT_EQ(timeline.fight_from(second, true), std::nullopt);
        EXPECT_EQ(timeline.fight_from(second + 5, false), first);
        EXPECT_EQ(timeline.fighting(0, last / 4), 1);
    }
}

} // namespace craterline::test
