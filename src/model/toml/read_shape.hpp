#pragma once

#include "formats/text/toml_reader.hpp"
#include "model/shape.hpp"

namespace craterline::models {

struct PlacedShape {
    Shape shape;
    mat4 placement{1};
    vec3 anchor{0}; // the point that stays put when a copy shrinks or is jittered
};

PlacedShape read_shape(const TomlValue& part);

} // namespace craterline::models
