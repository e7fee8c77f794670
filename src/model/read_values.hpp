#pragma once

#include "base/math/dice.hpp"
#include "base/math/transforms.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline::models {

constexpr double longest_length = 400;

inline float read_number(const TomlValue& value, double least, double most, float fallback) {
    return static_cast<float>(value.number(least, most, fallback));
}

inline vec3 read_vec3(const TomlValue& value, vec3 fallback = vec3(0)) {
    if (!value.present()) { return fallback; }
    const auto numbers = value.numbers(3, -longest_length, longest_length);
    return {numbers[0], numbers[1], numbers[2]};
}

// One number stands for both.
inline vec2 read_vec2(const TomlValue& value, double least, double most, vec2 fallback = vec2(0)) {
    if (!value.present()) { return fallback; }
    if (!value.is_list()) { return vec2(static_cast<float>(value.number(least, most))); }
    const auto numbers = value.numbers(2, least, most);
    return {numbers[0], numbers[1]};
}

} // namespace craterline::models
