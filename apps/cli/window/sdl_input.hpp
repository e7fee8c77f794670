#pragma once

#include <optional>

#include "base/input.hpp"

union SDL_Event;

namespace craterline {

// None for an event that is not input. `density` turns points into pixels.
std::optional<InputEvent> input_from(const SDL_Event& event, double density);

} // namespace craterline
