#pragma once

#include <map>
#include <set>

#include "model/model.hpp"

// glTF 2.0, as text or binary. A metre is 16 map pixels, +Y is up and +Z the front.
namespace craterline::models {

// The other files that it names, by their paths from its folder.
Result<std::set<std::string>> uris_in_gltf(const File& file);
// `uris` holds those of them that there are, and `settings` is the TOML beside it.
Result<Model> read_gltf(const File& file, const std::map<std::string, File>& uris, const std::optional<File>& settings);

} // namespace craterline::models
