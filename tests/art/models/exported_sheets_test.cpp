#include "art/sources/models/exported_sheets.hpp"

#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "formats/text/toml_reader.hpp"
#include "model/model_text.hpp"
#include "model/posed_scene.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

const float low_sine = std::sin(10 * pi / 180);
const float low_cosine = std::cos(10 * pi / 180);

// A file that the model `m` stands for.
Result<File> exported(std::string_view text, std::string_view path) {
    const ScratchFolder folder;
    const ModelFiles files = model_files_of(text);
    folder.write("models/m.toml", files.main.bytes);
    folder.write("models/materials.toml", files.libraries[0].bytes);
    FileTree data;
    must(data.add_folder(folder.path()));
    ModelLibrary library(data, no_warning);
    return make_exported(exported_file_at(data, path).value(), library);
}

// In texels from the anchor.
std::vector<TexelRect> frames_of(std::string_view text, std::string_view path = "art/low/m.anim") {
    const File file = must(exported(text, path));
    const Anim anim = must(parse_anim(file));
    std::vector<TexelRect> areas(anim.frames.size());
    std::ranges::transform(anim.frames, areas.begin(), [&](const AnimFrame& frame) {
        return frame.in_box.moved({-anim.box.width / 2, -anim.box.height / 2});
    });
    return areas;
}

} // namespace

TEST(ExportedSheets, CentreTheBoxAndHaveEachPictureOnce) {
    constexpr std::string_view model = R"(
        parts = [{ box = [4, 2, 2], at = [6, 0, 1], bevel = 0, is = "plain" }]
        joints.gun = { turret = true, parts = [{ box = 2, at = [0, 0, 4], is = "plain" }] }
        clips.attack = { steps = 4, ticks = 1.5, gun.y = [-1, 0, -1, 0] })";
    EXPECT_THAT(std::string(as_text(must(exported(model, "art/m.toml")).bytes)), testing::EndsWith(R"(
[clips.attack]
steps = 4
ticks_per_step = 1.5
loops = true
layers = [
  { image = "m_turret.anim", first = 17, directions = 17, steps = 2, turret = true },
  { image = "m.anim", first = 0, directions = 17, steps = 1 },
  { image = "m_shadow.anim", first = 0, directions = 32, steps = 1, mode = "shadow" },
  { image = "m_turret_shadow.anim", first = 32, directions = 32, steps = 2, turret = true, mode = "shadow" },
]
)"));
    const std::vector<TexelRect> body = frames_of(model, "art/m.anim");
    ASSERT_EQ(body.size(), 17U);
    // The box spans x from 4 to 8, and the screen from 2.03 above the position to 0.78 below.
    EXPECT_EQ(body[0], (TexelRect{16, -8, 32, 3}));
    EXPECT_EQ(body[16], (TexelRect{-32, -8, -16, 3}));
}

// Users keep edited copies of single images, which are drawn with the others by these.
TEST(ExportedSheets, HaveTheirFramesInTheReleasedOrder) {
    FileTree released;
    must(released.add_folder(source_folder() / "tests/released/1/built-in"));
    const FileTree data = built_in_data();
    ModelLibrary library(data, no_warning);
    const std::vector<std::string> paths = released.list("art", ".toml");
    ASSERT_GE(paths.size(), 4U);
    for (const std::string& path : paths) {
        EXPECT_EQ(as_text(must(make_exported(exported_file_at(data, path).value(), library)).bytes),
                  as_text(must(released.read(path)).bytes));
    }
}

TEST(LowSet, OfABuildingHasEverySideFewerStepsAndNoShadow) {
    constexpr std::string_view model = R"(
        directions = 1
        low = { density = 2, steps = 2, ending_steps = 3 }
        parts = [{ box = 4, at = [0, 0, 2], is = "plain" }]
        joints.gun = { turret = true, parts = [{ box = 2, at = [0, 0, 5], is = "plain" }] }
        clips.working = { steps = 6, ticks = 1.5, body.sz = [1, 0.5] }
        clips.attack = { steps = 3, gun.y = [-1, -2, -3] }
        clips.collapse = { steps = 12, make = "collapse" })";
    EXPECT_EQ(refusal_of(exported(model, "art/low/m_shadow.anim")),
              "art/low/m_shadow.anim: the model has no such image");
    EXPECT_EQ(as_text(must(exported(model, "art/low/m.toml")).bytes), R"(footprint = [16, 12]
density = 2

[clips.idle]
steps = 1
ticks_per_step = 2
loops = true
layers = [
  { image = "low/m_turret.anim", first = 0, directions = 9, steps = 1, turret = true },
  { image = "low/m.anim", first = 0, directions = 8, steps = 1 },
]

[clips.working]
steps = 2
ticks_per_step = 4.5
loops = true
layers = [
  { image = "low/m_turret.anim", first = 9, directions = 9, steps = 2, turret = true },
  { image = "low/m.anim", first = 8, directions = 8, steps = 2 },
]

[clips.attack]
steps = 3
ticks_per_step = 2
loops = true
layers = [
  { image = "low/m_turret.anim", first = 27, directions = 9, steps = 3, turret = true },
  { image = "low/m.anim", first = 0, directions = 8, steps = 1 },
]

[clips.collapse]
steps = 3
ticks_per_step = 8
loops = false
layers = [
  { image = "low/m.anim", first = 24, directions = 1, steps = 3 },
]
)");
}

