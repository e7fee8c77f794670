#include "bake/effects/contact_sheet.hpp"

#include <array>

#include "base/grid.hpp"

namespace craterline::effects {
namespace {

constexpr std::array grounds{opaque(0x7A5E40), opaque(0x4A6630), opaque(0x54345A)}; // dirt, grass, creep

// Without its alpha a premultiplied pixel only adds.
void draw_frame(ImageView cell, const Anim& anim, std::size_t index, Pixel kept_bits) {
    const AnimFrame& frame = anim.frames[index];
    const Image image = anim.layer("diffuse")->decode(frame.atlas);
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint at) {
        Pixel& below = cell.at(frame.in_box.left + at.x, frame.in_box.top + at.y);
        below = over(premultiply(image.at(at.x, at.y)) & kept_bits, below);
    });
}

Image frames_on(Pixel ground, const Anim& matter, const Anim& light) {
    const Size box = matter.box;
    const int count = static_cast<int>(matter.frames.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(1.5 * count)));
    Image sheet({columns * box.width, ceil_div(count, columns) * box.height}, ground);
    for (int i = 0; i < count; ++i) {
        const ImageView cell =
            sheet.view().part(TexelRect::at({i % columns * box.width, i / columns * box.height}, box));
        draw_frame(cell, matter, i, 0xFFFFFFFF);
        draw_frame(cell, light, i, 0x00FFFFFF);
    }
    return sheet;
}

// The mean of the texels of one map pixel.
Pixel shrunk(const Image& image, TexelPoint pixel) {
    constexpr int side = hd_texels_per_pixel;
    unsigned red = 0;
    unsigned green = 0;
    unsigned blue = 0;
    for_each_point(TexelRect::at({pixel.x * side, pixel.y * side}, {side, side}), [&](TexelPoint at) {
        red += red_of(image.at(at.x, at.y));
        green += green_of(image.at(at.x, at.y));
        blue += blue_of(image.at(at.x, at.y));
    });
    return rgba(red / (side * side), green / (side * side), blue / (side * side), 255);
}

} // namespace

Image contact_sheet(const Anim& matter, const Anim& light) {
    const Image full = frames_on(grounds[0], matter, light);
    const Size small{full.width() / hd_texels_per_pixel, full.height() / hd_texels_per_pixel};
    Image sheet({full.width(), full.height() + small.height}, grounds[0]);
    copy_pixels(full.view(), sheet.view().part(TexelRect::of(full.size())));
    int left = 0;
    for (const Pixel ground : grounds) {
        const Image frames = frames_on(ground, matter, light);
        for_each_point(TexelRect::of(small),
                       [&](TexelPoint at) { sheet.at(left + at.x, full.height() + at.y) = shrunk(frames, at); });
        left += small.width;
    }
    return sheet;
}

Image tiled_sheet(const Image& texture) {
    Image sheet({3 * texture.width(), 3 * texture.height()});
    for_each_point(TexelRect::of({3, 3}), [&](TexelPoint tile) {
        const TexelPoint corner{tile.x * texture.width(), tile.y * texture.height()};
        copy_pixels(texture.view(), sheet.view().part(TexelRect::at(corner, texture.size())));
    });
    return sheet;
}

} // namespace craterline::effects
