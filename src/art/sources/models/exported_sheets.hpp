#pragma once

#include "art/sources/models/model_library.hpp"

// The files that a model stands for: `art/NAME.toml`, `art/NAME.anim`, `art/NAME_shadow.anim` and so on.
// They are made only for a command that reads one.
namespace craterline {

struct ExportedFile {
    std::string model;
    models::SpriteLayout layout;
    std::optional<models::ModelImage> image; // none for the TOML
    std::size_t layer = 0;                   // of the model
};

// None if no model stands for that path, or a real file in a higher layer has it.
std::optional<ExportedFile> exported_file_at(const FileTree& data, std::string_view path);
Result<File> make_exported(const ExportedFile& file, ModelLibrary& models);

} // namespace craterline
