#pragma once

#include "formats/text/toml_reader.hpp"
#include "model/gltf/document.hpp"

namespace craterline::models::gltf {

// `idle` first, and with an ending even if the file has none. `still` is the rest pose as a clip; `names` gives the
// animation for each clip that is not named after it; and `joints` each node's place among the model's, or -1.
std::vector<AnimationClip> read_animations(Document& document, const AnimationClip& still, const TomlValue& names,
                                           std::span<const int> joints);

} // namespace craterline::models::gltf
