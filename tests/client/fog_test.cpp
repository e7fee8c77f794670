#include <random>

#include "film/film_camera.hpp"
#include "game/audio/game_sounds.hpp"
#include "game/new_game.hpp"
#include "io/live_game.hpp"
#include "io/recording/clip.hpp"
#include "io/recording/live_recorder.hpp"
#include "io/review/survey.hpp"
#include "io/review/trail.hpp"
#include "io/rewindable.hpp"
#include "io/type_table.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/property.hpp"
#include "support/results.hpp"
#include "support/worlds.hpp"
#include "view/action_finder.hpp"
#include "view/renderer.hpp"

namespace craterline::test {
namespace {

constexpr Size map_tiles{48, 16};
constexpr int first_hidden_tile = 30; // player 0 keeps so far west that nothing from here on is ever in sight
constexpr Tick last_tick = 200;

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(int end) { return static_cast<int>(engine_() % end); }
    bool chance(int one_in) { return below(one_in) == 0; }
    MapPosition near() { return position_of({40 + below(400), 40 + below(400)}); }
    MapPosition far() { return position_of({(first_hidden_tile + 6) * tile_side + below(300), 40 + below(400)}); }

private:
    std::mt19937 engine_;
};

// A game of which `open` decides all that player 0 may see, and `secret` all the rest.
class Script {
public:
    Script(const Setting& setting, unsigned open, unsigned secret)
        : types_(*setting.types), open_(open), secret_(secret), gives_seen_by_(open % 3 == 0), skips_(open % 2 == 0) {
        for (Tick tick = 0; tick < last_tick;) {
            add_line_with_units(tick);
            const Tick next = std::min(tick + 1 + (skips_ ? open_.below(30) : 0), last_tick);
            while (++tick < next) {
                if (secret_.chance(6)) { add_secret_events(lines.emplace_back(TickReport{tick})); }
            }
        }
        add_line_with_units(last_tick);
    }

    std::vector<TickReport> lines;

private:
    UnitReport any_unit(Dice& dice, UnitId id, PlayerId owner, MapPosition at) const {
        constexpr std::array names{"trooper", "tank", "gunship", "bunker", "brute"};
        UnitReport unit{
            .id = id, .type = &types_.named(names[dice.chance(9) ? dice.below(5) : id % 5]), .at = at, .owner = owner};
        if (dice.chance(2)) { unit.action = static_cast<Action>(dice.below(3)); }
        if (dice.chance(3)) { unit.heading = dice.below(360); }
        if (dice.chance(4)) { unit.turret_heading = dice.below(360); }
        unit.health = dice.chance(3) ? 0.3F : 1;
        unit.cloaked = dice.chance(4);
        unit.jump = dice.chance(9);
        if (dice.chance(4)) { unit.z = dice.below(40); }
        if (dice.chance(9)) { unit.scale = 1.5F; }
        if (dice.chance(9)) { unit.tint = opaque(0x80FF80); }
        if (dice.chance(6)) { unit.clip = types_.clip_named("idle"); }
        return unit;
    }

    // Footprints that cross the open part are there to be found, so such a unit leaps between the parts.
    bool leaves_tracks(const UnitReport& unit) const { return unit.type->weight > 0 && !gives_seen_by_; }

    UnitReport secret_unit(UnitId id) {
        const bool is_near = gives_seen_by_ && secret_.chance(2);
        UnitReport unit = any_unit(secret_, id, 1 + secret_.below(2), is_near ? secret_.near() : secret_.far());
        unit.burrowed = secret_.chance(4);
        unit.jump = unit.jump || leaves_tracks(unit);
        if (gives_seen_by_) { unit.seen_by = mask_of(1) | mask_of(2); }
        return unit;
    }

    void add_secret_events(TickReport& line) {
        line.effects.push_back({&types_.named("explosion_small"), secret_.far()});
        line.scars.push_back({ScarKind::crater, pixel_at(secret_.far()), 20});
        line.creep.push_back({tile_at(secret_.far()), 1});
        if (!hidden_.empty() && secret_.chance(2)) { line.deaths.push_back(hidden_[secret_.below(hidden_.size())]); }
    }

