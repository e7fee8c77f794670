#include "bake/effects/effect_frames.hpp"

#include <gmock/gmock.h>

#include "bake/effects/particles.hpp"
#include "base/grid.hpp"
#include "support/results.hpp"

namespace craterline::effects {
namespace {

using testing::ElementsAre;

ParticleSystem effect_of(const std::string& source) {
    return test::must(parse_effect({"boom.toml", bytes_of("footprint = [16, 16]\n" + source)}));
}

std::vector<float> ages_at(const ParticleSystem& effect, float time) {
    const std::vector<Particle> particles = emit_particles(effect, 0);
    std::vector<float> ages;
    for (const Speck& speck : specks_at(effect, particles, time)) { ages.push_back(speck.age); }
    std::ranges::sort(ages);
    return ages;
}

// At a texel that counts from the effect's position.
int light_at(const EffectFrames& frames, std::size_t index, TexelPoint at) {
    const NewAnimFrame& frame = frames.light.at(index);
    const int x = at.x + frames.box.width / 2 - frame.offset.x;
    const int y = at.y + frames.box.height / 2 - frame.offset.y;
    const bool inside = x >= 0 && y >= 0 && x < frame.diffuse.width() && y < frame.diffuse.height();
    return inside ? static_cast<int>(alpha_of(frame.diffuse.at(x, y))) : 0;
}

const std::string loop = "loops = true\nsteps = 8\n[[emitters]]\nshape = 'glow'\nsize = 3\n";

TEST(EffectLoop, CarriesAParticleOverTheSeamAndOverlapsOneThatOutlivesTheLoop) {
    EXPECT_THAT(ages_at(effect_of(loop + "start = 6\nlife = 4"), 1), ElementsAre(3));
    EXPECT_THAT(ages_at(effect_of(loop + "start = 6\nlife = 4"), 3), ElementsAre());
    EXPECT_THAT(ages_at(effect_of(loop + "start = 6\nlife = 20"), 1), ElementsAre(3, 11, 19));
}

TEST(EffectLoop, SpacesBirthsEvenlyUnlessGivenAStart) {
    EXPECT_THAT(ages_at(effect_of(loop + "count = 4\nlife = 8"), 0.5F), ElementsAre(0.5F, 2.5F, 4.5F, 6.5F));
}

TEST(EffectFrames, ScattersBirthplacesOverAnEllipse) {
    const ParticleSystem effect = effect_of(loop + "count = 200\nlife = 1\nscatter = [20, 5, 0]");
    vec3 reach{};
    for (const Particle& particle : emit_particles(effect, 0)) {
        EXPECT_LE(glm::length(particle.origin / vec3(20, 5, 1)), 1.001F);
        reach = glm::max(reach, glm::abs(particle.origin));
    }
    EXPECT_GT(reach.x, 18);
    EXPECT_GT(reach.y, 4.5F);
}

TEST(EffectFrames, OverlappingBeamsAddUpToAnEvenLine) {
    const EffectFrames frames = render_effect(
        effect_of("steps = 1\ndirections = 5\nflies = true\n[[emitters]]\nshape = 'beam'\nlife = 1\nat = [0, -5, 0]\n"
                  "azimuth = 0\nelevation = 0\ndistance = 10\nease = 0.01\nfade = 4\nsize = 4\nopacity = 0.8"));
    constexpr int spacing = 6 * hd_texels_per_pixel;
    for (int along = 0; along < spacing; ++along) {
        EXPECT_NEAR(light_at(frames, 0, {0, along}) + light_at(frames, 0, {0, along - spacing}), 204, 3) << along;
        EXPECT_NEAR(light_at(frames, 2, {along, 0}) + light_at(frames, 2, {along - spacing, 0}), 204, 3) << along;
    }
}

TEST(EffectFrames, AWebIsBrightThreadsWithDarkBetween) {
    const EffectFrames frames = render_effect(effect_of(
        "steps = 1\n[[emitters]]\nshape = 'web'\nflat = true\nlife = 1\nsize = 40\nwidth = 0.4\nopacity = 1"));
    int bright = 0;
    int dark = 0;
    for_each_point(TexelRect{-50, -50, 50, 50}, [&](TexelPoint at) {
        bright += static_cast<int>(light_at(frames, 0, at) > 200);
        dark += static_cast<int>(light_at(frames, 0, at) < 40);
    });
    EXPECT_GT(bright, 200);
    EXPECT_GT(dark, 5000);
}

} // namespace
} // namespace craterline::effects
