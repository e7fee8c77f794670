#pragma once

#include "game/audio/mixer.hpp"
#include "game/sim/game.hpp"
#include "view/camera.hpp"

namespace craterline {

struct HeardSound {
    Sound sound;
    float pan = 0, gain = 1;
};

// None unless the player sees the place, or the event is news for them.
std::optional<HeardSound> sound_of(const sim::Event& event, const sim::Game& game, PlayerId player,
                                   const Camera& camera);

} // namespace craterline