    void add_open_unit(TickReport& line, UnitId id, PlayerId owner) {
        const bool was_open = places_.contains(id);
        if (!was_open || open_.chance(2)) { places_[id] = open_.near(); }
        UnitReport& unit = line.units->emplace_back(any_unit(open_, id, owner, places_[id]));
        unit.sight = 160;
        if (!was_open && owner != 0) { unit.jump = secret_.chance(2) || leaves_tracks(unit); }
        if (gives_seen_by_) { unit.seen_by = mask_of(0); }
        Dice& knower = owner == 0 ? open_ : secret_;
        unit.energy = knower.chance(2) ? 0.25F : 1;
        line.notes.push_back({id, "plan", std::to_string(knower.below(9))});
        line.stats.push_back({owner, "gold", static_cast<double>(knower.below(99))});
        if (open_.chance(9)) { line.effects.push_back({&types_.named("shell"), unit.at, open_.near(), 5}); }
        const bool is_as_it_was = std::exchange(last_types_[id], unit.type) == unit.type && was_open;
        if (id != 0 && is_as_it_was && open_.chance(20)) {
            line.deaths.push_back(id);
            places_.erase(id);
        }
    }

    void add_line_with_units(Tick tick) {
        TickReport& line = lines.emplace_back(TickReport{tick, std::vector<UnitReport>()});
        hidden_.clear();
        for (UnitId id = 0; id < 12; ++id) {
            if (id < 2 || places_.contains(id) != open_.chance(5)) {
                add_open_unit(line, id, id < 2 ? 0 : 1);
                continue;
            }
            places_.erase(id);
            if (secret_.chance(4)) { continue; }
            const UnitReport& unit = line.units->emplace_back(secret_unit(id));
            if (tile_at(unit.at).x >= first_hidden_tile) {
                line.effects.push_back({&types_.named("shell"), unit.at, secret_.far(), 5});
            }
            line.notes.push_back({id, "", "a label"});
            hidden_.push_back(id);
        }
        // Under the player's feet, with no detector to find it.
        UnitReport& lurker = line.units->emplace_back(any_unit(secret_, 21, 1, secret_.near()));
        lurker.burrowed = true;
        if (secret_.chance(9)) { line.deaths.push_back(lurker.id); }
        // What was something else, or somewhere else, a moment ago may be seen to die as that.
        const std::vector<UnitId> listed = hidden_;
        std::erase_if(hidden_, [&](UnitId id) { return std::ranges::count(were_hidden_, id) == 0; });
        add_secret_events(line);
        were_hidden_ = hidden_ = listed;
    }

    UnitTypes& types_;
    Dice open_, secret_;
    bool gives_seen_by_, skips_;
    std::map<UnitId, MapPosition> places_; // of the units that are in the open part
    std::map<UnitId, const UnitTraits*> last_types_;
    std::vector<UnitId> hidden_, were_hidden_;
};

class Lines final : public TickSource {
public:
    explicit Lines(std::vector<TickReport> lines) : lines_(std::move(lines)) {}

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        return ended() ? std::nullopt : std::optional(lines_[next_++]);
    }
    bool ended() const override { return next_ == lines_.size(); }

private:
    std::vector<TickReport> lines_;
    std::size_t next_ = 0;
};

class Fog : public ::testing::Test {
protected:
    // With hills in the hidden part if `secret` is odd.
    Setting setting_for(unsigned secret) const {
        TileGrid<std::uint8_t> levels(map_tiles);
        for_each_point(TileRect{first_hidden_tile, 3, 40, 12}, [&](TilePoint tile) { levels[tile] = secret % 2 * 2; });
        return {
            std::make_shared<Terrain>(terrain_from_tiles(TileGrid<TerrainKind>(map_tiles, TerrainKind::mud), levels)),
            types,
            {{0, "Red", red}, {1, "Blue", blue}, {2, "Green", green}}};
    }

    std::unique_ptr<Playback> game(unsigned open, unsigned secret) const {
        const Setting& setting = settings[secret % 2];
        Input input{.playback = std::make_unique<LiveGame>(
                        setting, std::make_unique<Lines>(Script(setting, open, secret).lines))};
        must(make_rewindable(input, false));
        return std::move(input.playback);
    }

