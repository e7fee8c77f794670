#include <fstream>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "art/sources/starcraft/script_pose.hpp"
#include "io/input.hpp"
#include "scenes/generated_install.hpp"
#include "support/rendering.hpp"

namespace craterline::test {
namespace {

struct Trace {
    std::string folder;
    std::array<Tick, 3> frames;
    std::array<PlayerId, 2> players;
};

std::ostream& operator<<(std::ostream& out, const Trace& trace) { return out << trace.folder; }

// The real tables, and for every image the same art: 1,020 frames, each a map pixel whose colour names it.
class RealTables : public Rendering {
protected:
    FileTree install() const {
        const std::filesystem::path art =
            folder.write("anim/all", scenes::generate_anim({.blue = 31, .frames = 60 * 17, .offset = {32, 32}}));
        for (int id = 0; id < starcraft::image_count; ++id) {
            std::filesystem::create_hard_link(art, art.parent_path() / fmt::format("main_{:03}.anim", id));
        }
        FileTree files = data();
        must(files.add_folder(corpus_path("starcraft/tables")));
        return files;
    }
};

class Traces : public RealTables, public ::testing::WithParamInterface<Trace> {
protected:
    static std::string in_trace(const std::string& name) {
        return corpus_path(GetParam().folder + "/" + name).string();
    }

    std::string output_of(const std::string& command, const std::string& name) const {
        const std::string path = (folder.path() / name).string();
        if (std::system(fmt::format("{} > '{}'", command, path).c_str()) != 0) {
            throw std::runtime_error("failed: " + command);
        }
        return path;
    }

    // Through the example converter, with the 100 frames before each of the three that have sprites and vision.
    Input open_trace() {
        const auto& [a, b, c] = GetParam().frames;
        const std::string wanted = fmt::format(
            "NR == 1 || $1 % 8 == 0 && ($1 > {0} - 100 && $1 <= {0} || $1 > {1} - 100 && $1 <= {1} || $1 > {2} - 100 "
            "&& $1 <= {2})",
            a, b, c);
        const std::string units =
            output_of(fmt::format("xzcat '{}' | awk -F, '{}'", in_trace("units-minute.csv.xz"), wanted), "units.csv");
        const std::string converter = (source_folder() / "examples/broodwar_trace.py").string();
        return must(
            open_input(output_of(fmt::format("python3 '{}' '{}' '{}'", converter, in_trace(""), units), "game.jsonl"),
                       data(), warn()));
    }

