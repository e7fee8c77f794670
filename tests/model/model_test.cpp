#include <map>

#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "model/model_text.hpp"
#include "model/pose.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

const std::string one_box = "parts = [{ box = 2, is = 'plain' }]\n";

Model one_part(const std::string& keys) { return must(model_from("parts = [{ is = 'plain', " + keys + " }]")); }

// By the divergence theorem, so it is right only for a closed surface that faces outwards.
double volume_of(const std::string& keys) {
    const Model model = one_part(keys);
    double volume = 0;
    for (const Piece& piece : pose_at(model, model.clips[0], 0).pieces) {
        const Mesh& mesh = *piece.part->mesh;
        for (const Face& face : mesh.faces) {
            const auto corner = [&](int which) { return mesh.vertices[face.corners[which]].position; };
            volume += std::abs(determinant(mat3(piece.transform))) * dot(corner(0), cross(corner(1), corner(2))) / 6;
        }
    }
    return volume;
}

Bounds extent_of(const Model& model, std::size_t clip = 0, int step = 0) {
    Bounds bounds;
    for (const Piece& piece : pose_at(model, model.clips.at(clip), step).pieces) { bounds.add(bounds_of(piece)); }
    return bounds;
}

std::vector<vec3> centres_of(const Model& model, int step = 0) {
    std::vector<vec3> centres;
    for (const Piece& piece : pose_at(model, model.clips[0], step).pieces) { centres.emplace_back(piece.transform[3]); }
    return centres;
}

testing::Matcher<vec3> near(float x, float y, float z) {
    return testing::Truly([=](vec3 point) { return distance(point, vec3(x, y, z)) < 0.01F; });
}

} // namespace

TEST(ModelFile, IsRefusedWithLineAndCause) {
    const std::string clip = one_box + "[clips.move]\n";
    const std::map<std::string, std::string> refusals{
        {"", "m.toml:1: the model has no parts"},
        {"parts = [\n{ box = 2, is = 'gilt' }]", R"(m.toml:3: "is" names an unknown material, "gilt")"},
        {"parts = [{ box = 2, ball = 2, is = 'plain' }]", R"(m.toml:2: "parts" needs one shape)"},
        {"parts = [{ box = 2, size = 2, is = 'plain' }]", R"(m.toml:2: "size" is not known here)"},
        {"parts = [{ box = [2, 0, 2], is = 'plain' }]", R"(m.toml:2: "box" must be a number from 0.05 to 400)"},
        {"parts = [{ cyl = 2, to = [1, 2, 3], is = 'plain' }]", R"(m.toml:2: "parts" needs either "at", or both)"},
        {"parts = [{ cyl = 2, from = [1, 1, 1], to = [1, 1, 1], is = 'plain' }]", R"(m.toml:2: "to" must differ)"},
        {"parts = [{ torus = [4, 3], is = 'plain' }]", R"(m.toml:2: "torus" must be at least twice)"},
        {"parts = [{ plate = [[0, 0], [1, 1], [2, 2]], is = 'plain' }]", R"(m.toml:2: "plate" has a side)"},
        {"parts = [{ plate = [[0, 0], [9, 0], [9, 1], [1, 1], [1, 9], [0, 9]], is = 'plain' }]",
         R"(m.toml:2: "plate" has a side)"},
        {"parts = [{ box = 2, ring = 0, is = 'plain' }]", R"(m.toml:2: "ring" needs a whole count)"},
        {"parts = [{ box = 2, repeat = [[99, 1, 0, 0], [99, 0, 1, 0]], is = 'plain' }]",
         R"(m.toml:2: "repeat" needs a whole count)"},
        {one_box + "[materials]\nx = { color = '#12345g' }", R"(m.toml:4: "color" must be a colour)"},
        {one_box + "[joints.arm]\non = 'hand'", R"(m.toml:4: "on" must name an earlier joint)"},
        {clip + "leg.rx = 3", R"(m.toml:4: "leg" is neither a joint nor)"},
        {clip + "body.pitch = 3", R"(m.toml:4: "pitch" is not a channel)"},
        {clip + "body.rx = []", R"(m.toml:4: "rx" needs at least one key)"},
        {clip + "body.spin_z = [1, 2]", R"(m.toml:4: "spin_z" must be one number)"},
        {clip + "directions = 9", R"(m.toml:4: "directions" must be 1, 17 or an even number)"},
        {clip + "like = 'run'", R"(m.toml:4: "like" must name an earlier clip)"},
        {clip + "body.x = 500", R"(m.toml:3: "move" puts a part more than 400 map pixels)"},
    };
    for (const auto& [text, refusal] : refusals) {
        EXPECT_THAT(refusal_of(model_from(text)), testing::StartsWith(refusal));
    }
    EXPECT_THAT(refusal_of(read_model({{"m.toml", {}}, {}, {{"materials.toml", bytes_of("\na = { metal = 2 }")}}})),
                testing::StartsWith(R"(materials.toml:2: "metal")"));
}

