#pragma once

#include "base/math/dice.hpp"
#include "formats/text/toml_reader.hpp"
#include "model/model.hpp"

namespace craterline::models {

struct Copy {
    mat4 transform{1};
    float phase = 0;
};

// The original and the copies that a part or joint asks for with `repeat`, `ring` and `mirror`.
std::vector<Copy> read_copies(const TomlValue& table, vec3 anchor);

} // namespace craterline::models