    std::vector<std::vector<int>> rows_at(const std::string& table, Tick frame) const {
        std::ifstream file(
            output_of(fmt::format("xzcat '{}' | grep '^{},' | tr , ' '", in_trace(table), frame), "table.txt"));
        std::vector<std::vector<int>> rows;
        for (std::string line; std::getline(file, line);) {
            std::istringstream fields(line);
            rows.emplace_back(std::istream_iterator<int>(fields), std::istream_iterator<int>());
        }
        return rows;
    }
};

} // namespace

TEST_F(RealTables, PoseEveryUnitTypeInEveryState) {
    SKIP_WITHOUT_CORPUS();
    const FileTree files = install();
    ArtSet art(files, warn());
    starcraft::Install scripts(files, [](const Error&) {});
    for (int type = 0; type < starcraft::unit_count; ++type) {
        const TypeArt type_art = art.art_of(fmt::format("starcraft:{}", type), {32, 32});
        ASSERT_TRUE(type_art.is_scripted) << type;
        const std::vector<SeenUnit> states{{},
                                           {.action = Action::move},
                                           {.action = Action::attack},
                                           {.action = Action::gather},
                                           {.action = Action::build},
                                           {.progress = 0.1F},
                                           {.progress = 0.7F},
                                           {.burrow = 1},
                                           {.flying = true}};
        for (std::size_t state = 0; state < states.size(); ++state) {
            SeenUnit unit = states[state];
            unit.action_age = 1000;
            const starcraft::ScriptPose pose = starcraft::script_pose_of(unit, type_art, scripts, 0);
            EXPECT_FALSE(pose.body->images.empty()) << "type " << type << ", state " << state;
        }
        const SeenUnit dead{.presence = Presence::dying, .action_age = 300};
        const std::vector<starcraft::ScriptImage>& left =
            starcraft::script_pose_of(dead, type_art, scripts, 0).body->images;
        EXPECT_EQ(std::ranges::count(left, 0, &starcraft::ScriptImage::sprite), 0) << "type " << type << " dies";
    }
    EXPECT_THAT(warnings,
                ::testing::ElementsAre(::testing::EndsWith(
                    "lack: 8 of 8 tilesets (badlands, platform, install, ashworld, jungle, desert, ice, twilight)")));
}

TEST_F(RealTables, PlaceARealFilesFrames) {
    SKIP_WITHOUT_CORPUS();
    FileTree files = built_in_data();
    must(files.add_folder(corpus_path("starcraft/tables")));
    must(files.add_folder(corpus_path("starcraft/art-formats")));
    Renderer renderer(files, {.threads = 1}, warn());
    TestGame game;
    const Image ground = draw_with(renderer, game.seen(), corner_view(4, {512, 512}));
    game.report(0, {game.unit(0, "starcraft:97", neutral, {64, 64})}); // the lurker's egg, image 914
    const ScreenRect drawn = differing_area(draw_with(renderer, game.seen(), corner_view(4, {512, 512})), ground);

    // It pulses through its first 12 frames, and HD2 texels spread by one HD texel.
    const File file = corpus_file("starcraft/art-formats/HD2/anim/main_914.anim");
    const auto word = [&](std::size_t at) {
        return static_cast<std::int16_t>(file.bytes[at] | file.bytes[at + 1] << 8);
    };
    std::vector<ScreenRect> frames;
    const std::size_t table = static_cast<std::uint16_t>(word(0x154)) | static_cast<std::size_t>(word(0x156)) << 16;
    for (std::size_t at = table; frames.size() < 12; at += 16) {
        frames.push_back(ScreenRect::at({256 + word(at + 4) - word(0x150) / 2, 256 + word(at + 6) - word(0x152) / 2},
                                        {(word(at + 8) + 1) / 2 * 2, (word(at + 10) + 1) / 2 * 2})
                             .grown(1));
    }
    EXPECT_THAT(frames, ::testing::Contains(drawn));
}

namespace {

const std::vector<starcraft::ScriptImage>& posed(const SeenUnit& unit, bool turret, starcraft::Install& scripts,
                                                 const TypeArt& type_art) {
    const starcraft::ScriptPose pose = starcraft::script_pose_of(unit, type_art, scripts, 0);
    return (turret ? pose.turret : pose.body)->images;
}

// The game's dice and the moment that an action began are not in a trace, and a clip may outlast its action.
std::set<std::tuple<int, int, bool>> frames_in_any_action(SeenUnit unit, bool turret, starcraft::Install& scripts,
                                                          const TypeArt& type_art) {
    std::set<std::tuple<int, int, bool>> frames;
    for (const Action action : {Action::idle, Action::move, Action::attack, Action::gather}) {
        unit.action = action;
        for (int age = 0; age < (action == Action::idle ? 200 : 40); ++age) {
            unit.action_age = static_cast<float>(age);
            for (const starcraft::ScriptImage& image : posed(unit, turret, scripts, type_art)) {
                frames.emplace(image.id, image.frame, image.mirrored);
            }
        }
    }
    return frames;
}

// What a feed's units cannot tell: a worker's load, a shield's flash, the dust of burrowing, a geyser's smoke, the
// flames and blood of wounds, an archon's flicker, and a zergling's hatching.
bool comes_and_goes(int image) {
    return (image >= 397 && image <= 404) || image == 423 || image == 424 || (image >= 430 && image <= 439) ||
           (image >= 450 && image <= 493) || image == 136 || image == 56;
}

void expect_resting_images_in(const RawSprite& real, SeenUnit unit, bool is_hidden, starcraft::Install& scripts,
                              const TypeArt& type_art) {
    unit.action = Action::idle;
    for (const starcraft::ScriptImage& image : posed(unit, real.turret, scripts, type_art)) {
        const bool hides = !scripts.tables().images[image.id].shows_when_cloaked;
        if (comes_and_goes(image.id) || (hides && is_hidden)) { continue; }
        const auto theirs = std::ranges::find(real.images, image.id, &RawImage::id);
        ASSERT_NE(theirs, real.images.end()) << image.id;
        if (theirs->mode == starcraft::shadow_mode) { EXPECT_EQ(theirs->offset, (MapPoint{image.x, image.y})); }
    }
}

} // namespace

TEST_P(Traces, ShowTheImagesThatTheScriptsGive) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    const FileTree files = install();
    ArtSet art(files, warn());
    starcraft::Install scripts(files, [](const Error&) {});
    scripts.use_tileset(static_cast<int>(input.playback->setting().terrain->mood) - 1);
    int images = 0;
    int same_frames = 0;
    for (const Tick frame : GetParam().frames) {
        must(input.playback->play_to(frame));
        const Snapshot seen = seen_by(input.playback->frame(), {}, frame);
        for (const SeenSprite& shown : seen.sprites) {
            const RawSprite& real = shown.sprite;
            const SeenUnit* known = real.unit ? seen.unit(*real.unit) : nullptr;
            if (known == nullptr || real.images.back().id == 56) { continue; }
            SCOPED_TRACE(known->type->name);
            const TypeArt type_art = art.art_of(known->type->name, known->type->size);

            const auto possible = frames_in_any_action(*known, real.turret, scripts, type_art);
            for (const RawImage& image : real.images) {
                if (comes_and_goes(image.id)) { continue; }
                EXPECT_THAT(possible, ::testing::Contains(::testing::FieldsAre(image.id, ::testing::_, ::testing::_)));
                if (known->type->resource) { continue; } // the trace does not say how much is left
                ++images;
                same_frames += static_cast<int>(possible.count({image.id, image.frame, image.flip}));
            }

            const UnitReport& report = input.playback->frame().unit(known->id)->report;
            expect_resting_images_in(real, *known, report.cloaked || report.burrowed, scripts, type_art);
        }
    }
    std::cout << same_frames << " of " << images << " images are at a frame that their scripts give\n";
    EXPECT_GT(images, 1000);
    EXPECT_GT(same_frames, images * 95 / 100);
}

