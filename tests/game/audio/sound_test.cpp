#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "game/audio/mixer.hpp"

namespace craterline {
namespace {

using Samples = std::vector<std::int16_t>;

Samples listen(Mixer& mixer, double seconds) {
    Samples samples(2 * static_cast<std::size_t>(seconds * Mixer::sample_rate), 12'345);
    mixer.mix(samples);
    return samples;
}

Samples alone(Sound sound, float pan = 0, float gain = 1, int volume = 100) {
    Mixer mixer;
    mixer.set_volume(volume);
    mixer.play(sound, pan, gain);
    return listen(mixer, 1);
}

double energy(const Samples& samples, std::size_t channel) {
    double sum = 0;
    for (std::size_t i = channel; i < samples.size(); i += 2) { sum += samples[i] * samples[i]; }
    return sum;
}

int peak(const Samples& samples) {
    const auto [least, most] = std::ranges::minmax(samples);
    return std::max<int>(-least, most);
}

int steepest_step(const Samples& samples) {
    int steepest = 0;
    for (std::size_t i = 2; i < samples.size(); ++i) {
        steepest = std::max(steepest, std::abs(samples[i] - samples[i - 2]));
    }
    return steepest;
}

TEST(Mixer, MakesEverySoundAudibleFromSilenceToSilence) {
    for (std::size_t i = 0; i < sound_names.size(); ++i) {
        SCOPED_TRACE(sound_names.at(i));
        Mixer mixer;
        mixer.play(static_cast<Sound>(i));
        const Samples samples = listen(mixer, 4);
        EXPECT_GT(peak(samples), 3000);
        EXPECT_EQ(samples[0], 0);
        const auto last =
            std::ranges::find_if(samples.rbegin(), samples.rend(), [](int sample) { return sample != 0; });
        ASSERT_NE(last, samples.rend());
        EXPECT_LT(std::abs(*last), 30);
        EXPECT_EQ(peak(listen(mixer, 0.1)), 0);
    }
}

TEST(Mixer, PansWithConstantPower) {
    const double whole = energy(alone(Sound::gun, -1), 0);
    EXPECT_EQ(energy(alone(Sound::gun, -1), 1), 0);
    EXPECT_EQ(energy(alone(Sound::gun, 1), 0), 0);
    EXPECT_NEAR(energy(alone(Sound::gun, 0), 0) / whole, 0.5, 0.01);
    for (const float pan : {-0.5F, 0.0F, 0.3F, 1.0F}) {
        const Samples samples = alone(Sound::gun, pan);
        EXPECT_NEAR((energy(samples, 0) + energy(samples, 1)) / whole, 1, 0.01) << pan;
    }
}

TEST(Mixer, ScalesByGainAndVolume) {
    const int full = peak(alone(Sound::alert));
    EXPECT_NEAR(peak(alone(Sound::alert, 0, 0.5F)), full / 2.0, 2);
    EXPECT_NEAR(peak(alone(Sound::alert, 0, 1, 25)), full / 4.0, 2);
    EXPECT_EQ(peak(alone(Sound::alert, 0, 1, 0)), 0);
}

TEST(Mixer, BringsWildArgumentsIntoRange) {
    EXPECT_EQ(alone(Sound::gun, 9, 9, 900), alone(Sound::gun, 1, 1, 100));
    EXPECT_EQ(alone(Sound::gun, NAN), alone(Sound::gun, 0));
    EXPECT_EQ(peak(alone(Sound::gun, 0, NAN)), 0);
}

TEST(Mixer, NeverClipsUnderABarrage) {
    Mixer mixer;
    int loudest = 0;
    for (int tick = 0; tick < 50; ++tick) {
        for (int shot = 0; shot < 200; ++shot) { mixer.play(static_cast<Sound>(shot % 11), -1); }
        const Samples samples = listen(mixer, 0.04);
        loudest = std::max(loudest, peak(samples));
        EXPECT_LT(steepest_step(samples), 32'768); // a sample that wrapped round would jump further
    }
    EXPECT_GT(loudest, 20'000);
    EXPECT_LT(loudest, 32'000);
}

TEST(Mixer, PlaysAFewOfAHundredShotsAtOnce) {
    Mixer mixer;
    for (int shot = 0; shot < 100; ++shot) { mixer.play(Sound::gun, 0, 0.1F); }
    const double shots = energy(listen(mixer, 1), 0) / energy(alone(Sound::gun, 0, 0.1F), 0);
    EXPECT_GT(shots, 2);
    EXPECT_LT(shots, 8);
}

TEST(Mixer, VariesShotsButNotSignals) {
    Mixer mixer;
    const auto hear = [&](Sound sound) {
        mixer.play(sound);
        return listen(mixer, 1);
    };
    EXPECT_NE(hear(Sound::gun), hear(Sound::gun));
    EXPECT_EQ(hear(Sound::finished), hear(Sound::finished));
}

TEST(Mixer, KeepsAnAlertThroughABattle) {
    Mixer mixer;
    mixer.play(Sound::alert, 1, 0.5F);
    for (int shot = 0; shot < 200; ++shot) { mixer.play(static_cast<Sound>(shot % 11), -1); }
    EXPECT_GT(energy(listen(mixer, 1), 1), energy(alone(Sound::alert, 1, 0.5F), 1) / 20);
}

TEST(Mixer, CutsOffAndMutesWithoutAClick) {
    const int usual = steepest_step(alone(Sound::refusal));
    Mixer mixer;
    Samples heard;
    for (int i = 0; i < 20; ++i) {
        mixer.play(Sound::refusal);
        mixer.set_volume(i % 3 == 2 ? 0 : 100);
        std::ranges::copy(listen(mixer, 0.037), std::back_inserter(heard));
    }
    EXPECT_LT(steepest_step(heard), 2 * usual);
}

} // namespace
} // namespace craterline