    static Snapshot seen_at(Playback& game, double time, std::optional<PlayerId> player = 0) {
        must(game.play_to(time));
        return seen_by(game.frame(), player, time);
    }

    // Every view of it side by side, and what is picked in them.
    static std::pair<Image, std::vector<std::optional<UnitId>>> views_of(const Snapshot& seen, Renderer& renderer) {
        Image picture({720, 160});
        const Camera camera = camera_on_action(seen, *Zoom::from_factor(0.5), {240, 160});
        Eye eye = Eye::of(*seen.unit(0), camera.size);
        eye.heading = 90;
        must(renderer.draw(seen, camera, picture.view().part(ScreenRect{0, 0, 240, 160})));
        must(renderer.draw(seen, eye, picture.view().part(ScreenRect{240, 0, 480, 160})));
        must(renderer.draw_minimap(seen, camera, picture.view().part(ScreenRect{480, 0, 720, 80})));
        std::vector<std::optional<UnitId>> picks;
        for (int x = 10; x < 240; x += 20) {
            picks.push_back(renderer.pick(seen, camera, {x, 80}));
            picks.push_back(renderer.sight(seen, eye, {x, 80}).unit);
        }
        return {std::move(picture), picks};
    }

    std::shared_ptr<UnitTypes> types = must(load_unit_types(built_in_data()));
    std::array<Setting, 2> settings{setting_for(0), setting_for(1)};
};

} // namespace

TEST_F(Fog, HidesAllThatAPlayerCannotSeeFromEveryViewAtEveryTime) {
    std::array<Renderer, 2> renderers{
        {{built_in_data(), {.threads = 1}, no_warning}, {built_in_data(), {.threads = 1}, no_warning}}};
    check_property(
        [&](std::uint16_t seed) {
            const std::array games{game(seed, 2 * seed), game(seed, 2 * seed + 1)};
            bool differ_in_secret = false;
            for (int halves = 0; halves <= 2 * last_tick + 40; ++halves) {
                const double time = halves / 2.0;
                const Snapshot a = seen_at(*games[0], time);
                const Snapshot b = seen_at(*games[1], time);
                ASSERT_TRUE(a.units == b.units) << "seed " << seed << " at " << time;
                ASSERT_TRUE(std::tie(a.effects, a.sight, a.creep) == std::tie(b.effects, b.sight, b.creep));
                differ_in_secret =
                    differ_in_secret || seen_at(*games[0], time, 1).units != seen_at(*games[1], time, 1).units;
                if (halves % 145 != 144) { continue; }
                const auto [picture, picks] = views_of(a, renderers[0]);
                const auto [other_picture, other_picks] = views_of(b, renderers[1]);
                ASSERT_TRUE(same_pixels(picture, other_picture)) << "seed " << seed << " at " << time;
                ASSERT_EQ(picks, other_picks);
            }
            EXPECT_TRUE(differ_in_secret);
        },
        30);
}

TEST_F(Fog, HidesItFromTheTimelineTheGraphsTheTrailsAndFromTheCameraOfAWholeGame) {
    check_property(
        [&](std::uint16_t seed) {
            const auto survey = [&](unsigned secret) {
                const auto played = game(seed, secret);
                must(played->play_to(0));
                const Camera camera = must(camera_on_whole_game(*played, {0, Zoom(), {300, 200}}));
                must(played->play_to_end());
                Survey fights(*played->recording(), 0);
                fights.go_on(last_tick);
                std::vector<int> marks;
                marks.reserve(last_tick);
                for (Tick tick = 0; tick < last_tick; ++tick) {
                    marks.push_back(fights.timeline().fighting(tick, tick));
                }
                EXPECT_GT(fights.timeline().most_fighting(), 0);
                Snapshot with_trails = seen_by(played->frame(), 0, last_tick);
                for (UnitId id = 0; id < 22; ++id) { Trail(*played->recording(), id, 0).show_in(with_trails); }
                EXPECT_FALSE(with_trails.shapes.empty());
                return std::tuple(camera, marks, fights.chronicle().fights(), fights.chronicle().series(),
                                  with_trails.shapes);
            };
            EXPECT_TRUE(survey(2 * seed) == survey(2 * seed + 1)) << seed;
        },
        12);
}

