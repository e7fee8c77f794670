#pragma once

#include <map>

#include "base/digest.hpp"
#include "files/file_tree.hpp"
#include "model/model.hpp"

namespace craterline::models {

// All that a model is made from, copied, so that it stays as it was whatever happens on the disk.
struct ModelFiles {
    File main;
    std::optional<File> settings;     // the TOML beside a glTF file
    std::vector<File> libraries;      // of materials, for a TOML model; the last wins
    std::map<std::string, File> uris; // the buffers and images that a glTF file names, if they are there

    Digest digest() const;
};

// `models/NAME.glb`, `.gltf` or `.toml`, from the highest layer that has any.
std::optional<Located> find_model(const FileTree& data, std::string_view name);
Result<ModelFiles> gather_model(const FileTree& data, std::string_view name);
// The name of each, sorted.
std::vector<std::string> list_models(const FileTree& data);

Result<Model> read_model(const ModelFiles& files);

} // namespace craterline::models
