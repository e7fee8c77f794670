#pragma once

#include <functional>

#include "peer_list.hpp"

namespace craterline::bench {

// Draws one frame of the lists into the target given at its making. Both must outlive it.
using DrawFrame = std::function<void(int frame)>;

DrawFrame pixman_peer(const PeerLists& lists, ImageView target);
DrawFrame sdl_peer(const PeerLists& lists, ImageView target);

} // namespace craterline::bench
