#include "art/sources/models/model_source.hpp"

#include <fmt/core.h>

#include "art/sources/models/exported_sheets.hpp"

namespace craterline {

bool ModelSource::has(const std::string& name) {
    const std::optional<ExportedFile> sheet = exported_file_at(files_, fmt::format("art/{}.toml", name));
    return sheet && std::ranges::all_of(models::image_suffixes, [&](std::string_view suffix) {
               return files_.find(fmt::format("art/{}{}.anim", name, suffix)).value_or(Located()).layer <= sheet->layer;
           });
}

TypeArt ModelSource::open(const std::string& name) {
    const ExportedFile sheet = exported_file_at(files_, fmt::format("art/{}.toml", name)).value_or(ExportedFile{name});
    const Result<ModelSprites> sprites = models_.sprites_of(sheet.model, {});
    return adopt(name, sprites ? Result<SpriteSet>(sprites->sprite_set(images_)) : fail(sprites.error()), sheet.layer);
}

} // namespace craterline
