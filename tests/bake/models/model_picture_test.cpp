#include <gmock/gmock.h>

#include "model/model_text.hpp"
#include "models/bake.hpp"
#include "models/preview.hpp"
#include "models/sprite.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

const float sine = std::sin(51 * pi / 180);
const float cosine = std::cos(51 * pi / 180);

NewAnimFrame picture_of(const Model& model, const SpriteCamera& camera = {}, int step = 0,
                        LastPicture* last = nullptr) {
    const PosedMesh stage(pose_at(model, model.clips[0], step), ground_below(model.altitude));
    Occlusion occlusion(stage);
    return draw_sprite(stage, occlusion, camera, last);
}

// The centre and the area of what a frame covers, in map pixels from the unit's position.
vec3 coverage_of(const NewAnimFrame& frame, int scale = hd_texels_per_pixel) {
    vec3 sum(0);
    for_each_point(TexelRect::of(frame.diffuse.size()), [&](TexelPoint p) {
        sum += vec3(p.x + 0.5F, p.y + 0.5F, 1) * (alpha_of(frame.diffuse.at(p.x, p.y)) / 255.0F);
    });
    return {vec2(sum) / (sum.z * scale) + vec2(frame.offset.x, frame.offset.y) / 4.0F, sum.z / (scale * scale)};
}

Pixel at_pixel(const NewAnimFrame& frame, const Image& layer, vec2 place) {
    return layer.at(floor_to_int(4 * place.x) - frame.offset.x, floor_to_int(4 * place.y) - frame.offset.y);
}

} // namespace

TEST(ModelPicture, OfABoxShowsItsTopAndFrontAtAnyElevation) {
    const Model model = must(model_from("parts = [{ box = [10, 8, 6], at = [3, 0, 3], bevel = 0, is = 'plain' }]"));
    for (const float elevation : {overhead_elevation, 0.2F}) {
        const vec3 seen = coverage_of(picture_of(model, {.elevation = elevation}));
        EXPECT_NEAR(seen.x, 3, 0.07);
        EXPECT_NEAR(seen.y, -3 * std::cos(elevation), 0.07);
        EXPECT_NEAR(seen.z, 10 * (8 * std::sin(elevation) + 6 * std::cos(elevation)), 1.3);
    }
}

TEST(ModelPicture, LeavesOutWhatIsUnderground) {
    const Model model = must(model_from("parts = [{ box = [10, 8, 12], bevel = 0, is = 'plain' }]"));
    EXPECT_NEAR(coverage_of(picture_of(model)).z, 10 * (8 * sine + 6 * cosine), 1.3);
}

TEST(ModelPicture, PointsEachDirectionAlongItsAngleOnTheScreen) {
    const Model model = must(model_from("altitude = 9\nparts = [{ ball = 3, at = [0, 30, 0], is = 'plain' }]"));
    for (int direction = 0; direction < 32; ++direction) {
        const vec3 nose = coverage_of(picture_of(model, SpriteCamera::facing(direction * 11.25F)));
        EXPECT_NEAR(std::remainder(std::atan2(nose.x, -nose.y) * 180 / pi - direction * 11.25, 360), 0, 0.3);
    }
}

