#include "tools/exchange/frame_loader.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/platform/os.hpp"
#include "formats/image/png.hpp"

namespace craterline {
namespace {

Size largest_frame(const ArtIndex& index) {
    if (index.format == ArtFormat::grp) { return {511, 255}; }
    int side = is_texture(index.format) ? limits::texture_side : limits::art_frame_side;
    if (is_anim(index.format)) { side = side * index.scale / hd_texels_per_pixel; }
    return {side, side};
}

} // namespace

Result<void> FrameLoader::load_layer(const std::string& path, Coding coding, Frame& frame, Image& image) {
    CRL_TRY(const File file, os::read_file(path));
    CRL_TRY(Image decoded, decode_png(file));
    image = std::move(decoded);
    if (const Size most = largest_frame(index_); image.width() > most.width || image.height() > most.height) {
        return fail(error_in(path, fmt::format("it is {}x{}, and a frame of this format is at most {}x{}",
                                               image.width(), image.height(), most.width, most.height)));
    }
    if (is_paletted(index_.format)) {
        PaletteMatcher::Match match = matcher_.match(image, decode_png_indices(file));
        if (match.strays != 0) { stray_colors_.add(path); }
        frame.indices = std::move(match.indices);
    }
    if (coding == Coding::dxt1 && std::ranges::any_of(image.pixels(), [](Pixel p) { return alpha_of(p) % 255 != 0; })) {
        soft_alpha_.add(path);
    }
    return {};
}

Result<FrameLoader::Frame> FrameLoader::load(const ArtIndex::Entry& entry, std::size_t frame) {
    const ArtIndex::Frame& listed = entry.frames[frame];
    Frame loaded{.layers = std::vector<Image>(entry.layers.size())};
    std::optional<Size> texels;
    for (std::size_t layer = 0; layer < entry.layers.size(); ++layer) {
        std::string relative = listed.files[layer];
        if (relative.empty()) { continue; }
        std::ranges::replace(relative, '\\', '/');
        const std::string path = (index_path_.parent_path() / relative).string();
        Image& image = loaded.layers[layer];
        CRL_TRY(load_layer(path, entry.layers[layer].coding, loaded, image));
        if (texels && image.size() != texels) {
            return fail(error_in(path, fmt::format("it is {}x{}, and the layers before it in its frame are {}x{}",
                                                   image.width(), image.height(), texels->width, texels->height)));
        }
        texels = image.size();
    }

    // A size that its pictures no longer have is left over from before they were edited.
    const int grow = index_.format == ArtFormat::anim ? hd_texels_per_pixel / index_.scale : 1;
    Size in_box = listed.size.value_or(Size());
    const Size implied{ceil_div(in_box.width, grow), ceil_div(in_box.height, grow)};
    if (texels && texels != implied) { in_box = {texels->width * grow, texels->height * grow}; }
    loaded.in_box = TexelRect::at(listed.offset, in_box);
    for (Image& image : loaded.layers) {
        if (image.empty()) { image = Image(texels.value_or(implied)); }
    }
    if (is_paletted(index_.format) && !texels) { loaded.indices = PaletteIndices(implied); }
    return loaded;
}

void FrameLoader::warn_of_losses(const Warn& warn) const {
    const auto tell = [&](const Loss& loss, std::string_view what) {
        if (loss.files == 0) { return; }
        const std::string others = loss.files > 1 ? fmt::format(" and in {} more", loss.files - 1) : "";
        warn(error_in(loss.first_file, fmt::format("in this file{}, {}", others, what)));
    };
    tell(stray_colors_, "colours that the palette lacks became the nearest that it has");
    tell(soft_alpha_, R"(half-transparent pixels became clear or opaque; "compression": "DXT5" keeps them)");
}

} // namespace craterline
