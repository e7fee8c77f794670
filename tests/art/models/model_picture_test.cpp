#include <gmock/gmock.h>

#include "art/sources/models/loaded_model.hpp"
#include "draw/instruction_sets.hpp"
#include "model/model_text.hpp"
#include "model/posed_scene.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

const float sine = std::sin(51 * pi / 180);
const float cosine = std::cos(51 * pi / 180);

MeshSprite picture_of(const Model& model, const SpriteCamera& camera = {}) {
    PosedScene posed(pose_at(model, model.clips[0], 0), ground_below(model.altitude));
    posed.measure_openness();
    return draw_body(posed.scene(), camera);
}

// The centre and the area of what a frame covers, in map pixels from the unit's position.
vec3 coverage_of(const MeshSprite& frame) {
    vec3 sum(0);
    for_each_point(TexelRect::of(frame.diffuse.size()), [&](TexelPoint p) {
        sum += vec3(p.x + 0.5F, p.y + 0.5F, 1) * (alpha_of(frame.diffuse.at(p.x, p.y)) / 255.0F);
    });
    return {(vec2(sum) / sum.z + vec2(frame.corner.x, frame.corner.y)) / frame.density,
            sum.z / (frame.density * frame.density)};
}

Pixel at_pixel(const MeshSprite& frame, const Image& layer, vec2 place) {
    return layer.at(floor_to_int(4 * place.x) - frame.corner.x, floor_to_int(4 * place.y) - frame.corner.y);
}

} // namespace

TEST(ModelPicture, OfABoxShowsItsTopAndFrontAtAnyElevationAndZoom) {
    const Model model = must(model_from("parts = [{ box = [10, 8, 6], at = [3, 0, 3], bevel = 0, is = 'plain' }]"));
    for (const float elevation : {overhead_elevation, 0.2F}) {
        for (const float density : {1.0F, 1.5F, 3.0F, 4.0F}) {
            const vec3 seen = coverage_of(picture_of(model, {.elevation = elevation, .density = density}));
            EXPECT_NEAR(seen.x, 3, 0.07);
            EXPECT_NEAR(seen.y, -3 * std::cos(elevation), 0.07);
            EXPECT_NEAR(seen.z, 10 * (8 * std::sin(elevation) + 6 * std::cos(elevation)), 1.3);
        }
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
    const MeshSprite frame = picture_of(must(model_from(R"(parts = [
        { box = 6, at = [-12, 0, 3], is = "team" }, { box = 6, at = [0, 0, 3], is = "plain" },
        { box = 6, at = [12, 0, 3], is = "lamp" }])")));
    const float top = -6 * cosine;
    EXPECT_GT(red_of(at_pixel(frame, frame.teamcolor, {-12, top})), 240U);
    EXPECT_EQ(red_of(at_pixel(frame, frame.teamcolor, {0, top})), 0U);
    EXPECT_EQ(red_of(at_pixel(frame, frame.emissive, {0, top})), 0U);
    EXPECT_GT(red_of(at_pixel(frame, frame.emissive, {12, top})), 60U);
}

TEST(ModelPicture, IsDarkerEastOfATowerThanWestOfItWhicheverWayItFaces) {
    const Model model =
        must(model_from("parts = [{ box = [40, 40, 1], is = 'plain' }, { box = [6, 6, 40], is = 'plain' }]"));
    for (const float heading : {0.0F, 90.0F, 270.0F}) {
        const MeshSprite frame = picture_of(model, SpriteCamera::facing(heading));
        const auto brightness = [&](float x) { return green_of(at_pixel(frame, frame.diffuse, {x, 0})); };
        EXPECT_LT(brightness(12), brightness(-12) * 0.75);
        EXPECT_LT(brightness(-3.6F), brightness(-12)) << "the tower hides half of the sky";
    }
}

TEST(ModelShadow, FallsSouthEastInEveryDirectionAndWellBelowAFlyer) {
    const Model model = must(model_from("parts = [{ ball = 8, at = [0, 0, 10], is = 'plain' }]"));
    const ModelPose pose = pose_at(model, model.clips[0], 0);
    for (const float degrees : {0.0F, 100.0F, 250.0F}) {
        const vec3 shadow = coverage_of(draw_shadow(PosedScene(pose, 0).scene(), SpriteCamera::facing(degrees)));
        EXPECT_GT(shadow.x, 2);
        EXPECT_GT(shadow.y, 2);
    }
    EXPECT_NEAR(coverage_of(draw_shadow(PosedScene(pose, ground_below(30)).scene(), {})).y, 33, 3);
}

TEST(ModelPicture, IsTheSameOnAnyInstructionSet) {
    for (const char* name : {"tank", "spitter", "warden"}) {
        const Model model = must(read_model(must(gather_model(built_in_data(), name))));
        SpriteCamera camera = SpriteCamera::facing(125);
        camera.density = 1.5F;
        const auto shadow = [&] { return draw_shadow(PosedScene(rest_pose(model), 0).scene(), camera).diffuse; };
        const MeshSprite expected = picture_of(model, camera);
        const Image expected_shadow = shadow();
        with_each_instruction_set([&] {
            const MeshSprite drawn = picture_of(model, camera);
            EXPECT_TRUE(same_pixels(drawn.diffuse, expected.diffuse)) << name;
            EXPECT_TRUE(drawn.teamcolor == expected.teamcolor && drawn.emissive == expected.emissive) << name;
            EXPECT_TRUE(same_pixels(shadow(), expected_shadow)) << name;
        });
    }
}

// The boxes decide what is culled.
TEST(SlowModels, KeepEveryFrameWithinItsPlannedBox) {
    const FileTree data = built_in_data();
    for (const std::string& name : list_models(data)) {
        const auto model = LoadedModel::of(must(gather_model(data, name)));
        const SpritePlan plan = must(model->plan({}));
        for (const PlannedLayer& layer : plan.layers) {
            const MeshSprite frame =
                model->draw({&layer, layer.steps * 2 / 3, layer.directions > 1 ? 45.0F : 0}, {}, 1, Quality::draft);
            int outside = 0;
            for_each_point(TexelRect::of(frame.diffuse.size()), [&](TexelPoint p) {
                const TexelPoint middle = (p + TexelPoint{frame.corner.x, frame.corner.y}) * 4 + TexelPoint{2, 2};
                outside += alpha_of(frame.diffuse.at(p.x, p.y)) > 0 && !layer.box.contains(middle) ? 1 : 0;
            });
            EXPECT_EQ(outside, 0) << name << " " << plan.clips[layer.clip].name.data();
        }
    }
}

} // namespace craterline::test
