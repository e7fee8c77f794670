#pragma once

#include "io/input.hpp"

namespace craterline {

// Gives a feed or a replay's orders a timeline, by recording it to a temporary file. With `reads_ahead` it may
// run through the game before it is asked to, which a live feed must not have done to it.
Result<void> make_rewindable(Input& input, bool reads_ahead);

} // namespace craterline
