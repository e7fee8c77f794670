#pragma once

#include "model/model.hpp"

namespace craterline::models {

// `libraries` hold the materials that any model may use; the last wins.
Result<Model> read_toml_model(const File& file, std::span<const File> libraries);

} // namespace craterline::models