TEST(ModelPicture, MasksPlayerColourAndGlowOnlyWhereAsked) {
    const NewAnimFrame frame = picture_of(must(model_from(R"(parts = [
        { box = 6, at = [-12, 0, 3], is = "team" }, { box = 6, at = [0, 0, 3], is = "plain" },
        { box = 6, at = [12, 0, 3], is = "lamp" }])")));
    const float top = -6 * cosine;
    EXPECT_GT(red_of(at_pixel(frame, frame.teamcolor, {-12, top})), 240U);
    EXPECT_EQ(red_of(at_pixel(frame, frame.teamcolor, {0, top})), 0U);
    EXPECT_EQ(red_of(at_pixel(frame, frame.emissive, {0, top})), 0U);
    EXPECT_GT(red_of(at_pixel(frame, frame.emissive, {12, top})), 60U);
}

TEST(ModelPicture, IsDarkerEastOfATowerThanWestOfIt) {
    const NewAnimFrame frame = picture_of(
        must(model_from("parts = [{ box = [40, 20, 1], is = 'plain' }, { box = [6, 10, 40], is = 'plain' }]")));
    const auto brightness = [&](float x) { return green_of(at_pixel(frame, frame.diffuse, {x, 0})); };
    EXPECT_LT(brightness(12), brightness(-12) * 0.75);
    EXPECT_LT(brightness(-3.6F), brightness(-12)) << "the tower hides half of the sky";
}

TEST(ModelPicture, ThatReusesTheLastOneLooksFreshlyDrawn) {
    const Model model = must(model_from(R"(
        parts = [{ box = [90, 40, 2], is = "plain" }]
        joints.cart.parts = [{ box = 6, at = [-30, 0, 12], is = "team" }]
        clips.idle = { steps = 2, cart.x = [0, 30] })"));
    LastPicture last;
    picture_of(model, {}, 0, &last);
    const Image reused = picture_of(model, {}, 1, &last).diffuse;
    const Image fresh = picture_of(model, {}, 1).diffuse;
    ASSERT_EQ(reused.size(), fresh.size());
    int worst = 0;
    for (std::size_t i = 0; i < fresh.pixels().size(); ++i) {
        worst = std::max(worst, std::abs(static_cast<int>(green_of(fresh.pixels()[i]) - green_of(reused.pixels()[i]))));
    }
    EXPECT_LE(worst, 8);
}

TEST(ModelShadow, FallsSouthEastInEveryDirectionAndWellBelowAFlyer) {
    const Model model = must(model_from("parts = [{ ball = 8, at = [0, 0, 10], is = 'plain' }]"));
    const ModelPose pose = pose_at(model, model.clips[0], 0);
    for (const float degrees : {0.0F, 100.0F, 250.0F}) {
        const vec3 shadow = coverage_of(draw_shadow(PosedMesh(pose, 0), SpriteCamera::facing(degrees)), shadow_scale);
        EXPECT_GT(shadow.x, 2);
        EXPECT_GT(shadow.y, 2);
    }
    EXPECT_NEAR(coverage_of(draw_shadow(PosedMesh(pose, ground_below(30)), {}), shadow_scale).y, 33, 3);
}

TEST(ModelBake, CentresTheBoxAndDrawsEachPictureOnce) {
    const Model model = must(model_from(R"(
        parts = [{ box = [4, 2, 2], at = [6, 0, 1], bevel = 0, is = "plain" }]
        joints.gun = { turret = true, parts = [{ box = 2, at = [0, 0, 4], is = "plain" }] }
        clips.attack = { steps = 4, ticks = 1.5, gun.y = [-1, 0, -1, 0] })"));
    const std::vector<BakedFile> files = must(bake(model, "m"));
    ASSERT_EQ(files.size(), 5U);
    EXPECT_THAT(std::string(as_text(files.back().bytes)), testing::EndsWith(R"(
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
    const Anim body = must(parse_anim({files[0].name, files[0].bytes}));
    ASSERT_EQ(body.frames.size(), 17U);
    const TexelPoint centre{body.box.width / 2, body.box.height / 2};
    // The box spans x from 4 to 8, and the screen from 2.03 above the position to 0.78 below.
    EXPECT_EQ(body.frames[0].in_box, (TexelRect{16, -8, 32, 3}.moved(centre)));
    EXPECT_EQ(body.frames[16].in_box, (TexelRect{-32, -8, -16, 3}.moved(centre)));
    EXPECT_EQ(must(bake(model, "m"))[0].bytes, files[0].bytes);
}

TEST(ModelPreview, ShowsThePlayersColourOrNothingForAnUnknownClip) {
    const Model model = must(model_from("parts = [{ box = 8, at = [0, 0, 4], is = 'team' }]"));
    const Image sheet = draw_preview(model, {.player = opaque(0x00FF00)});
    EXPECT_TRUE(std::ranges::any_of(sheet.pixels(), [](Pixel p) { return green_of(p) > 150 && red_of(p) < 30; }));
    EXPECT_TRUE(draw_preview(model, {.clip = "dance"}).empty());
}

} // namespace craterline::test
