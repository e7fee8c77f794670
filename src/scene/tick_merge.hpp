#pragma once

#include "scene/things.hpp"

namespace craterline {

// A repeated tick replaces what is there, and adds to what happens.
void merge(TickReport& into, TickReport& again);

} // namespace craterline
