#include "art/sources/sheet_source.hpp"

#include <fmt/core.h>

#include "art/sources/models/exported_sheets.hpp"

namespace craterline {
namespace {

std::string sheet_path(const std::string& name) { return fmt::format("art/{}.toml", name); }

} // namespace

bool SheetSource::has(const std::string& name) {
    return files_.contains(sheet_path(name)) || exported_file_at(files_, sheet_path(name));
}

Result<ArtImage*> SheetSource::image(const std::string& path) {
    std::unique_ptr<ArtImage>& known = images_[path];
    if (known) { return known.get(); }
    if (const std::optional<ExportedFile> exported = exported_file_at(files_, path); exported && exported->image) {
        CRL_TRY(const ModelSprites sprites, models_.sprites_of(exported->model, exported->layout));
        known = sprites.image(*exported->image);
    } else {
        CRL_TRY(const File file, files_.read(path));
        CRL_TRY(known, ArtImage::open(file));
    }
    return known.get();
}

TypeArt SheetSource::open(const std::string& name) {
    const std::string path = sheet_path(name);
    const std::optional<ExportedFile> exported = exported_file_at(files_, path);
    const auto parse = [this](const File& file) {
        const auto find_model = [this](const std::string& model) -> Result<std::shared_ptr<const SolidSource>> {
            CRL_TRY(const ModelSprites sprites, models_.sprites_of(model, {}));
            return sprites.model;
        };
        return parse_sprite_set(
            file, [this](const std::string& image_name) { return image("art/" + image_name); }, find_model);
    };
    if (exported) { return adopt(name, make_exported(*exported, models_).and_then(parse), exported->layer); }
    return adopt(name, files_.read(path).and_then(parse), files_.find(path).value_or(Located()).layer);
}

} // namespace craterline