TEST_P(Traces, HaveTheirSpritesDrawnExactly) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    Renderer renderer(install(), {.threads = 1}, warn());
    const Tick frame = GetParam().frames[0];
    must(input.playback->play_to(frame));
    Snapshot seen = seen_by(input.playback->frame(), {}, frame);
    for (SeenUnit& unit : seen.units) { unit.health = 1, unit.shields.reset(), unit.cloak = 0; }

    // Each image is one pixel at its position, or to the left of that when it is mirrored.
    std::map<int, MapPoint> places;
    for (const std::vector<int>& sprite : rows_at("sprites.csv.xz", frame)) {
        places[sprite[1]] = {sprite[6], sprite[7]};
    }
    std::multiset<std::tuple<int, int, Pixel>> expected;
    for (const std::vector<int>& image : rows_at("images.csv.xz", frame)) {
        const MapPoint at = places.at(image[1]) + MapPoint{image[6] - image[5], image[7]};
        if (image[9] != 0 || !MapRect::of(seen.terrain->pixels()).contains(at)) { continue; }
        expected.emplace(at.x, at.y, image[8] == 10 ? 0 : scenes::position_color(image[4] % 17, image[4] / 17, 31));
    }
    std::multiset<std::tuple<int, int, Pixel>> drawn;
    for (const DrawItem& item : must(renderer.list(seen, {Zoom(), {}, seen.terrain->pixels()}))->items) {
        const Pixel texel = item.sprite->texel_at({}).pixel;
        if (!ScreenRect::of(seen.terrain->pixels()).contains(item.corner)) { continue; }
        drawn.emplace(item.corner.x, item.corner.y, alpha_of(texel) == 255 ? texel : 0);
    }
    EXPECT_GT(expected.size(), 700U);
    EXPECT_EQ(drawn, expected);
}

