#include "io/tiled/tile_images.hpp"

#include <fmt/core.h>

#include "formats/png.hpp"
#include "formats/tiled/limits.hpp"

namespace craterline::tiled {
namespace {

std::string_view format_of(Bytes bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{
        {{"\x89PNG", "PNG"}, {"\xFF\xD8", "JPEG"}, {"BM", "BMP"}, {"GIF8", "GIF"}, {"RIFF", "WebP"}}};
    for (const auto& [signature, name] : signatures) {
        if (as_text(bytes).starts_with(signature)) { return name; }
    }
    return "such";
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

Result<Image> TileImages::decode(const Picture& picture) {
    const Result<File> file = open_(picture.path);
    if (!file) { return fail(file.error()); }
    if (const std::string_view format = format_of(file->bytes); format != "PNG") {
        return fail(error_in(file->name, fmt::format("{} images are not supported; save it as PNG", format)));
    }
    texels_ += png_size(*file).area();
    if (texels_ > limits::tiled_image_texels) {
        return fail(error_in(file->name, fmt::format("the map's images have more than the limit of {} pixels",
                                                     limits::tiled_image_texels)));
    }
    Result<Image> decoded = decode_png(*file);
    for (Pixel& pixel : decoded ? decoded->pixels() : std::span<Pixel>()) {
        pixel = pixel == picture.key ? 0 : premultiply(pixel);
    }
    return decoded;
}

Result<ConstImageView> TileImages::image(const Picture& picture) {
    if (picture.path.empty()) {
        return fail(picture.origin.error("an image inside a map or tileset is not supported; save it as a PNG file"));
    }
    Image& known = images_[{picture.path, picture.key}];
    if (known.empty()) {
        Result<Image> decoded = decode(picture);
        if (!decoded) { return fail(picture.origin.error("the image cannot be used: " + decoded.error().message())); }
        known = std::move(*decoded);
    }
    return std::as_const(known).view();
}

Result<ConstImageView> TileImages::tile(TileUse use) {
    if (const Tile* animated = use.details()) { use.id = animated->first_frame.value_or(use.id); }
    const Tile* details = use.details();
    const bool has_own = details != nullptr && details->picture;
    if (has_own || use.tileset->picture) {
        Result<ConstImageView> whole = image(has_own ? *details->picture : *use.tileset->picture);
        if (!whole || (has_own && details->part.empty())) { return whole; }
        const TexelRect part = has_own ? details->part.clipped(TexelRect::of(whole->size()))
                                       : place_in_sheet(*use.tileset, use.id, whole->size());
        if (!part.empty()) { return whole->part(part); }
    }
    return fail(error_in("", fmt::format("the tileset \"{}\" has no tile {}", use.tileset->name, use.id)));
}

} // namespace craterline::tiled
