#include <random>

#include <gmock/gmock.h>

#include "io/type_table.hpp"
#include "support/rendering.hpp"
#include "view/visuals/target_finder.hpp"

namespace craterline::test {
namespace {

constexpr Pixel cyan = opaque(0x00FFFF);

// Flyers, so that nothing is drawn higher than its place. A shot takes 24 ticks to come round, and flies 10 a tick.
class Weapons : public Rendering {
protected:
    Weapons() {
        write_square_model("gunship");
        write_square_model("pellet", green);
        write_square_model("ray", green);
        write_square_model("bang", yellow);
        write_square_model("shield_hit", cyan);
        arm("pellet");
        shooter.action = Action::attack;
        shooter.heading = 90;
    }
    void arm(const std::string& shot) const {
        folder.write("staging.toml",
                     "ray = { spacing = 8 }\ngunship = { shot = \"" + shot +
                         R"(", impact = "bang", death = "bang", wounds = "ray", range = 150, speed = 10 })");
    }
    ScreenRect area_at(double time, Pixel color, std::optional<PlayerId> viewer = {}) {
        return area_of(draw(game.seen(viewer, time)), color);
    }

    TestGame game;
    UnitReport shooter = game.unit(0, "gunship", 0, {40, 100});
    UnitReport enemy = game.unit(2, "gunship", 1, {160, 100});
};

using BuiltInArt = Rendering;

} // namespace

TEST_F(Weapons, FireAtTheEnemyInTheirLineAndHitIt) {
    game.report(0, {shooter, enemy, game.unit(3, "gunship", 1, {40, 160}), game.unit(4, "gunship", 0, {100, 70})});
    for (const double time : {5.0, 29.0}) {
        EXPECT_NEAR(area_at(time, green).left, 40 + 50 - 8, 2);
        EXPECT_NEAR(area_at(time, green).top, 100 - 8, 5);
        EXPECT_TRUE(area_at(time, yellow).empty());
    }
    bool hit = false;
    for (double time = 11; time < 14; time += 0.5) { hit = hit || area_at(time, yellow).overlaps({150, 90, 170, 110}); }
    EXPECT_TRUE(hit);
    EXPECT_TRUE(area_at(20, green).empty());
}

TEST_F(Weapons, FireAtTheTargetThatTheyAreGivenIfItIsSeen) {
    shooter.target = 3;
    UnitReport aside = game.unit(3, "gunship", 1, {40, 190});
    game.report(0, {shooter, enemy, aside});
    EXPECT_NEAR(area_at(5, green).left, 40 - 8, 6);
    EXPECT_NEAR(area_at(5, green).top, 100 + 50 - 8, 2);
    aside.seen_by = 0;
    game.report(0, {shooter, enemy, aside});
    EXPECT_EQ(area_at(5, green, 0), ScreenRect::at({82, 92}, {16, 16})) << "straight ahead";
    EXPECT_EQ(game.seen(0).unit(0)->target, std::nullopt);
}

TEST(TargetFinder, GuessesAsTryingEveryUnitWould) {
    std::mt19937 dice(1);
    const auto roll = [&](int sides) { return static_cast<float>(dice() % sides); };
    TestGame game;
    std::vector<UnitReport> units;
    for (int id = 0; id < 400; ++id) {
        UnitReport& unit = units.emplace_back(game.unit(id, std::array{"trooper", "gunship", "depot"}[id % 3], id % 2,
                                                        {roll(1700) - 80, roll(1200) - 80}));
        unit.heading = roll(360);
    }
    game.report(0, units);
    const Snapshot seen = game.seen();
    const TargetFinder finder(seen);
    const auto radius_of = [](const SeenUnit& unit) { return (unit.type->size.width + unit.type->size.height) / 4.0; };
    int found = 0;
    for (const SeenUnit& attacker : seen.units) {
        const MapPosition aim = way_of(attacker.stance.heading);
        const auto cost_of = [&](const SeenUnit* other) {
            if (other == nullptr || other->owner == attacker.owner || other->flying) { return 1e9; }
            const MapPosition way = other->stance.at - attacker.stance.at;
            const double distance = std::hypot(way.x, way.y);
            const double cosine = (way.x * aim.x + way.y * aim.y) / distance;
            const bool fits = distance <= 120 + radius_of(attacker) + radius_of(*other) &&
                              (cosine >= 0.75 || attacker.type->building);
            return fits ? distance * (1 + 30 * (1 - std::max(cosine, 0.75))) : 1e9;
        };
        double least = 1e9;
        for (const SeenUnit& other : seen.units) { least = std::min(least, cost_of(&other)); }
        const SeenUnit* const guess =
            finder.target_of(attacker, aim, {.range = 120, .targets = Targets::ground}, false);
        EXPECT_NEAR(cost_of(guess), least, 0.01) << attacker.id;
        found += guess ? 1 : 0;
    }
    EXPECT_GT(found, 200);
}

TEST_F(Weapons, DoNotFireAsOneOrAtWhatTheyCannotHit) {
    folder.write("staging.toml", R"(gunship = { shot = "pellet", range = 150, speed = 10, targets = "ground" })");
    shooter.id = 1;
    enemy.at.y += 50;
    game.report(0, {shooter, enemy});
    EXPECT_TRUE(area_at(1, green).empty());
    EXPECT_NEAR(area_at(12, green).top, 100 - 8, 1) << "straight ahead, and not at the flyer";
}

