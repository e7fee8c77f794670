#include "game/audio/synthesis.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/math/hash.hpp"

namespace craterline {
namespace {

constexpr float rate = Mixer::sample_rate;
constexpr float pi = std::numbers::pi_v<float>;

// Notes, in hertz.
constexpr float d3 = 146.8F, a3 = 220, c4 = 261.6F, d4 = 293.7F, e4 = 329.6F, f4 = 349.2F, g4 = 392, a4 = 440;
constexpr float c5 = 523.3F, e5 = 659.3F, g5 = 784, c6 = 1046.5F;

enum class Source : std::uint8_t { sine, bell, brass, rumble, hiss };

// One part of a sound. Times are seconds. The pitch of noise is that of its filter.
struct SoundPart {
    Source source = Source::sine;
    float from_hz = 440, to_hz = 440;
    float length = 0.2F; // in which it dies away
    float level = 1;
    float start = 0, attack = 0.002F;
    float flutter_hz = 0;
};

struct Recipe {
    float peak = 0.5F;
    std::vector<SoundPart> layers;
};

SoundPart note(Source source, float hz, float start, float length) {
    return {source, hz, hz, length, 1, start, source == Source::brass ? 0.03F : 0.004F};
}

Recipe recipe_for(Sound sound) {
    using enum Source;
    switch (sound) {
        case Sound::gun:
            return {0.35F, {{hiss, 3200, 1100, 0.09F}, {rumble, 1400, 300, 0.2F, 0.6F}, {sine, 220, 80, 0.07F, 0.6F}}};
        case Sound::cannon:
            return {0.65F, {{hiss, 2200, 600, 0.09F, 0.8F}, {rumble, 900, 90, 0.85F}, {sine, 130, 40, 0.4F, 1.3F}}};
        case Sound::missile:
            return {0.35F,
                    {{sine, 170, 70, 0.1F, 0.7F}, {hiss, 700, 3400, 0.8F, 1, 0, 0.09F}, {rumble, 500, 250, 0.5F}}};
        case Sound::flame:
            return {0.35F, {{rumble, 900, 400, 0.8F, 1, 0, 0.1F, 23}, {hiss, 3000, 1800, 0.6F, 0.25F, 0, 0.06F, 37}}};
        case Sound::spit:
            return {0.3F, {{hiss, 1200, 4200, 0.24F, 1, 0, 0.02F, 60}, {sine, 260, 900, 0.13F, 0.7F, 0, 0.008F}}};
        case Sound::bite:
            return {0.3F,
                    {{hiss, 2600, 1500, 0.04F},
                     {hiss, 1500, 500, 0.16F, 1, 0.05F, 0.002F, 90},
                     {sine, 190, 90, 0.09F, 0.7F, 0.05F}}};
        case Sound::beam:
            return {0.28F, {{bell, 1900, 320, 0.42F, 1, 0, 0.004F, 55}, {brass, 240, 150, 0.38F, 0.5F, 0, 0.01F}}};
        case Sound::explosion_small:
            return {0.6F,
                    {{rumble, 2600, 140, 0.9F, 1, 0, 0.004F},
                     {sine, 110, 42, 0.35F},
                     {hiss, 2800, 1200, 0.5F, 0.2F, 0.05F, 0.03F, 31}}};
        case Sound::explosion_large:
            return {0.85F,
                    {{rumble, 2000, 70, 2, 1, 0, 0.006F},
                     {sine, 80, 28, 1, 1.3F},
                     {rumble, 700, 60, 2.1F, 0.7F, 0.18F, 0.03F, 9},
                     {hiss, 2600, 900, 1.4F, 0.15F, 0.15F, 0.1F, 19}}};
        case Sound::splat:
            return {0.4F,
                    {{hiss, 1600, 280, 0.34F, 1, 0, 0.006F, 42},
                     {sine, 210, 60, 0.13F},
                     {sine, 300, 640, 0.06F, 0.3F, 0.13F}}};
        case Sound::stomp: return {0.7F, {{sine, 95, 34, 0.5F, 2, 0, 0.005F}, {rumble, 420, 70, 0.65F}}};
        case Sound::alert:
            return {0.4F,
                    {note(brass, 880, 0, 0.3F), note(brass, 622, 0.17F, 0.3F), note(brass, 880, 0.34F, 0.3F),
                     note(brass, 622, 0.51F, 0.4F)}};
        case Sound::finished:
            return {0.35F, {note(bell, e5, 0, 0.4F), note(bell, g5, 0.09F, 0.4F), note(bell, c6, 0.18F, 0.7F)}};
        case Sound::refusal: return {0.3F, {note(brass, 165, 0, 0.17F), note(brass, 131, 0.13F, 0.28F)}};
        case Sound::click: return {0.2F, {{sine, 1700, 1200, 0.04F}, {hiss, 4000, 3000, 0.015F, 0.4F}}};
        case Sound::acknowledge: return {0.2F, {note(bell, 740, 0, 0.09F), note(bell, 988, 0.06F, 0.14F)}};
        case Sound::victory:
            return {0.55F,
                    {note(brass, g4, 0, 0.45F), note(brass, c5, 0.18F, 0.45F), note(brass, e5, 0.36F, 0.45F),
                     note(brass, g5, 0.6F, 2.2F), note(brass, c5, 0.6F, 2.2F), note(brass, e4, 0.6F, 2.2F),
                     note(brass, c4, 0.6F, 2.2F)}};
        case Sound::defeat:
            return {0.5F,
                    {note(brass, a4, 0, 0.8F), note(brass, f4, 0.4F, 0.8F), note(brass, e4, 0.8F, 0.8F),
                     note(brass, d4, 1.2F, 2.2F), note(brass, a3, 1.2F, 2.2F), note(brass, d3, 1.2F, 2.2F)}};
    }
    return {};
}

// Gives a source's samples one after another, at a pitch that may change.
class Oscillator {
public:
    Oscillator(Source source, std::uint32_t seed) : source_(source), count_(seed) {}

