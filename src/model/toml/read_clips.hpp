#pragma once

#include "formats/text/toml_reader.hpp"
#include "model/model.hpp"

namespace craterline::models {

// The clips of a model file, `idle` first; a still one if the file has none of that name.
std::vector<AnimationClip> read_clips(const TomlValue& root, std::span<const Joint> joints);

} // namespace craterline::models
