#include "draw/cutout.hpp"

#include "draw/band.hpp"

namespace craterline {

Cutout cut_out(const Sprite& sprite, DrawItem style) {
    if (sprite.bounds().empty()) { return {}; }
    const ScreenRect bordered = sprite.bounds().grown(1);
    Cutout cutout{Image(bordered.size()), bordered.corner()};
    style.sprite = &sprite;
    style.corner = {1, 1};
    style.area = ScreenRect::at(style.corner, sprite.bounds().size());
    draw_item({cutout.texels.view(), 0, &fastest_kernels()}, {}, style);
    if (style.mode == DrawMode::additive) {
        for (Pixel& texel : cutout.texels.pixels()) { texel &= 0xFFFFFF; }
    }
    return cutout;
}

} // namespace craterline
