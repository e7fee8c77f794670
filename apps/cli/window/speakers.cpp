#include "speakers.hpp"

#include <SDL.h>

#include "base/platform/program.hpp"

namespace craterline {
namespace {

constexpr Uint16 buffer_frames = 1024; // 23 ms

void fill(void* mixer, Uint8* bytes, int count) {
    static_cast<Mixer*>(mixer)->mix(
        {reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(count) / sizeof(std::int16_t)});
}

} // namespace

Speakers::Speakers(Mixer& mixer) {
    const SDL_AudioSpec wanted{.freq = Mixer::sample_rate,
                               .format = AUDIO_S16SYS,
                               .channels = 2,
                               .samples = buffer_frames,
                               .callback = fill,
                               .userdata = &mixer};
    // ALSA, JACK and PipeWire each write to standard error while SDL tries them, and SDL has no switch for that.
    os::without_messages([&] {
        started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        if (started_) { device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0); }
    });
    if (device_ != 0) { SDL_PauseAudioDevice(device_, 0); }
}

Speakers::~Speakers() {
    if (device_ != 0) { SDL_CloseAudioDevice(device_); }
    if (started_) { SDL_QuitSubSystem(SDL_INIT_AUDIO); }
}

} // namespace craterline
