#include "io/recording/stored_mosaic.hpp"

#include <gmock/gmock.h>

namespace craterline {
namespace {

// Two tiles, with a piece that plays on the ground and in one of two figures.
Mosaic lively_mosaic() {
    Mosaic mosaic{.pieces = {Image({4, 6}, white), Image({4, 6}, black), Image({2, 2}, white)},
                  .stacks = {{{0, 1, 2}}},
                  .tiles = TileGrid<std::uint16_t>({2, 1})};
    mosaic.animations[0] = {{{0, 100}, {1, 350}}};
    mosaic.figures = {{{-2, -8, 2, 0}, {{2, -1, -8}, {0, -2, -6}}}, {{-1, -2, 1, 0}, {{2, -1, -2}}}};
    mosaic.uprights = {{1, {63, 2}}, {0, {2, 32}}};
    return mosaic;
}

std::shared_ptr<const Mosaic> stored_and_read(const Mosaic& mosaic) {
    return recording::mosaic_of(recording::store_mosaic(mosaic), mosaic.tiles.size());
}

TEST(RecordingOfAMosaic, ReturnsItsAnimationsAndUprights) {
    const std::shared_ptr<const Mosaic> read = stored_and_read(lively_mosaic());
    ASSERT_NE(read, nullptr);
    EXPECT_EQ(*read, lively_mosaic());
}

TEST(RecordingOfAMosaic, IsRefusedIfTheyAreDamagedOrPastALimit) {
    const std::map<std::string, std::function<void(Mosaic&)>> faults{
        {"no steps", [](Mosaic& m) { m.animations[0].steps.clear(); }},
        {"a step of no time", [](Mosaic& m) { m.animations[0].steps[1].until = 100; }},
        {"a step of no piece", [](Mosaic& m) { m.animations[0].steps[1].piece = 3; }},
        {"steps of two sizes", [](Mosaic& m) { m.animations[0].steps[1].piece = 2; }},
        {"a part of no piece", [](Mosaic& m) { m.figures[0].parts[0].piece = 3; }},
        {"a part outside its box", [](Mosaic& m) { m.figures[0].parts[0].x = 2; }},
        {"no parts", [](Mosaic& m) { m.figures[0].parts.clear(); }},
        {"no such figure", [](Mosaic& m) { m.uprights[0].figure = 2; }},
        {"off the map", [](Mosaic& m) { m.uprights[0].foot.x = 64; }},
        {"out of order", [](Mosaic& m) { std::ranges::reverse(m.uprights); }},
        {"too many", [](Mosaic& m) { m.uprights.resize(250'001, {0, {2, 32}}); }},
    };
    for (const auto& [name, damage] : faults) {
        Mosaic mosaic = lively_mosaic();
        damage(mosaic);
        EXPECT_EQ(stored_and_read(mosaic), nullptr) << name;
    }
}

} // namespace
} // namespace craterline
