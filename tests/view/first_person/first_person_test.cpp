#include "draw/instruction_sets.hpp"
#include "scenes/battle.hpp"
#include "support/property.hpp"
#include "support/rendering.hpp"

namespace craterline::test {
namespace {

constexpr Size window{400, 250};
constexpr float focal_length = 240; // 0.96 of the height
constexpr float lift = 30;

// From the middle of the test map's southern part, over flat ground.
constexpr Eye northwards{.at = {768, 900}, .lift = lift, .size = window};

float row_of(float height, float depth) { return 125 + (lift - height) * focal_length / depth; }
int between(int least, int end) { return *rc::gen::resize(100, rc::gen::inRange(least, end)); }

Image seen_from(Renderer& renderer, const Snapshot& seen, const Eye& eye) {
    Image picture(eye.size);
    must(renderer.draw(seen, eye, picture.view()));
    return picture;
}

double mean_difference(const Image& a, const Image& b, ScreenRect area) {
    double sum = 0;
    for_each_point(area, [&](ScreenPoint at) {
        sum += std::abs(static_cast<int>(green_of(a.at(at.x, at.y))) - static_cast<int>(green_of(b.at(at.x, at.y))));
    });
    return sum / static_cast<double>(area.size().area());
}

// A plateau across the map's north, whose cliff is the row of tiles at y = 640.
Terrain with_plateau() {
    TileGrid<TerrainKind> kinds({48, 32}, TerrainKind::dirt);
    TileGrid<std::uint8_t> levels({48, 32});
    for_each_point(TileRect{0, 0, 48, 21}, [&](TilePoint tile) {
        kinds[tile] = tile.y == 20 ? TerrainKind::cliff : TerrainKind::dirt;
        levels[tile] = 1;
    });
    return terrain_from_tiles(kinds, levels);
}

// At the same time, since the clouds move.
Snapshot without_units(Snapshot seen) {
    seen.units.clear();
    return seen;
}

class FirstPerson : public Rendering {
protected:
    // From eye level, 16 map pixels wide and tall, with its own colour for each way that it can face.
    void write_block(const std::string& name) const {
        std::vector<NewAnimFrame> frames;
        for (const Pixel color : {red, green, blue, yellow}) { frames.push_back(block({32, 0}, {64, 64}, color)); }
        for (const std::string& stem : {name, "low/" + name}) {
            write_image("art/" + stem + ".anim", frames);
            folder.write("art/" + stem + ".toml", "footprint = [16, 16]\n[clips.idle]\nlayers = [{ image = \"" + stem +
                                                      ".anim\", directions = 4 }]\n");
        }
    }
    // 40 map pixels square and 20 tall.
    void write_box(const std::string& name) const {
        folder.write(
            "models/" + name + ".toml",
            "footprint = [40, 40]\nparts = [{ box = [40, 40, 20], at = [0, 0, 10], bevel = 0, is = 'armor' }]");
    }
    // By the middle row and column of what is picked near the picture's middle.
    ScreenRect area_picked(const Snapshot& seen, const Eye& eye, UnitId unit) {
        const auto reach = [&](ScreenPoint way) {
            ScreenPoint at{200, eye.pitch < 0 ? 125 : round_to_int(row_of(10, 80))};
            while (renderer().sight(seen, eye, at).unit == unit) { at = at + way; }
            return at;
        };
        return {reach({-1, 0}).x + 1, reach({0, -1}).y + 1, reach({1, 0}).x, reach({0, 1}).y};
    }
    Image look(const Snapshot& seen, const Eye& eye = northwards) { return seen_from(renderer(), seen, eye); }
    ScreenRect area_of_unit(TestGame& game, const UnitReport& unit) {
        game.report(game.frame().tick + 1, {unit});
        Image with = look(game.seen());
        const Image without = look(without_units(game.seen()));
        // Smoothing tinges the pixels next to it.
        for_each_point(ScreenRect::of(window), [&](ScreenPoint at) {
            if (near_color(with.at(at.x, at.y), without.at(at.x, at.y), 20)) {
                with.at(at.x, at.y) = without.at(at.x, at.y);
            }
        });
        return differing_area(with, without);
    }
};

TEST_F(FirstPerson, DrawsTheSamePictureOnAnyNumberOfThreadsAndInstructionSet) {
    const scenes::Battle battle = must(scenes::Battle::create(built_in_data(), {320, 200}, Zoom()));
    const Eye eye{.at = battle.camera(0).centre(), .heading = 130, .pitch = -8, .size = {333, 201}};
    Renderer alone(built_in_data(), {.threads = 1}, warn());
    Renderer many(built_in_data(), {.threads = 5, .art_budget = 1}, warn());
    const Image expected = seen_from(alone, battle.snapshot(3), eye);
    // What an earlier picture left in the sheets must not show.
    seen_from(many, battle.snapshot(0), {.at = eye.at, .heading = 20, .size = {400, 300}});
    EXPECT_TRUE(same_pixels(seen_from(many, battle.snapshot(3), eye), expected));
    int sets = 0;
    with_each_instruction_set([&] {
        EXPECT_TRUE(same_pixels(seen_from(alone, battle.snapshot(3), eye), expected)) << "set " << sets;
        ++sets;
    });
    EXPECT_GE(sets, 2);
    EXPECT_EQ(warnings, std::vector<std::string>());
}

TEST_F(FirstPerson, StandsAUnitOnTheGroundAtTheSizeOfItsDistance) {
    write_block("trooper");
    TestGame game;
    for (const float depth : {80.0F, 240.0F}) {
        const ScreenRect area = area_of_unit(game, game.unit(1, "trooper", 0, {768 + 20, 900 - depth}));
        EXPECT_NEAR(area.left, 200 + 12 * focal_length / depth, 1.5);
        EXPECT_NEAR(area.right, 200 + 28 * focal_length / depth, 1.5);
        // Its edge is smoothed over a texel, which is up to two pixels.
        EXPECT_NEAR(area.top, row_of(16, depth), 2);
        EXPECT_NEAR(area.bottom, row_of(0, depth), 1.5);
    }
}

TEST_F(FirstPerson, AModelIsSolidWithItsNearSideLarger) {
    write_box("depot");
    TestGame game;
    game.report(1, {game.unit(1, "depot", 0, {768, 800})});
    // Its front is 80 away and its back 120, and the eye is above its top.
    const ScreenRect area = area_picked(game.seen(), northwards, 1);
    EXPECT_NEAR(area.left, 200 - 20 * focal_length / 80, 1.5);
    EXPECT_NEAR(area.right, 200 + 20 * focal_length / 80, 1.5);
    EXPECT_NEAR(area.top, row_of(20, 120), 1.5);
    EXPECT_NEAR(area.bottom, row_of(0, 80), 1.5);
}

TEST_F(FirstPerson, AModelTurnsByAnyAngle) {
    write_box("tank");
    TestGame game;
    for (const float heading : {7.0F, 31.0F}) {
        UnitReport tank = game.unit(static_cast<UnitId>(heading), "tank", 0, {768, 800});
        tank.heading = heading;
        game.report(game.frame().tick + 1, {tank});
        float rightmost = 0;
        for (const MapPosition corner : {MapPosition{20, 20}, {20, -20}, {-20, 20}, {-20, -20}}) {
            const MapPosition at = way_facing(heading, corner.x, corner.y);
            rightmost = std::max(rightmost, at.x * focal_length / (100 - at.y));
        }
        EXPECT_NEAR(area_picked(game.seen(), northwards, tank.id).right, 200 + rightmost, 1.5) << heading;
    }
}

TEST_F(FirstPerson, AModelCastsAShadowOnTheGround) {
    write_box("depot");
    TestGame game;
    const Eye down{.at = {768, 800}, .lift = 200, .pitch = -90, .size = window};
    const Image bare = look(game.seen(), down);
    game.report(1, {game.unit(1, "depot", 0, {768, 800})});
    const Image built = look(game.seen(), down);
    const ScreenRect box = area_picked(game.seen(), down, 1).grown(2);
    EXPECT_NEAR(box.width() - 4, 40 * focal_length / 180, 2);
    int darkened = 0;
    for_each_point(ScreenRect::of(window), [&](ScreenPoint at) {
        darkened += !box.contains(at) && 5 * green_of(built.at(at.x, at.y)) < 4 * green_of(bare.at(at.x, at.y)) ? 1 : 0;
    });
    // As long as half the box is tall, at least, and nowhere near all the ground.
    EXPECT_GT(darkened, 10 * 40);
    EXPECT_LT(darkened, 100 * 100);
}

TEST_F(FirstPerson, TheFieldOfViewIsFromSideToSideAndNorthIsUpStraightDown) {
    const TestGame game;
    for (const auto& [fov, reach] : {std::pair{90.0F, 100.0F}, {60.0F, 57.7F}}) {
        const Eye down{.at = {768, 800}, .lift = 100, .pitch = -90, .size = window, .fov = fov};
        const MapPosition corner = renderer().sight(game.seen(), down, {399, 0}).ground.value();
        EXPECT_NEAR(corner.x, 768 + reach, 1.5);
        EXPECT_NEAR(corner.y, 800 - reach * 250 / 400, 1.5);
    }
}

// Each box is turned by its own angle, and many are hidden.
TEST_F(FirstPerson, FindsTheNearestFaceAsRaysThroughEachPixelDo) {
    write_box("trooper");
    TestGame game;
    std::vector<UnitReport> units;
    for (int id = 0; id < 60; ++id) {
        units.push_back(game.unit(id, "trooper", 0, position_of({768 + (id * 67) % 331 - 165, 850 - id * 11})));
        units.back().heading = static_cast<float>(id * 37 % 360);
        units.back().z = static_cast<float>(id % 4 * 9);
    }
    game.report(0, units);
    std::vector<UnitId> ids(window.area());
    std::vector<float> depths(window.area());
    must(renderer().write_planes(game.seen(), northwards, {.id = ids.data(), .depth = depths.data()}));
    const float ground = lift - (249.5F - 125) * depths[249 * 400] / focal_length; // under the eye's patch
    int on_boxes = 0;
    int wrong = 0;
    for_each_point(ScreenRect::of(window), [&](ScreenPoint at) {
        const std::array ray{(at.x + 0.5 - 200) / focal_length, -1.0, (125 - at.y - 0.5) / focal_length};
        std::pair nearest(1e9, Planes::no_unit);
        for (const UnitReport& unit : units) {
            const MapPosition ahead = way_of(*unit.heading);
            const MapPosition from = northwards.at - unit.at;
            const std::array start{from.x * ahead.x + from.y * ahead.y, from.x * ahead.y - from.y * ahead.x,
                                   lift - ground - unit.z - 10};
            const std::array way{ray[0] * ahead.x + ray[1] * ahead.y, ray[0] * ahead.y - ray[1] * ahead.x, ray[2]};
            double in = 0;
            double out = 1e9;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double half = std::copysign(axis == 2 ? 10 : 20, way[axis]);
                in = std::max(in, (-half - start[axis]) / way[axis]);
                out = std::min(out, (half - start[axis]) / way[axis]);
            }
            if (in < out) { nearest = std::min(nearest, {in, unit.id}); }
        }
        const std::size_t place = at.y * window.width + at.x;
        on_boxes += nearest.second != Planes::no_unit ? 1 : 0;
        wrong +=
            ids[place] != nearest.second || (nearest.first < 1e9 && std::abs(depths[place] / nearest.first - 1) > 0.02)
                ? 1
                : 0;
    });
    EXPECT_GT(on_boxes, 20'000);
    EXPECT_LT(wrong, on_boxes / 50);
}

TEST_F(FirstPerson, ARidersWeaponShowsUnderTheCrosshair) {
    for (const char* type : {"trooper", "tank", "skitter", "gunship", "warden", "champion", "ravager", "paragon"}) {
        TestGame game;
        game.report(0, {game.unit(1, type, 0, {768, 500})});
        Eye eye = Eye::of(game.seen().units[0], window);
        const Image bare = look(game.seen(), eye);
        eye.shows_weapon = true;
        const ScreenRect weapon = differing_area(look(game.seen(), eye), bare);
        EXPECT_GT(weapon.top, 135) << type;
        EXPECT_LT(weapon.top, 190) << type;
        EXPECT_EQ(weapon.bottom, window.height) << type;
    }
}

TEST_F(FirstPerson, TheRiddenUnitShowsOnlyFromBehind) {
    write_box("tank");
    TestGame game;
    game.report(1, {game.unit(1, "tank", 0, northwards.at)});
    Eye eye{.at = northwards.at, .lift = 10, .size = window, .inside = 1};
    EXPECT_EQ(look(game.seen(), eye).at(200, 100), look(without_units(game.seen()), eye).at(200, 100));
    eye.behind = 100;
    EXPECT_NE(look(game.seen(), eye).at(200, 170), look(without_units(game.seen()), eye).at(200, 170));
}

TEST_F(FirstPerson, PutsAHealthBarJustAboveTheArt) {
    write_block("trooper");
    TestGame game;
    UnitReport wounded = game.unit(1, "trooper", 0, {768, 800});
    wounded.health = 0.7F;
    const int top = area_of_unit(game, wounded).top;
    EXPECT_LT(top, row_of(16 + 3, 100));
    EXPECT_GT(top, row_of(16 + 8, 100));
}

TEST_F(FirstPerson, TurnsAUnitByItsHeadingFromTheViewer) {
    write_block("trooper");
    TestGame game;
    UnitReport eastwards = game.unit(1, "trooper", 0, {768, 500});
    eastwards.heading = 90;
    game.report(1, {eastwards});
    // Seen from the south it faces right, and from the west away.
    for (const auto& [heading, color] : {std::pair{0.0F, green}, {90.0F, red}, {180.0F, yellow}, {270.0F, blue}}) {
        const Image picture =
            look(game.seen(),
                 {.at = eastwards.at - way_of(heading) * 100, .lift = lift, .heading = heading, .size = window});
        EXPECT_TRUE(near_color(picture.at(200, round_to_int(row_of(8, 100))), color, 2)) << heading;
    }
}

TEST_F(FirstPerson, ArtThatIsLaidOverAModelStandsInItsOwnFrames) {
    write_square_model("trooper", yellow);
    TestGame game;
    game.report(1, {game.unit(1, "trooper", 0, {768, 800})});
    EXPECT_TRUE(near_color(look(game.seen()).at(200, round_to_int(row_of(8, 100))), yellow, 2));
}

TEST_F(FirstPerson, ACliffHidesWhatIsBehindItsEdgeButNotAFlyer) {
    write_block("trooper");
    write_block("gunship");
    TestGame game(with_plateau());
    // The plateau is 36 high, so from 30 its edge, 250 away, covers 30 + 6 * 800 / 250 = 49 of what is 800 away.
    const ScreenRect trooper = area_of_unit(game, game.unit(1, "trooper", 0, {768, 100}));
    EXPECT_LE(trooper.height(), 2);
    const ScreenRect gunship = area_of_unit(game, game.unit(2, "gunship", 0, {768, 100}));
    EXPECT_NEAR(gunship.bottom, row_of(36 + 64, 800), 1.5);
    EXPECT_GE(gunship.height(), 4);
}

TEST_F(FirstPerson, PicksTheNearestUnitAndTheGroundUnderAPoint) {
    write_block("trooper");
    TestGame game;
    game.report(1, {game.unit(1, "trooper", 0, {768, 800}), game.unit(2, "trooper", 1, {768, 770})});
    const auto at_row = [&](float row) { return renderer().sight(game.seen(), northwards, {200, round_to_int(row)}); };
    EXPECT_EQ(at_row(row_of(14, 100)).unit, 1);
    EXPECT_EQ(at_row(row_of(14, 130)).unit, 2);
    EXPECT_EQ(at_row(row_of(0, 70)).unit, std::nullopt);
    EXPECT_NEAR(at_row(row_of(0, 70)).ground.value().y, 830, 1);
    EXPECT_EQ(at_row(100).ground, std::nullopt);
    EXPECT_EQ(renderer().units_in(game.seen(), northwards, ScreenRect::of(window)), (std::vector<UnitId>{1, 2}));
}

TEST_F(FirstPerson, ACraterIsSunkAndMarked) {
    TestGame game;
    const ScreenPoint middle{200, round_to_int(row_of(0, 100))};
    const Image before = look(game.seen());
    game.report({.tick = 1, .scars = {{ScarKind::crater, {768, 800}, 30}}});
    // The ray goes on into the bowl, and meets its far side.
    const float reached = renderer().sight(game.seen(), northwards, middle).ground.value().y;
    EXPECT_LT(reached, 800 - 10);
    EXPECT_GT(reached, 800 - 30);
    EXPECT_GT(mean_difference(look(game.seen()), before, ScreenRect::at(middle, {}).grown(10)), 8);
}

TEST_F(FirstPerson, FarGroundHoldsStillAsTheEyeCreepsOn) {
    const TestGame game;
    Eye moved = northwards;
    moved.at.y -= 0.5F;
    const ScreenRect far{0, round_to_int(row_of(0, 700)), window.width, round_to_int(row_of(0, 250))};
    const ScreenRect near{0, 230, window.width, 250};
    const Image first = look(game.seen());
    const Image second = look(game.seen(), moved);
    EXPECT_LT(mean_difference(first, second, far), 0.6);
    EXPECT_GT(mean_difference(first, second, near), 1.2);
}

TEST_F(FirstPerson, AnyEyeAndAnySizeGiveAnOpaquePicture) {
    TestGame game(with_plateau());
    game.report(1, {game.unit(1, "depot", 0, {20, 20}), game.unit(2, "unheard_of", 1, {700, 660})});
    check_property(
        [&] {
            const auto within = [](int least, int end) { return static_cast<float>(between(least, end)); };
            const Eye eye{.at = {within(-200, 1800), within(-200, 1200)},
                          .lift = within(0, 300),
                          .heading = within(-720, 720),
                          .pitch = within(-90, 90),
                          .size = {between(1, 140), between(1, 90)}};
            const Image picture = look(game.seen(), eye);
            RC_ASSERT(std::ranges::all_of(picture.pixels(), [](Pixel pixel) { return alpha_of(pixel) == 255; }));
        },
        40);
}

TEST_F(FirstPerson, AgreesWithTheViewFromAboveAndTheMinimapOnWhatIsVisible) {
    std::array<int, 2> outcomes{};
    const TestGame empty(flat_terrain({24, 24}));
    check_property(
        [&] {
            TestGame game = empty;
            const UnitReport watcher = game.unit(1, between(0, 2) == 0 ? "trooper" : "radar", 0, on_tile(12, 20));
            UnitReport other = game.unit(2, std::array{"trooper", "gunship", "depot"}[between(0, 3)], 1,
                                         on_tile(between(9, 16), between(10, 18)));
            other.cloaked = between(0, 4) == 0;
            game.report(1, {watcher, other});
            const Snapshot with = game.seen(0, 0);
            Snapshot without = with;
            std::erase_if(without.units, [](const SeenUnit& unit) { return unit.id == 2; });

            const Camera camera = Camera::centred_on(other.at, Zoom(), {160, 160});
            const Eye eye{.at = watcher.at,
                          .heading = heading_towards(watcher.at, other.at),
                          .pitch = 8,
                          .size = {200, 160},
                          .inside = 1};
            const bool from_above = draw(with, camera) != draw(without, camera);
            RC_ASSERT((look(with, eye) != look(without, eye)) == from_above);
            // What is not detected is a shimmer in both views: it cannot be picked, and is not on the minimap.
            const bool is_plain = minimap(with, {96, 96}) != minimap(without, {96, 96});
            RC_ASSERT(is_plain == !renderer().units_in(with, eye, ScreenRect::of(eye.size)).empty());
            RC_ASSERT(is_plain == (from_above && with.unit(2) != nullptr));
            // As far as the watcher sees, give or take the other's own size.
            const float beyond = length_of(other.at - watcher.at) - static_cast<float>(watcher.type->sight);
            RC_ASSERT((std::abs(beyond) < 96 || from_above == (beyond < 0)));
            ++outcomes[from_above ? 1 : 0];
        },
        40);
    EXPECT_GT(std::ranges::min(outcomes), 4);
}

} // namespace
} // namespace craterline::test
