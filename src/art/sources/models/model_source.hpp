#pragma once

#include "art/sources/clip_source.hpp"
#include "art/sources/models/model_library.hpp"

namespace craterline {

// Models: `models/NAME.glb`, `.gltf` or `.toml`, unless a higher layer replaces any of its exported files.
class ModelSource final : public ClipSource {
public:
    ModelSource(FileTree files, ModelLibrary& models, ArtFinder find_art, Warn warn)
        : ClipSource(std::move(find_art), std::move(warn)), files_(std::move(files)), models_(models) {}

    bool has(const std::string& name) override;
    TypeArt open(const std::string& name) override;

private:
    FileTree files_;
    ModelLibrary& models_;
    std::vector<std::unique_ptr<ArtImage>> images_;
};

} // namespace craterline
