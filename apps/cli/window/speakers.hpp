#pragma once

#include "game/audio/mixer.hpp"

namespace craterline {

// Plays the mixer while it lives, or quietly does nothing when there is no device.
// Create it after the window and destroy it before, because closing the window shuts SDL down.
class Speakers {
public:
    explicit Speakers(Mixer& mixer);
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

private:
    bool started_ = false;
    std::uint32_t device_ = 0;
};

} // namespace craterline