// Which the pixels above cannot tell, since every image has the same file.
TEST_P(Traces, GiveEachSpriteItsImagesFromTheFront) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    const Tick frame = GetParam().frames[0];
    must(input.playback->play_to(frame));
    std::map<int, std::map<int, int>> listed; // by sprite, and by place in its list
    for (const std::vector<int>& image : rows_at("images.csv.xz", frame)) {
        if (image[9] == 0) { listed[image[1]][image[2]] = image[3]; }
    }
    std::multiset<std::vector<int>> expected;
    for (const auto& sprite : listed) {
        std::vector<int> ids(sprite.second.size());
        std::ranges::transform(sprite.second, ids.begin(), [](const auto& image) { return image.second; });
        expected.insert(ids);
    }
    std::multiset<std::vector<int>> given;
    for (const SeenSprite& seen : seen_by(input.playback->frame(), {}, frame).sprites) {
        std::vector<int> ids(seen.sprite.images.size());
        std::ranges::transform(seen.sprite.images, ids.begin(), &RawImage::id);
        if (!ids.empty()) { given.insert(ids); }
    }
    EXPECT_EQ(given, expected);
}

TEST_P(Traces, KeepTheGamesOwnDrawingOrder) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    for (const Tick frame : GetParam().frames) {
        std::map<UnitId, int> depth_of;
        for (const std::vector<int>& sprite : rows_at("sprites.csv.xz", frame)) {
            if (sprite[3] != 0 && sprite[8] == 0) { depth_of[sprite[3]] = sprite[9]; }
        }
        must(input.playback->play_to(frame));
        const Snapshot seen = seen_by(input.playback->frame(), {}, frame);
        // At the zooms between this and 0.5, units are glyphs.
        must(renderer().list(seen, Camera::whole_map(seen.terrain->tiles(), *Zoom::from_factor(0.03125))));

        int depth = 0;
        for (const SpriteLayer::Origin& origin : renderer().origins()) {
            if (origin.unit == nullptr || origin.unit->presence != Presence::plain ||
                !depth_of.contains(origin.unit->id)) {
                continue;
            }
            const int next = depth_of.extract(origin.unit->id).mapped();
            EXPECT_GE(next, depth) << origin.unit->type->label << " " << origin.unit->id << " in frame " << frame;
            depth = next;
        }
        EXPECT_GT(seen.units.size(), 300);
        for (const auto& left_out : depth_of) {
            EXPECT_EQ(seen.unit(left_out.first), nullptr) << left_out.first << " was not drawn";
        }
    }
    EXPECT_TRUE(warnings.empty());
}

// The game clears its fog only every 100 frames, and has sight upgrades that the trace does not record. So it shows
// more than we do, and only the share of ours that it shows too can be near 1. That needs the short sight of building
// sites.
TEST_P(Traces, HaveFogThatAgreesWithTheGames) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    double tiles = 0;
    double both = 0;
    double only_ours = 0;
    double only_theirs = 0;
    for (const Tick frame : GetParam().frames) {
        must(input.playback->play_to(frame));
        for (const std::vector<int>& tile : rows_at("vision.csv.xz", frame)) {
            for (const PlayerId player : GetParam().players) {
                const bool ours = (input.playback->frame().visible[{tile[1], tile[2]}] & mask_of(player)) != 0;
                const bool theirs = (tile[3] >> player & 1) != 0;
                tiles += 1;
                both += ours && theirs ? 1 : 0;
                only_ours += ours && !theirs ? 1 : 0;
                only_theirs += theirs && !ours ? 1 : 0;
            }
        }
    }
    const double agreement = 1 - (only_ours + only_theirs) / tiles;
    fmt::print(
        "fog agrees on {:.2f}% of tiles; {:.2f}% of those we show are shown by the game, and {:.2f}% the other way "
        "round\n",
        100 * agreement, 100 * both / (both + only_ours), 100 * both / (both + only_theirs));
    EXPECT_GT(agreement, 0.95);
    EXPECT_GT(both / (both + only_ours), 0.97);
    EXPECT_GT(both / (both + only_theirs), 0.9);
}

INSTANTIATE_TEST_SUITE_P(BroodWar, Traces,
                         ::testing::Values(Trace{"traces/broodwar", {21344, 21648, 22096}, {1, 3}},
                                           Trace{"traces/broodwar/terran-zerg", {35384, 35768, 36456}, {0, 1}}),
                         [](const auto& trace) { return trace.index == 0 ? "ProtossZerg" : "TerranZerg"; });

} // namespace craterline::test
