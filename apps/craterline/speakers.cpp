#include "speakers.hpp"

#include <cstdio>

#include <SDL.h>
#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace craterline {
namespace {

constexpr Uint16 buffer_frames = 1024; // 23 ms

// ALSA, JACK and PipeWire each write to standard error while SDL tries them, and SDL has no switch for that.
template <class Work>
void without_messages(Work work) {
#ifdef _WIN32
    work();
#else
    std::fflush(stderr);
    const int kept = ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nowhere = kept < 0 ? -1 : ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        ::dup2(nowhere, STDERR_FILENO);
        ::close(nowhere);
    }
    work();
    if (kept >= 0) {
        std::fflush(stderr);
        ::dup2(kept, STDERR_FILENO);
        ::close(kept);
    }
#endif
}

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
    without_messages([&] {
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
