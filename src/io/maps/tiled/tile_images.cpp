#include "io/maps/tiled/tile_images.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/image/png.hpp"
#include "formats/image/stb_image_reader.hpp"
#include "formats/tiled/limits.hpp"

namespace craterline::tiled {
namespace {

bool is_png(const File& file) { return as_text(file.bytes).starts_with("\x89PNG"); }

// stb knows more formats than Tiled does, and is asked for none of those.
Size size_of(const File& file) {
    const std::string_view start = as_text(file.bytes);
    const bool is_for_stb = start.starts_with("\xFF\xD8") || start.starts_with("BM") || start.starts_with("GIF8") ||
                            (start.size() > 1 && file.bytes[1] <= 1 && folded(file.name).ends_with(".tga"));
    if (is_png(file)) { return png_size(file); }
    return is_for_stb ? stb_image_size(file) : Size();
}

Result<Image> decode(const File& file) {
    if (is_png(file)) { return decode_png(file); }
    if (size_of(file).area() > 0) { return decode_with_stb(file); }
    return fail(error_in(file.name, "it is damaged, or not a PNG, JPEG, BMP, GIF or TGA image"));
}

// As in Tiled, the image decides how many tiles there are, whatever the tileset says.
TexelRect place_in_sheet(const Tileset& tileset, std::uint32_t id, Size sheet) {
    const Size step{tileset.tile_size.width + tileset.spacing, tileset.tile_size.height + tileset.spacing};
    const Size count{std::max(sheet.width - tileset.margin + tileset.spacing, 0) / step.width,
                     std::max(sheet.height - tileset.margin + tileset.spacing, 0) / step.height};
    if (id >= count.area()) { return {}; }
    const int place = static_cast<int>(id);
    return TexelRect::at(
        {tileset.margin + place % count.width * step.width, tileset.margin + place / count.width * step.height},
        tileset.tile_size);
}

} // namespace

Result<ConstImageView> TileImages::image(const Picture& picture) {
    const auto [known, is_new] = images_.try_emplace({picture.path, picture.embedded.owner.get(), picture.key});
    if (!is_new) { return std::as_const(known->second).view(); }
    const Result<File> file = picture.path.empty() ? picture.embedded : open_(picture.path);
    texels_ += file ? size_of(*file).area() : 0;
    if (texels_ > limits::tiled_image_texels) {
        return fail(picture.origin.error(fmt::format("with {}, the map's images have more than the limit of {} pixels",
                                                     file->name, limits::tiled_image_texels)));
    }
    if (Result<Image> decoded = file ? decode(*file) : fail(file.error())) {
        known->second = std::move(*decoded);
    } else {
        warn_(picture.origin.error("the image cannot be used: " + decoded.error().message()));
    }
    for (Pixel& pixel : known->second.pixels()) { pixel = pixel == picture.key ? 0 : premultiply(pixel); }
    return std::as_const(known->second).view();
}

Result<std::optional<ConstImageView>> TileImages::tile(TileUse use) {
    if (use.tileset->is_broken) { return ConstImageView(); }
    const Tile* details = use.details();
    const bool has_own = details != nullptr && details->picture;
    if (!has_own && !use.tileset->picture) { return std::nullopt; }
    CRL_TRY(ConstImageView whole, image(has_own ? *details->picture : *use.tileset->picture));
    if (whole.width == 0 || (has_own && details->part.empty())) { return whole; }
    const TexelRect part = has_own ? details->part.clipped(TexelRect::of(whole.size()))
                                   : place_in_sheet(*use.tileset, use.id, whole.size());
    return part.empty() ? std::nullopt : std::optional(whole.part(part));
}

} // namespace craterline::tiled
