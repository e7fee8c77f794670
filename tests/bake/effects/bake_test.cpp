#include "bake/effects/bake.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "base/grid.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "support/results.hpp"

namespace craterline::effects {
namespace {

using test::must;
using testing::HasSubstr;

const std::string one_step = "footprint = [16, 16]\nsteps = 1\n";
const std::string lasting = "life = 9\nopacity = 1\nsize = 3\n";

Result<Baked> baked(const std::string& source, const char* name = "art/boom.toml") {
    return bake({name, bytes_of(source)});
}

// The mean position of a frame's alpha, in map pixels from the middle of its box.
MapPosition middle_of(const File& file, std::size_t index) {
    const Anim anim = must(parse_anim(file));
    const AnimFrame frame = anim.frames.at(index);
    const Image image = anim.layer("diffuse")->decode(frame.atlas);
    double x = 0;
    double y = 0;
    double total = 0;
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint at) {
        const double alpha = alpha_of(image.at(at.x, at.y));
        x += alpha * (frame.in_box.left + at.x + 0.5 - anim.box.width / 2.0);
        y += alpha * (frame.in_box.top + at.y + 0.5 - anim.box.height / 2.0);
        total += alpha;
    });
    return {static_cast<float>(x / total / 4), static_cast<float>(y / total / 4)};
}

TEST(EffectBaker, TurnsClockwiseFromNorthAndLooksDownFrom51Degrees) {
    const Baked art =
        must(baked(one_step + "directions = 5\n[[emitters]]\nshape = 'glow'\nat = [0, 20, 10]\n" + lasting));
    const double degree = std::acos(-1) / 180;
    for (int direction = 0; direction < 5; ++direction) {
        const MapPosition middle = middle_of(art.files[0], direction);
        EXPECT_NEAR(middle.x, 20 * std::sin(45 * degree * direction), 0.1);
        EXPECT_NEAR(middle.y,
                    -20 * std::cos(45 * degree * direction) * std::sin(51 * degree) - 10 * std::cos(51 * degree), 0.1);
    }
}

TEST(EffectBaker, PlaysLightOverSmokeAndOnlyTheLayersThatShow) {
    const std::string smoke = one_step + "shadow = 0\n[[emitters]]\nshape = 'puff'\nat = [12, 0, 10]\n" + lasting;
    const Baked fire = must(baked(smoke + "heat = 1"));
    EXPECT_EQ(fire.files[2].name, "boom.toml");
    EXPECT_THAT(as_text(fire.files[2].bytes),
                HasSubstr("  { image = \"boom_light.anim\", first = 0, directions = 1, mode = \"additive\" },\n"
                          "  { image = \"boom.anim\", first = 0, directions = 1 },\n"));
    EXPECT_NEAR(middle_of(fire.files[1], 0).x, 12, 1);
    EXPECT_THAT(as_text(must(baked(smoke)).files[2].bytes), testing::Not(HasSubstr("boom_light")));
}

TEST(EffectBaker, SaysInTheClipWhetherItLoops) {
    const std::string glow = one_step + "[[emitters]]\nshape = 'glow'\n" + lasting;
    EXPECT_THAT(as_text(must(baked(glow)).files[2].bytes), HasSubstr("loops = false"));
    EXPECT_THAT(as_text(must(baked("loops = true\n" + glow)).files[2].bytes), HasSubstr("loops = true"));
}

TEST(EffectBaker, LeavesWhatFliesUnshortenedAndUncutByTheGround) {
    const std::string flying = "flies = true\n" + one_step + "[[emitters]]\nat = [0, 20, -10]\n" + lasting;
    const double below = 10 * std::cos(51 * std::acos(-1) / 180);
    EXPECT_NEAR(middle_of(must(baked(flying + "shape = 'glow'")).files[0], 0).y, below - 20, 0.1);
    EXPECT_NEAR(middle_of(must(baked(flying + "shape = 'drop'")).files[1], 0).y, below - 20, 0.1);
    EXPECT_NEAR(middle_of(must(baked(flying + "shape = 'puff'")).files[1], 0).y, below - 20, 1);
}

TEST(EffectBaker, MakesTexturesWithNoSeam) {
    const Baked art =
        must(baked("side = 64\nbackground = [0, 0, 0]\ncolor = [1, 1, 1]\n"
                   "webs = [{ cells = 3, width = 3, brightness = 3 }]",
                   "web.dds.toml"));
    const Image image = decode_dds(must(parse_dds(art.files.at(0))));
    std::vector<int> jumps(64); // between each row and column and the next
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint p) {
        const auto green = [&](int x, int y) { return static_cast<int>(green_of(image.at(x % 64, y % 64))); };
        jumps[p.x] += std::abs(green(p.x, p.y) - green(p.x + 1, p.y));
        jumps[p.y] += std::abs(green(p.x, p.y) - green(p.x, p.y + 1));
    });
    EXPECT_GT(jumps.back(), 0);
    EXPECT_LE(jumps.back(), *std::max_element(jumps.begin(), jumps.end() - 1));
}

TEST(EffectBaker, RefusesABadSourceWithItsLineAndCause) {
    const std::string puff = one_step + "[[emitters]]\nshape = 'puff'\n" + lasting;
    const auto refusal = [](const std::string& source) { return test::refusal_of(baked(source)); };
    EXPECT_THAT(refusal(puff + "colour = 1"), HasSubstr("art/boom.toml:8: \"colour\" is not known"));
    EXPECT_THAT(refusal(puff + "distance = [5, 2]"), HasSubstr(":8: \"distance\" must give its smaller number first"));
    EXPECT_THAT(refusal(puff + "growth = []"), HasSubstr(":8: \"growth\" must have at least one number"));
    EXPECT_THAT(refusal(puff + "distance = 200"), HasSubstr(":3: \"emitters\" has one that reaches 203 map pixels"));
    EXPECT_THAT(refusal("directions = 7\n" + puff), HasSubstr(":1: \"directions\" must be 1, 5, 9, 17 or an even"));
    EXPECT_THAT(refusal(puff + "start = 50"), HasSubstr("nothing shows"));
    EXPECT_THAT(refusal("loops = true\nticks_per_step = 0.5\n" + puff),
                HasSubstr(":7: \"life\" must be at most 16 times"));
    EXPECT_THAT(refusal(""), HasSubstr("\"footprint\" is missing"));
}

} // namespace
} // namespace craterline::effects
