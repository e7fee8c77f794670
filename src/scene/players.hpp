#pragma once

#include <cstdint>
#include <string>

#include "base/limits.hpp"
#include "base/pixel.hpp"

namespace craterline {

using PlayerId = std::uint8_t;
using PlayerMask = std::uint32_t; // bit n is the player with id n

constexpr PlayerId neutral = limits::players;
constexpr PlayerMask everyone = ~PlayerMask{0};
constexpr Pixel neutral_color = opaque(0x9CA4AC);

constexpr PlayerMask mask_of(PlayerId player) { return player == neutral ? 0 : PlayerMask{1} << player; }

struct Player {
    PlayerId id = 0;
    std::string name;
    Pixel color = neutral_color;
    PlayerMask sees_with = 0; // whose sight this player shares

    friend bool operator==(const Player&, const Player&) = default;
};

} // namespace craterline
