#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "formats/text/toml_reader.hpp"
#include "model/model_text.hpp"
#include "models/bake.hpp"
#include "models/sprite.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

const float low_sine = std::sin(10 * pi / 180);
const float low_cosine = std::cos(10 * pi / 180);

std::vector<BakedFile> low_set_of(std::string_view text) {
    return must(bake(must(model_from(text)), "m", View::eye_level));
}

// Of each frame in the first image, in texels from the anchor.
std::vector<TexelRect> frames_of(std::string_view text) {
    const std::vector<BakedFile> files = low_set_of(text);
    const Anim anim = must(parse_anim({files[0].name, files[0].bytes}));
    std::vector<TexelRect> areas(anim.frames.size());
    std::ranges::transform(anim.frames, areas.begin(), [&](const AnimFrame& frame) {
        return frame.in_box.moved({-anim.box.width / 2, -anim.box.height / 2});
    });
    return areas;
}

Image low_picture_of(const Model& model, float turn, int step = 0, LastPicture* last = nullptr) {
    const PosedMesh stage(pose_at(model, model.clips[0], step), 0);
    Occlusion occlusion(stage);
    return draw_sprite(stage, occlusion, camera_for(model, View::eye_level, 0, turn), last).diffuse;
}

} // namespace

TEST(LowSet, OfABuildingHasEverySideFewerStepsAndNoShadow) {
    const std::vector<BakedFile> files = low_set_of(R"(
        directions = 1
        low = { density = 2, steps = 2, ending_steps = 3 }
        parts = [{ box = 4, at = [0, 0, 2], is = "plain" }]
        joints.gun = { turret = true, parts = [{ box = 2, at = [0, 0, 5], is = "plain" }] }
        clips.working = { steps = 6, ticks = 1.5, body.sz = [1, 0.5] }
        clips.attack = { steps = 3, gun.y = [-1, -2, -3] }
        clips.collapse = { steps = 12, make = "collapse" })");
    EXPECT_THAT(files, testing::ElementsAre(testing::Field(&BakedFile::name, "low/m.anim"),
                                            testing::Field(&BakedFile::name, "low/m_turret.anim"),
                                            testing::Field(&BakedFile::name, "low/m.toml")));
    EXPECT_EQ(as_text(files.back().bytes), R"(footprint = [16, 12]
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
    EXPECT_EQ(must(bake(must(model_from(annexed)), "m"))[0].bytes, must(bake(must(model_from(box)), "m"))[0].bytes);
    EXPECT_THAT(refusal_of(model_from(box + "low.parts = [{ box = 90, at = [0, 0, 390], is = 'plain' }]")),
                testing::HasSubstr("more than 400 map pixels"));
}

TEST(LowSet, LightsTheNearSideFromEveryDirection) {
    const Model model = must(model_from("parts = [{ box = 8, at = [0, 0, 4], is = 'plain' }]"));
    for (int direction = 0; direction < 8; ++direction) {
        const Image picture = low_picture_of(model, 45.0F * direction);
        for (const int quarter : {1, 3}) {
            // The paint is 128.
            EXPECT_GT(green_of(picture.at(picture.width() * quarter / 4, picture.height() * 2 / 3)), 90U) << direction;
        }
    }
}

TEST(LowSet, ReusesAPictureOnlyWhereNothingChanged) {
    const Model model = must(model_from(R"(
        low.density = 6
        parts = [{ box = [70, 2, 20], at = [0, 0, 10], is = "plain" }]
        joints.cart.parts = [{ box = 4, at = [-28, -9, 16], is = "team" }]
        clips.idle = { steps = 2, cart.x = [0, 30] })"));
    LastPicture last;
    low_picture_of(model, 0, 0, &last);
    const Image reused = low_picture_of(model, 0, 1, &last);
    const Image fresh = low_picture_of(model, 0, 1);
    EXPECT_TRUE(std::ranges::equal(reused.pixels(), fresh.pixels(), [](Pixel a, Pixel b) {
        return std::abs(static_cast<int>(green_of(a) - green_of(b))) <= 8;
    }));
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
    const std::filesystem::path folder = source_folder() / "art/layered";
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
