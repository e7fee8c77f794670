#pragma once

#include "base/math/dice.hpp"
#include "formats/text/toml_reader.hpp"
#include "model/model.hpp"

namespace craterline::models {

inline float read_number(const TomlValue& value, double least, double most, float fallback) {
    return static_cast<float>(value.number(least, most, fallback));
}

inline vec3 read_vec3(const TomlValue& value, vec3 fallback = vec3(0)) {
    if (!value.present()) { return fallback; }
    const auto numbers = value.numbers(3, -longest_length, longest_length);
    return {numbers[0], numbers[1], numbers[2]};
}

inline Size read_footprint(const TomlValue& value) {
    const auto sides = value.numbers(2, 1, longest_length);
    return {round_to_int(sides[0]), round_to_int(sides[1])};
}

inline int read_directions(const TomlValue& value, int fallback) {
    const int count = value.integer(1, 32, fallback);
    if (count != 1 && count != turning_directions && count % 2 != 0) {
        value.refuse("must be 1, 17 or an even number");
    }
    return count;
}

// One number stands for both.
inline vec2 read_vec2(const TomlValue& value, double least, double most, vec2 fallback = vec2(0)) {
    if (!value.present()) { return fallback; }
    if (!value.is_list()) { return vec2(static_cast<float>(value.number(least, most))); }
    const auto numbers = value.numbers(2, least, most);
    return {numbers[0], numbers[1]};
}

} // namespace craterline::models
