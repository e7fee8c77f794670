#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/text.hpp"
#include "formats/image/ground_materials.hpp"
#include "gui/assets.hpp"
#include "tools/browser/previews/picture_preview.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

class TexturePreview final : public PicturePreview {
public:
    TexturePreview(Image straight, std::string_view format) : PicturePreview(4), texels_(std::move(straight)) {
        add_backdrop_choice();
        channels_ = &add_choice("Channels", 'a', {"RGBA", "RGB", "Alpha"});
        summary = fmt::format("{} × {}, {}", texels_.width(), texels_.height(), format);
        offer_picture("Picture", ".png", [this] { return chosen_channels(); });
        show(premultiplied(texels_));
    }

    std::string status() const override {
        const std::optional<TexelPoint> at = pointed_at();
        if (!at) { return "Wheel or + and - zoom, 0 fits, dragging pans"; }
        const Pixel texel = texels_.at(at->x, at->y);
        return fmt::format("{}, {}: #{:06x}, alpha {}", at->x, at->y, texel & 0xFFFFFF, alpha_of(texel));
    }

private:
    Image chosen_channels() const {
        Image image = texels_;
        for (Pixel& texel : channels_->value == 0 ? std::span<Pixel>() : image.pixels()) {
            texel = opaque(channels_->value == 1 ? texel : alpha_of(texel) * 0x010101);
        }
        return image;
    }

    void changed(const Control& control) override {
        if (&control == channels_) { show(premultiplied(chosen_channels())); }
    }

    Image texels_;
    const Control* channels_;
};

// Its strips side by side, with the amounts of its three colours as red, green and blue.
Image picture_of(const GroundMaterial& material) {
    const int side = material_sides.front();
    const Size strip{material.strip_tiles().width * side, material.strip_tiles().height * side};
    Image picture({strip.width * material.strip_count(), strip.height});
    for_each_point(TexelRect::of(picture.size()), [&](TexelPoint at) {
        const MaterialRow row = material.strip(at.x / strip.width, side).row({at.x % strip.width, at.y});
        picture.at(at.x, at.y) = rgba(*row.first, *row.second, *row.third, *row.relief);
    });
    return picture;
}

} // namespace

PreviewResult preview_texture(const File& file) {
    if (folded(file.name).ends_with(".material")) {
        CRL_TRY(const GroundMaterial material, GroundMaterial::parse(file));
        return std::make_unique<TexturePreview>(picture_of(material), "three colour amounts, and relief as alpha");
    }
    CRL_TRY(const gui::Texture texture, gui::Texture::open(file));
    std::string format = as_text(file.bytes).starts_with("\x89PNG") ? "PNG" : "TGA";
    if (texture.packed) { format = fmt::format("DXT{}", 1 + 2 * static_cast<int>(texture.packed->format)); }
    return std::make_unique<TexturePreview>(texture.part(TexelRect::of(texture.size)), format);
}

} // namespace craterline::browse
