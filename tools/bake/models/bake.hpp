#pragma once

#include "models/camera.hpp"
#include "models/model.hpp"

namespace craterline::models {

struct BakedFile {
    std::string name;
    ByteBuffer bytes;
};

// The model's images, and last the `name`.toml that describes them.
Result<std::vector<BakedFile>> bake(const Model& model, const std::string& name, float elevation = overhead_elevation);

} // namespace craterline::models
