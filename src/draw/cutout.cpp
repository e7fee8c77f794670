#include "draw/cutout.hpp"

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "draw/band.hpp"

namespace craterline {
namespace {

constexpr std::size_t spare_texels = 4;

} // namespace

Cutout Cutout::of_one_color(Pixel color) {
    return {{2, 2},
            {},
            std::vector(4 + spare_texels, color),
            std::vector(2, Rows{-limits::picture_side, limits::picture_side})};
}

Cutout cut_out(const Sprite& sprite, DrawItem style) {
    if (sprite.bounds().empty()) { return {}; }
    const ScreenRect bordered = sprite.bounds().grown(1);
    const Size size = bordered.size();
    Cutout cutout{size, bordered.corner(), std::vector<Pixel>(size.area() + spare_texels),
                  std::vector<Cutout::Rows>(size.width)};
    const ImageView texels{cutout.texels.data(), size.width, size.height, size.width};
    style.sprite = &sprite;
    style.corner = {1, 1};
    style.area = ScreenRect::at(style.corner, sprite.bounds().size());
    draw_item({texels, 0, &fastest_kernels()}, {}, style);
    for_each_point(ScreenRect::of(size), [&](ScreenPoint at) {
        Pixel& texel = texels.at(at.x, at.y);
        if (style.mode == DrawMode::additive) { texel &= 0xFFFFFF; }
        if (texel != 0) { cutout.filled[at.x] = {std::min(cutout.filled[at.x].first, at.y), at.y + 1}; }
    });
    return cutout;
}

} // namespace craterline
