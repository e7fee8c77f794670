#pragma once

#include "base/bytes.hpp"
#include "game/sim/game_map.hpp"
#include "game/sim/rules.hpp"

// A map as the host sends it, so that the guest needs neither its file nor the same generator.
namespace craterline {

ByteBuffer pack_map(const sim::GameMap& map);
// None unless a game by those rules can be played on it.
std::optional<sim::GameMap> unpack_map(Bytes bytes, const sim::Rules& rules);

} // namespace craterline