TEST_F(Weapons, FireAtTheirOwnPaceWhenTheyHaveOne) {
    folder.write("staging.toml", R"(gunship = { shot = "pellet", range = 150, speed = 10, every = 15 })");
    game.report(0, {shooter, enemy});
    for (const double time : {5.0, 20.0, 35.0}) { EXPECT_NEAR(area_at(time, green).left, 40 + 50 - 8, 2); }
}

TEST_F(Weapons, LightUpShields) {
    for (const float shields : {0.0F, 0.5F}) {
        enemy.shields = shields;
        game.report(0, {shooter, enemy});
        bool lit = false;
        for (double time = 11; time < 14; time += 0.5) {
            lit = lit || area_at(time, cyan) == ScreenRect{144, 84, 176, 116};
        }
        EXPECT_EQ(lit, shields > 0);
    }
}

TEST_F(Weapons, DoNotGiveAwayAnEnemyThatTheViewerCannotSee) {
    enemy.at.y = 140;
    enemy.seen_by = 0;
    game.report(0, {shooter, enemy});
    EXPECT_EQ(area_at(5, green, 0), ScreenRect::at({82, 92}, {16, 16}));
    EXPECT_GT(area_at(5, green).top, 100);
}

TEST_F(Weapons, ThatAreBeamsReachTheWholeWay) {
    arm("ray");
    game.report(0, {shooter, enemy});
    EXPECT_EQ(area_at(0, green).left, 40 - 8);
    EXPECT_NEAR(area_at(2, green).right, 160 + 8, 10);
}

TEST_F(Weapons, AreLeftToAFeedThatSendsItsOwn) {
    game.report({.units = std::vector{shooter, enemy}, .effects = {{game.type("ray"), {50, 100}, {{50, 200}}, 2}}});
    EXPECT_EQ(area_at(1, green), (ScreenRect{42, 92, 58, 208}));
    EXPECT_TRUE(area_at(5, green).empty());
}

TEST_F(Weapons, LeaveWoundsAndBlowUpTheDead) {
    enemy.health = 0.4F;
    game.report(0, {enemy});
    EXPECT_TRUE(area_at(0, green).overlaps({144, 84, 176, 116}));
    game.report({.tick = 1, .deaths = {2}});
    EXPECT_EQ(area_at(0, yellow), (ScreenRect{152, 92, 168, 108}));
}

TEST_F(BuiltInArt, DrawsEveryTypeAndTellsAllOfStarcraftsApart) {
    const auto types = must(load_unit_types(data()));
    const Setting setting{std::make_shared<Terrain>(flat_terrain({8, 8})), types, {{0, "Red", red}}};
    std::map<std::string, std::string> named_by_picture;
    for (std::size_t i = 0; i < types->size(); ++i) {
        const UnitTraits& type = (*types)[i];
        World world(setting);
        const auto picture_of = [&](UnitReport unit, double later) {
            unit.type = &type;
            unit.at = {128, 128};
            unit.owner = 0;
            world.advance({.units = std::vector{unit}});
            return draw(seen_by(world.frame(), {}, later));
        };
        const Image idle = picture_of({}, 9);
        picture_of({.action = Action::attack, .health = 0.1F}, 9);
        world.advance({.deaths = {0}});
        draw(seen_by(world.frame(), {}, 3));
        if (!type.name.starts_with("starcraft:")) { continue; }
        const std::string pixels(reinterpret_cast<const char*>(idle.pixels().data()), idle.pixels().size_bytes());
        const auto [twin, added] = named_by_picture.try_emplace(pixels, type.label);
        EXPECT_TRUE(added) << type.label << " looks like " << twin->second;
    }
    EXPECT_EQ(named_by_picture.size(), 228);
    EXPECT_THAT(warnings, ::testing::IsEmpty());
}

TEST_F(BuiltInArt, HasEveryClipForEachFaction) {
    ArtSet art(data(), warn());
    const auto require = [&](std::initializer_list<const char*> models, std::initializer_list<ClipName> clips) {
        for (const char* name : models) {
            for (const ClipName clip : clips) {
                EXPECT_TRUE(art.named(name).sprites->clip(clip)) << name << " " << clip_names[static_cast<int>(clip)];
            }
        }
    };
    using enum ClipName;
    require({"rigger", "trooper", "buggy", "tank", "gunship", "grubber", "skitter", "spitter", "gorehorn", "stinger",
             "mote", "warden", "strider", "seer", "glaive", "behemoth", "brute"},
            {idle, move, attack, death});
    require({"headquarters", "depot", "factory", "sentry", "nest", "bladder", "brooder", "thorn"},
            {construction, working, damaged, collapse});
    require({"sanctum", "obelisk", "portal", "prism"}, {working, damaged, collapse}); // these warp in
}

using Scrolling = Rendering;

TEST_F(Scrolling, PaintsAheadSoThatNoPictureUncoversAWholeRowOfTiles) {
    const TestGame game(flat_terrain({64, 64}));
    Camera camera = corner_view(1, {640, 640});
    for (int i = 0; i < 8; ++i) { draw(game.seen(), camera); }
    const std::size_t tile_bytes = 32 * 32 * sizeof(Pixel);
    for (int i = 0; i < 40; ++i) {
        const std::size_t before = renderer().cache().used();
        camera.scroll = camera.scroll + ScreenPoint{5, 3};
        const Image picture = draw(game.seen(), camera);
        EXPECT_LT(renderer().cache().used() - before, 12 * tile_bytes) << "of 21 in a row, at picture " << i;
        if (i == 39) {
            Renderer fresh(data(), {.threads = 1}, warn());
            EXPECT_TRUE(same_pixels(picture, draw_with(fresh, game.seen(), camera)));
        }
    }
}

} // namespace craterline::test
