#pragma once

#include <array>
#include <optional>

#include "base/pixel.hpp"

namespace craterline {

constexpr int starcraft_players = 12;
constexpr int starcraft_neutral_player = 11;

// The opaque colours that a map or a replay chooses, by player; empty where it makes no choice.
using ColorChoices = std::array<std::optional<Pixel>, starcraft_players>;

// Remastered's colour of that id. Player p has colour p by default. Real maps also hold ids that have no colour.
constexpr std::optional<Pixel> starcraft_color(std::uint32_t id) {
    constexpr std::array<std::uint32_t, 22> colors{
        0xF40404, 0x0C48CC, 0x2CB494, 0x88409C, 0xF88C14, 0x703014, 0xCCE0D0, 0xFCFC38, 0x088008, 0xFCFC7C, 0xECC4B0,
        0x4068D4, 0x74A47C, 0x7290B8, 0x00E4FC, 0xFFC4E4, 0x808000, 0xD2F53C, 0x000080, 0xF032E6, 0x808080, 0x3C3C3C};
    return id < colors.size() ? std::optional(opaque(colors[id])) : std::nullopt;
}

} // namespace craterline
