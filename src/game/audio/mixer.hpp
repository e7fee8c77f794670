#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace craterline {

enum class Sound : std::uint8_t {
    gun,
    cannon,
    missile,
    flame,
    spit,
    bite,
    beam,
    explosion_small,
    explosion_large,
    splat,
    stomp,
    alert,
    finished,
    refusal,
    click,
    acknowledge,
    victory,
    defeat,
};
// As the rules name them.
constexpr std::array<std::string_view, 18> sound_names{
    "gun",   "cannon", "missile", "flame",    "spit",    "bite",  "beam",        "explosion_small", "explosion_large",
    "splat", "stomp",  "alert",   "finished", "refusal", "click", "acknowledge", "victory",         "defeat"};

// Plays synthesised sounds. One thread may call `mix` while another calls the rest.
class Mixer {
public:
    static constexpr int sample_rate = 44'100;

    Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    // `pan` goes from -1 on the left to 1 on the right, and `gain` from 0 to 1.
    void play(Sound sound, float pan = 0, float gain = 1);
    void set_volume(int percent);
    bool is_silent() const;
    // The next samples, left and right by turns.
    void mix(std::span<std::int16_t> stereo);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace craterline