TEST(ModelFile, OfTheManualIsAccepted) {
    const File manual = must(os::read_file(source_folder() / "docs/art/models.md"));
    const std::string_view text = as_text(manual.bytes);
    const std::size_t start = text.find("```toml\n") + 8;
    const File example{"example.toml", bytes_of(text.substr(start, text.find("```", start) - start))};
    EXPECT_EQ(refusal_of(read_model({example, {}, {must(built_in_data().read("models/materials.toml"))}})),
              "(accepted)");
}

TEST(ModelShapes, HaveTheVolumesOfTheirFormulas) {
    const std::map<std::string, double> volumes{
        {"box = [10, 20, 30], bevel = 0", 6000},
        {"box = [10, 20, 30], bevel = 0, axis = 'y', lean = [4, 2], at = [9, 0, 0], mirror = true", 12000},
        {"box = [10, 10, 30], bevel = 0, taper = 0.5", 30.0 / 3 * (100 + 50 + 25)},
        {"cyl = [40, 10], axis = '-x'", pi * 400 * 10},
        {"cyl = [40, 10], wall = 5", pi * (400 - 225) * 10},
        {"cyl = [20, 10], sides = 6, bevel = 0", 2 * std::numbers::sqrt3 * 100 * 10},
        {"cyl = [40, 30], bevel = 0, profile = [[1, 0], [1, 0.5], [0, 1]]", pi * 400 * (15 + 5)},
        {"ball = [40, 60, 80]", 4.0 / 3 * pi * 20 * 30 * 40},
        {"dome = [60, 20]", 2.0 / 3 * pi * 900 * 20},
        {"cone = [60, 50]", pi * 900 * 50 / 3},
        {"limb = 40, from = [0, 0, 0], to = [30, 40, 0]", pi * 400 * 50 + 4.0 / 3 * pi * 8000},
        {"torus = [120, 30]", 2 * pi * 45 * pi * 225},
        {"plate = [[0, 0], [0, 30], [40, 0]], thick = 5, bevel = 0", 3000},
    };
    for (const auto& [keys, volume] : volumes) { EXPECT_NEAR(volume_of(keys) / volume, 1, 0.025) << keys; }
}

TEST(ModelShapes, StandWhereTheFileSays) {
    const Bounds box = extent_of(one_part("box = [2, 4, 6], axis = 'x', at = [10, 20, 30], turn = [0, 0, 90]"));
    EXPECT_THAT(box.low, near(8, 19, 27));
    EXPECT_THAT(box.high, near(12, 21, 33));
    const Bounds beam = extent_of(one_part("box = [2, 4], from = [1, 0, 5], to = [1, 10, 5]"));
    EXPECT_THAT(beam.low, near(0, 0, 3));
    EXPECT_THAT(beam.high, near(2, 10, 7));
    const Bounds plate =
        extent_of(one_part("plate = [[1, 2], [7, 2], [1, 5]], axis = 'x', thick = 2, at = [9, 0, 0], bevel = 0"));
    EXPECT_THAT(plate.low, near(8, 1, 2));
    EXPECT_THAT(plate.high, near(10, 7, 5));
}

