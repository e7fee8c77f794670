#pragma once

#include <cstdint>

namespace craterline {

// Cosmetic randomness that stays put: the same inputs give the same bits on every machine.
constexpr std::uint32_t scramble(std::uint32_t value) {
    value = (value ^ value >> 16) * 0x7FEB352DU;
    value = (value ^ value >> 15) * 0x846CA68BU;
    return value ^ value >> 16;
}

constexpr std::uint32_t hash_position(std::int32_t x, std::int32_t y, std::uint32_t seed = 0) {
    return scramble(static_cast<std::uint32_t>(x) * 0x9E3779B1U +
                    scramble(static_cast<std::uint32_t>(y) + seed * 0x85EBCA77U));
}

// From 0 up to but not including 1.
constexpr float unit_fraction(std::uint32_t hash) { return static_cast<float>(hash >> 8) / 16777216.0F; }

} // namespace craterline
