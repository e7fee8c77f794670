#include "draw/solid/billboard_image.hpp"

#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

BillboardImage filled_with(Pixel color, ScreenRect area) {
    BillboardImage image{area.size(), area.corner(), AlignedBuffer<Pixel>(area.size().area())};
    std::fill_n(image.texels.data(), image.texels.size(), color);
    return image;
}

} // namespace

BillboardImage BillboardImage::of_one_color(Pixel color) { return filled_with(color, {0, 0, 2, 2}); }

BillboardImage billboard_image_of(const Sprite& sprite, DrawItem style) {
    constexpr unsigned least_blaze = 215;
    if (sprite.bounds().empty()) { return {}; }
    BillboardImage image = filled_with(0, sprite.bounds().grown(1));
    const ImageView texels{image.texels.data(), image.size.width, image.size.height, image.size.width};
    style.sprite = &sprite;
    style.corner = {1, 1};
    style.area = ScreenRect::at(style.corner, sprite.bounds().size());
    draw_item({texels, 0, &fastest_kernels()}, {}, style);
    for (Pixel& texel : std::span(image.texels.data(), image.texels.size())) {
        if (style.mode == DrawMode::additive) { texel &= 0xFFFFFF; }
        if (std::max({red_of(texel), green_of(texel), blue_of(texel)}) >= least_blaze) {
            image.blaze += vec3(red_of(texel), green_of(texel), blue_of(texel)) * (1.0F / 255);
        }
    }
    return image;
}

} // namespace craterline