    float next(float hz) {
        const float step = 2 * pi * hz / rate;
        if (source_ == Source::rumble || source_ == Source::hiss) { return filtered_noise(step); }
        phase_ += step;
        if (phase_ > 2 * pi) { phase_ -= 2 * pi; }
        if (source_ == Source::sine) { return std::sin(phase_); }
        // Bending the phase by itself adds overtones: all of them for brass, the odd ones for a bell.
        return source_ == Source::brass ? std::sin(phase_ + 1.3F * std::sin(phase_))
                                        : std::sin(phase_ + 0.6F * std::sin(2 * phase_));
    }

private:
    // A state-variable filter. The division keeps the noise as loud through a narrow filter as through a wide one.
    float filtered_noise(float step) {
        const float noise = 2 * unit_fraction(scramble(count_++)) - 1;
        low_ += step * band_;
        band_ += step * (noise - low_ - band_);
        return (source_ == Source::rumble ? low_ : band_) * 1.2F / std::sqrt(step);
    }

    Source source_;
    std::uint32_t count_;
    float phase_ = 0, low_ = 0, band_ = 0;
};

void add_layer(std::vector<float>& samples, const SoundPart& layer, std::uint32_t seed) {
    const auto first = static_cast<std::size_t>(layer.start * rate);
    const auto count = static_cast<std::size_t>(layer.length * rate);
    samples.resize(std::max(samples.size(), first + count + 1));
    Oscillator oscillator(layer.source, seed);
    const float glide = std::pow(layer.to_hz / layer.from_hz, 1 / static_cast<float>(count));
    float hz = layer.from_hz;
    for (std::size_t i = 0; i < count; ++i) {
        const float time = static_cast<float>(i) / rate;
        const float left = 1 - time / layer.length;
        const float flutter = 0.7F + 0.3F * std::cos(2 * pi * layer.flutter_hz * time);
        const float envelope = std::min(time / layer.attack, 1.0F) * left * left * left;
        samples[first + i] += layer.level * envelope * flutter * oscillator.next(hz);
        hz *= glide;
    }
}

} // namespace

std::vector<float> synthesise(Sound sound, std::uint32_t variant) {
    const Recipe recipe = recipe_for(sound);
    std::vector<float> samples;
    int index = 0;
    for (const SoundPart& layer : recipe.layers) {
        add_layer(samples, layer, hash_position(static_cast<int>(sound), index++, variant));
    }
    float peak = 0;
    for (const float sample : samples) { peak = std::max(peak, std::abs(sample)); }
    for (float& sample : samples) { sample *= recipe.peak / peak; }
    return samples;
}

} // namespace craterline
