#include "draw/perspective/billboard_image.hpp"

#include "base/grid.hpp"
#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

constexpr std::size_t spare_texels = 4;

BillboardImage filled_with(Pixel color, BillboardImage::Rows rows, ScreenRect area) {
    BillboardImage image{area.size(), area.corner(), AlignedBuffer<Pixel>(area.size().area() + spare_texels),
                         AlignedBuffer<BillboardImage::Rows>(area.width())};
    std::fill_n(image.texels.data(), image.texels.size(), color);
    std::fill_n(image.filled.data(), image.filled.size(), rows);
    return image;
}

} // namespace

BillboardImage BillboardImage::of_one_color(Pixel color) {
    return filled_with(color, {INT16_MIN, INT16_MAX}, {0, 0, 2, 2});
}

BillboardImage billboard_image_of(const Sprite& sprite, DrawItem style) {
    if (sprite.bounds().empty()) { return {}; }
    BillboardImage image = filled_with(0, BillboardImage::no_rows, sprite.bounds().grown(1));
    const Size size = image.size;
    const ImageView texels{image.texels.data(), size.width, size.height, size.width};
    style.sprite = &sprite;
    style.corner = {1, 1};
    style.area = ScreenRect::at(style.corner, sprite.bounds().size());
    draw_item({texels, 0, &fastest_kernels()}, {}, style);
    for_each_point(ScreenRect::of(size), [&](ScreenPoint at) {
        Pixel& texel = texels.at(at.x, at.y);
        if (style.mode == DrawMode::additive) { texel &= 0xFFFFFF; }
        BillboardImage::Rows& rows = image.filled.data()[at.x];
        if (texel != 0) { rows = {std::min<std::int16_t>(rows.first, at.y), static_cast<std::int16_t>(at.y + 1)}; }
    });
    return image;
}

} // namespace craterline
