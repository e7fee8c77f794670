#include "io/replay/orders.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "io/input.hpp"
#include "support/places.hpp"
#include "support/replay_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr int barracks = 111, depot = 109, creep_colony = 143, sunken_colony = 146;

class Ordering : public ::testing::Test {
protected:
    void add(int frame, const MapBytes& command) { stream_.u32(frame).u8(command.size() + 1).u8(0).raw(command); }
    void select_unit(int frame, int tag) { add(frame, MapBytes().u8(0x09).u8(1).u16(tag)); }
    void build(int frame, int order, TilePoint tile, int type) {
        add(frame, MapBytes().u8(0x0C).u8(order).u16(tile.x).u16(tile.y).u16(type));
    }
    File file() const {
        return ReplayBuilder{.map = ChkBuilder({32, 32}).bytes(), .frames = 9000, .commands = stream_}.file();
    }
    std::vector<std::pair<int, int>> steps() const {
        std::vector<std::pair<int, int>> found;
        for (const replays::Order& order : replays::orders_of(must(parse_replay(file())))) {
            if (order.is_a_step()) { found.emplace_back(order.frame, order.id); }
        }
        return found;
    }
    std::vector<std::string> blueprints_at(Tick tick) const {
        const Input input = must(open_input(InputFile::of(file()), built_in_data(), no_warning, InputKind::orders));
        must(input.playback->play_to(tick));
        std::vector<std::string> found;
        for (const Unit& unit : input.playback->frame().units) {
            found.push_back(fmt::format("{} {},{}{}", unit.report.type->label, unit.now.at.x, unit.now.at.y,
                                        unit.flying() ? " lifted" : ""));
        }
        return found;
    }

private:
    MapBytes stream_;
};

} // namespace

TEST_F(Ordering, ABuildIsDroppedByOneThatOverlapsItsFootprintWithin720Frames) {
    build(100, 30, {4, 4}, barracks);
    build(820, 30, {7, 6}, depot); // on its last tile, which its smaller collision box does not reach
    build(1541, 30, {7, 6}, depot);
    build(1542, 30, {10, 6}, depot);
    build(1600, 71, {10, 6}, barracks);
    for (const int frame : {2000, 2010, 2729, 3500}) { add(frame, MapBytes().u8(0x32).u8(7)); }
    EXPECT_THAT(steps(), ElementsAre(std::pair(820, depot), std::pair(1541, depot), std::pair(1542, depot),
                                     std::pair(2729, 7), std::pair(3500, 7)));
}

TEST_F(Ordering, ABuildingLiftsOffAndLandsAsItself) {
    build(100, 30, {4, 4}, barracks);
    select_unit(1990, 77);
    add(2000, MapBytes().u8(0x2F).u16(192).u16(176));
    build(2500, 71, {20, 4}, barracks);
    build(2600, 71, {21, 4}, barracks);
    EXPECT_THAT(blueprints_at(99), IsEmpty());
    EXPECT_THAT(blueprints_at(1999), ElementsAre("Terran Barracks 192,176"));
    EXPECT_THAT(blueprints_at(2010), ElementsAre("Terran Barracks 192,176 lifted"));
    EXPECT_THAT(blueprints_at(9000), ElementsAre("Terran Barracks 736,176"));
}

TEST_F(Ordering, AZergBuildingMorphsAndIsCancelledByItsDronesTag) {
    for (const int tag : {1, 2, 3}) {
        select_unit(100 * tag, tag);
        add(100 * tag, MapBytes().u8(0x13).u8(0).u8(tag));
        build(100 * tag, 25, {4 * tag, 0}, creep_colony);
    }
    add(310, MapBytes().u8(0x18));
    add(1000, MapBytes().u8(0x13).u8(1).u8(1));
    for (const int frame : {1000, 1005}) { add(frame, MapBytes().u8(0x35).u16(sunken_colony)); }
    EXPECT_THAT(blueprints_at(2000), ElementsAre("Zerg Sunken Colony 160,32", "Zerg Creep Colony 288,32"));
    EXPECT_EQ(steps().size(), 4);
}

} // namespace craterline::test
