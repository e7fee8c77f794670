#include "game/audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "base/math/hash.hpp"
#include "game/audio/synthesis.hpp"

namespace craterline {
namespace {

constexpr int most_voices = 24, most_of_one_sound = 4;
constexpr std::uint32_t variants = 3;
constexpr float pitch_spread = 0.07F;                // either way
constexpr int longest_lag = Mixer::sample_rate / 40; // of a shot that joins others, so that a volley is ragged
constexpr float fade_step = 1.0F / 256;              // a sample: 6 ms from all to nothing
constexpr float knee = 0.6F, ceiling = 0.97F;
constexpr float recovery = 4.0F / Mixer::sample_rate; // of the limiter, a sample

// The rest tell the player something, so they keep their pitch and no battle drowns them.
constexpr bool is_of_battle(Sound sound) { return sound < Sound::alert; }

// 0 for NaN.
float within(float value, float least, float most) { return std::isnan(value) ? 0 : std::clamp(value, least, most); }

// Straight up to the knee, then bending towards the ceiling.
float softened(float sample) {
    const float excess = std::abs(sample) - knee;
    if (excess <= 0) { return sample; }
    return std::copysign(knee + excess / (1 + excess / (ceiling - knee)), sample);
}

struct Voice {
    Sound sound = Sound::gun;
    std::span<const float> samples;
    float left = 0, right = 0;
    double position = 0, step = 1; // in samples; negative until it starts
    float fade = 1;
    bool leaving = false; // fading out, having lost its place

    bool ended() const { return fade <= 0 || position + 1 >= static_cast<double>(samples.size()); }

    // How much it would be missed.
    float worth() const {
        const auto played = static_cast<float>(std::max(position, 0.0) / static_cast<double>(samples.size()));
        return (left * left + right * right) * (1 - played) * (1 - played) + (is_of_battle(sound) ? 0.0F : 1.0F);
    }

    float next() {
        const double at = position;
        position += step;
        if (leaving) { fade -= fade_step; }
        if (at < 0) { return 0; }
        const auto index = static_cast<std::size_t>(at);
        const auto between = static_cast<float>(at - static_cast<double>(index));
        return (samples[index] + (samples[index + 1] - samples[index]) * between) * fade;
    }
};

} // namespace

struct Mixer::State {
    // Apart from `playing`, so that making a sound never holds up the speakers.
    std::mutex making;
    std::array<std::array<std::vector<float>, variants>, sound_names.size()> made;
    std::uint32_t plays = 0;

    std::mutex playing;
    std::vector<Voice> voices;
    float volume = 1, wanted_volume = 1;
    float loudness = 0; // the recent peak, which the limiter divides by

    Voice voice_for(Sound sound) {
        const std::scoped_lock lock(making);
        const int play = static_cast<int>(plays++);
        const bool varies = is_of_battle(sound);
        const std::uint32_t variant = varies ? hash_position(play, 0) % variants : 0;
        std::vector<float>& samples = made.at(static_cast<std::size_t>(sound))[variant];
        if (samples.empty()) { samples = synthesise(sound, variant); }
        if (!varies) { return {.sound = sound, .samples = samples}; }
        return {.sound = sound,
                .samples = samples,
                .position = -longest_lag * unit_fraction(hash_position(play, 1)),
                .step = 1 + pitch_spread * (2 * unit_fraction(hash_position(play, 2)) - 1)};
    }

    // When there is no room, the voice that matters least gives way, which may be the new one.
    void admit(Voice voice) {
        const auto is_twin = [&](const Voice& other) { return !other.leaving && other.sound == voice.sound; };
        const auto twins = std::ranges::count_if(voices, is_twin);
        const bool too_alike = twins >= (is_of_battle(voice.sound) ? most_of_one_sound : 1);
        if (twins == 0) { voice.position = 0; }
        if (too_alike || std::ranges::count(voices, false, &Voice::leaving) >= most_voices) {
            const auto weakest = std::ranges::min_element(voices, {}, [&](const Voice& other) {
                return other.leaving || (too_alike && !is_twin(other)) ? HUGE_VALF : other.worth();
            });
            if (weakest->worth() >= voice.worth()) { return; }
            weakest->leaving = true;
            if (weakest->position <= 0) { voices.erase(weakest); }
        }
        voices.push_back(voice);
    }
};

Mixer::Mixer() : state_(std::make_unique<State>()) {}

Mixer::~Mixer() = default;

void Mixer::play(Sound sound, float pan, float gain) {
    gain = within(gain, 0, 1);
    if (gain == 0) { return; }
    Voice voice = state_->voice_for(sound);
    const float angle = (within(pan, -1, 1) + 1) * std::numbers::pi_v<float> / 4;
    voice.left = gain * std::cos(angle);
    voice.right = gain * std::sin(angle);
    const std::scoped_lock lock(state_->playing);
    state_->admit(voice);
}

void Mixer::set_volume(int percent) {
    const std::scoped_lock lock(state_->playing);
    state_->wanted_volume = static_cast<float>(std::clamp(percent, 0, 100)) / 100;
    if (state_->voices.empty()) { state_->volume = state_->wanted_volume; }
}

bool Mixer::is_silent() const {
    const std::scoped_lock lock(state_->playing);
    return state_->voices.empty();
}

void Mixer::mix(std::span<std::int16_t> stereo) {
    State& state = *state_;
    const std::scoped_lock lock(state.playing);
    std::ranges::fill(stereo, std::int16_t{0});
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
        float left = 0;
        float right = 0;
        for (Voice& voice : state.voices) {
            if (voice.ended()) { continue; }
            const float sample = voice.next();
            left += sample * voice.left;
            right += sample * voice.right;
        }
        // A barrage is turned down as a whole, which distorts far less than bending each of its peaks.
        state.loudness = std::max({1.0F, state.loudness * (1 - recovery), std::abs(left), std::abs(right)});
        state.volume += std::clamp(state.wanted_volume - state.volume, -fade_step, fade_step);
        const float scale = state.volume * INT16_MAX;
        stereo[i] = static_cast<std::int16_t>(softened(left / state.loudness) * scale);
        stereo[i + 1] = static_cast<std::int16_t>(softened(right / state.loudness) * scale);
    }
    std::erase_if(state.voices, [](const Voice& voice) { return voice.ended(); });
}

} // namespace craterline