TEST(ModelCopies, RepeatThenRingThenMirror) {
    EXPECT_THAT(
        centres_of(one_part(
            "box = 1, at = [3, 0, 0], repeat = [2, 0, 0, 5], ring = [2, 90], about = [2, 0, 0], mirror = true")),
        testing::UnorderedElementsAre(near(3, 0, 0), near(3, 0, 5), near(2, 1, 0), near(2, 1, 5), near(-3, 0, 0),
                                      near(-3, 0, 5), near(-2, 1, 0), near(-2, 1, 5)));
}

TEST(ModelClips, PassThroughTheirKeysWithoutOvershooting) {
    const std::vector<float> keys{0, 10, 10, 4};
    for (int i = 0; i < 4; ++i) {
        EXPECT_NEAR(value_at(keys, i / 4.0F - 1, true), keys[i], 1e-4);
        EXPECT_NEAR(value_at(keys, i / 3.0F, false), keys[i], 1e-4);
    }
    EXPECT_FLOAT_EQ(value_at(keys, 0.375F, true), 10);
    EXPECT_FLOAT_EQ(value_at(keys, 0.0625F, true), 10 * (3 * 0.0625F - 2 * 0.015625F)); // 3t^2 - 2t^3 at a quarter
}

TEST(ModelClips, SwingMirroredLimbsOutOfPhaseAndCarryTheirChildren) {
    const Model model = must(model_from(R"(
        joints.leg = { at = [2, 0, 10], mirror = true, phase = 0.5 }
        joints.shin = { on = "leg", at = [2, 0, 6], parts = [{ ball = 1, at = [2, 0, 0], is = "plain" }] }
        clips.idle = { steps = 2, leg.rx = [30, -30], shin.rx = [-30, -60], body.z = 1 })"));
    const float knee = 11 - 4 * std::cos(pi / 6);
    EXPECT_THAT(centres_of(model), testing::ElementsAre(near(2, 2, knee - 6), near(-2, -8, knee)));
    EXPECT_THAT(centres_of(model, 1), testing::ElementsAre(near(2, -8, knee), near(-2, 2, knee - 6)));
}

TEST(ModelClips, SpinEvenlyAndShowHiddenJoints) {
    const Model model = must(model_from(R"(
        joints.rotor = { hidden = true, parts = [{ ball = 1, at = [5, 0, 0], is = "plain" }] }
        clips.idle = { steps = 4, rotor.spin_z = 360, rotor.show = [1, 0] })"));
    EXPECT_THAT(centres_of(model, 1), testing::ElementsAre(near(0, 5, 0)));
    EXPECT_THAT(centres_of(model, 2), testing::IsEmpty());
}

TEST(ModelClips, ThatAreReadyMadeBuildUpAndFallDown) {
    for (const std::string make : {"scaffold", "growth", "warp", "burst", "splat", "topple", "collapse"}) {
        SCOPED_TRACE(make);
        const bool builds = make == "scaffold" || make == "growth" || make == "warp";
        const Model model =
            must(model_from("parts = [{ box = 8, at = [0, 0, 4], repeat = [5, 0, 0, 8], is = 'plain' }]\n" +
                            std::string(builds ? "clips.construction" : "clips.death") + ".make = '" + make + "'"));
        const AnimationClip& clip = model.clips.at(1);
        const ModelPose last = pose_at(model, clip, clip.steps - 1);
        EXPECT_FALSE(clip.loops);
        EXPECT_LT(extent_of(model, 1, builds ? 0 : clip.steps - 1).high.z, 16);
        EXPECT_GT(extent_of(model, 1, builds ? clip.steps - 1 : 0).high.z, 38);
        if (builds) {
            EXPECT_EQ(last, pose_at(model, model.clips[0], 0));
        } else {
            EXPECT_LT(last.opacity, 0.2);
        }
    }
}

} // namespace craterline::test