TEST_F(Fog, LeavesNoByteOfItInAPlayersOwnRecording) {
    check_property(
        [&](std::uint16_t seed) {
            const auto clip = [&](unsigned secret, std::optional<PlayerId> player) {
                return must(clip_in_memory("game", *game(seed, secret), 0, limits::last_tick, player));
            };
            EXPECT_TRUE(clip(2 * seed, 0) == clip(2 * seed + 1, 0)) << seed;
            EXPECT_FALSE(clip(2 * seed, 1) == clip(2 * seed + 1, 1)) << seed;
        },
        16);
}

TEST_F(Fog, APlayersOwnRecordingShowsThemWhatTheWholeOneDoes) {
    check_property(
        [&](std::uint16_t seed) {
            const PlayerId player = seed % 2;
            const auto whole = game(seed / 2, 0);
            const File file = File::holding("own", must(clip_in_memory("own", *whole, 0, limits::last_tick, player)));
            const auto own =
                must(RecordingPlayback::open(std::make_shared<os::RandomAccessFile>(file), settings.data()));
            for (int halves = 0; halves <= 2 * last_tick + 300; ++halves) {
                const Snapshot a = seen_at(*whole, halves / 2.0, player);
                const Snapshot b = seen_at(*own, halves / 2.0, player);
                ASSERT_TRUE(a.units == b.units) << "seed " << seed << " at " << a.time;
                ASSERT_TRUE(std::tie(a.sight, a.creep, a.notes) == std::tie(b.sight, b.creep, b.notes));
                for_each_point(a.sight.bounds(), [&](TilePoint tile) {
                    const auto scar = [](const auto& record) { return record->scar; };
                    ASSERT_TRUE(
                        std::ranges::equal(records_of(a.scars[tile]), records_of(b.scars[tile]), {}, scar, scar));
                });
            }
        },
        16);
}

TEST_F(Fog, LetsNoSoundOutOfWhatIsNotInSight) {
    const auto match = must(new_game({}, built_in_data()));
    const Snapshot seen = seen_by(match->frame(), 0, 0);
    for_each_point(seen.sight.bounds(), [&](TilePoint tile) {
        const Camera camera = Camera::centred_on(on_tile(tile.x, tile.y), Zoom(), {800, 600});
        for (const auto kind : {sim::Event::Kind::blast, sim::Event::Kind::death, sim::Event::Kind::stomp}) {
            const sim::Event event{.kind = kind, .at = sim::spot_of(pixel_at(camera.centre()))};
            ASSERT_EQ(sound_of(event, match->game(), 0, camera).has_value(), seen.sight[tile] == TileSight::visible);
        }
    });
}

TEST_F(Fog, ARecordingShowsEachViewerWhatTheLiveGameDrew) {
    const ScratchFolder folder;
    constexpr std::array<std::optional<PlayerId>, 3> viewers{std::nullopt, 0, 1};
    check_property(
        [&](std::uint16_t seed) {
            LiveGame live(settings[0], nullptr);
            LiveRecorder recorder(live, no_warning);
            must(recorder.start(folder.path() / "game.crec"));
            std::vector<Snapshot> drawn;
            Dice dice(seed);
            for (const TickReport& line : Script(settings[0], seed, 0).lines) {
                live.submit(line);
                if (dice.chance(3)) { continue; }
                must(live.play_to(line.tick));
                for (const auto viewer : viewers) { drawn.push_back(seen_by(live.frame(), viewer, line.tick)); }
            }
            must(recorder.end());
            const auto played = must(RecordingPlayback::open(
                must(os::RandomAccessFile::open(folder.path() / "game.crec")), settings.data()));
            for (const Snapshot& seen : drawn) {
                ASSERT_TRUE(seen_at(*played, seen.time, seen.viewer) == seen) << "seed " << seed << " at " << seen.time;
            }
        },
        30);
}

} // namespace craterline::test