TEST(LowSet, ShowsTrueSizesTimesDensityAndNothingUnderground) {
    for (const int density : {2, 7}) {
        const TexelRect seen = frames_of(
            "parts = [{ box = [6, 4, 24], bevel = 0, is = 'plain' }]\n"
            "low = { directions = 2, density = " +
            std::to_string(density) + " }")[0];
        EXPECT_EQ(seen.left, -3 * density);
        EXPECT_EQ(seen.right, 3 * density);
        EXPECT_NEAR(seen.top, -(12 * low_cosine + 2 * low_sine) * density, 1);
        EXPECT_NEAR(seen.bottom, 2 * low_sine * density, 1);
    }
}

TEST(LowSet, TurnsClockwiseByTrueHeadingsFromFacingAway) {
    const std::string nose = "parts = [{ ball = 2, at = [0, 30, 10], is = 'plain' }]\n";
    for (const auto& [keys, count, degrees] : {std::tuple{"", 5U, 45.0F},
                                               {"low.directions = 9", 9U, 22.5F},
                                               {"directions = 1", 8U, 45.0F},
                                               {"directions = 12", 8U, 45.0F}}) {
        SCOPED_TRACE(keys);
        const std::vector<TexelRect> frames = frames_of(nose + keys);
        ASSERT_EQ(frames.size(), count);
        for (unsigned i = 0; i < count; ++i) {
            const float heading = degrees * i * pi / 180;
            EXPECT_NEAR((frames[i].left + frames[i].right) / 8.0, 30 * std::sin(heading), 0.25);
            EXPECT_NEAR((frames[i].top + frames[i].bottom) / -8.0, 10 * low_cosine + 30 * std::cos(heading) * low_sine,
                        0.25);
        }
    }
}

TEST(LowSet, CentresAFlyerOnItsOriginAndShowsItsBelly) {
    const TexelRect seen = frames_of("altitude = 30\nparts = [{ ball = 8, is = 'plain' }]")[0];
    EXPECT_EQ(seen, (TexelRect{-12, -12, 12, 12}));
}

TEST(LowSet, AloneShowsThePartsOfTheLowTable) {
    const std::string box = "directions = 1\nparts = [{ box = 4, at = [0, 0, 2], bevel = 0, is = 'plain' }]\n";
    const std::string annexed = box + "low.parts = [{ box = 4, at = [5, 0, 2], bevel = 0, is = 'plain' }]";
    EXPECT_EQ(frames_of(box)[0].right, 2 * 4);
    EXPECT_EQ(frames_of(annexed)[0].right, 7 * 4);
    EXPECT_EQ(frames_of(annexed, "art/m.anim"), frames_of(box, "art/m.anim"));
    EXPECT_THAT(refusal_of(model_from(box + "low.parts = [{ box = 90, at = [0, 0, 390], is = 'plain' }]")),
                testing::HasSubstr("more than 400 map pixels"));
}

TEST(LowSet, LightsTheNearSideFromEveryDirection) {
    const Model model = must(model_from("parts = [{ box = 8, at = [0, 0, 4], is = 'plain' }]"));
    for (int direction = 0; direction < 8; ++direction) {
        const Image picture =
            draw_body(PosedScene(rest_pose(model), 0).scene(), camera_for(model, View::eye_level, 0, 45.0F * direction))
                .diffuse;
        for (const int fifth : {2, 3}) {
            // The paint is 128.
            EXPECT_GT(green_of(picture.at(picture.width() * fifth / 5, picture.height() * 3 / 5)), 90U) << direction;
        }
    }
}

TEST(LowSet, RefusesBadSettingsByLine) {
    const std::string box = "parts = [{ box = 2, is = 'plain' }]\n";
    for (const std::string key : {"density", "directions", "steps", "ending_steps", "detail"}) {
        EXPECT_THAT(refusal_of(model_from(box + "low." + key + " = 0")), testing::StartsWith("m.toml:3: \"" + key));
    }
}

TEST(LowSet, HasATwinOfEachLayeredModel) {
    const auto parsed = [](const std::filesystem::path& path) { return TomlValue::parse(must(os::read_file(path))); };
    const auto duration = [](const TomlValue& clip) {
        return clip["steps"].integer(1, 64) * clip["ticks_per_step"].number(0, 240);
    };
    const std::filesystem::path folder = source_folder() / "data/art";
    int compared = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_directory()) { continue; }
        const TomlValue above = parsed(entry.path());
        const TomlValue low = parsed(folder / "low" / entry.path().filename());
        EXPECT_EQ(low["footprint"].numbers(2, 1, 400), above["footprint"].numbers(2, 1, 400));
        for (const TomlValue& clip : above["clips"].entries()) {
            EXPECT_EQ(duration(low["clips"][clip.key()]), duration(clip));
            ++compared;
        }
        EXPECT_FALSE(low.error());
    }
    EXPECT_GT(compared, 0);
}

} // namespace craterline::test
