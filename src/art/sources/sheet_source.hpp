#pragma once

#include "art/sources/clip_source.hpp"
#include "art/sources/models/model_library.hpp"

namespace craterline {

// Sprite sheets: `art/NAME.toml` with its `.anim` files. Those that are not there come from the model of their name,
// as `export` writes them, so that any one of them can be replaced.
class SheetSource final : public ClipSource {
public:
    SheetSource(FileTree files, ModelLibrary& models, ArtFinder find_art, Warn warn)
        : ClipSource(std::move(find_art), std::move(warn)), files_(std::move(files)), models_(models) {}

    bool has(const std::string& name) override;
    TypeArt open(const std::string& name) override;

private:
    Result<ArtImage*> image(const std::string& path);

    FileTree files_;
    ModelLibrary& models_;
    std::map<std::string, std::unique_ptr<ArtImage>> images_;
};

} // namespace craterline
