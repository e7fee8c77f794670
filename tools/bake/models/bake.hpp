#pragma once

#include "model/eye_level.hpp"

namespace craterline::models {

struct BakedFile {
    std::string name;
    ByteBuffer bytes;
};

// The model's images, and last the `name`.toml that describes them. At eye level all are in "low/".
Result<std::vector<BakedFile>> bake(const Model& model, const std::string& name, View view = View::overhead);

} // namespace craterline::models
