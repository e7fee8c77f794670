#include "bake/effects/contact_sheet.hpp"

#include "base/grid.hpp"

namespace craterline::effects {
namespace {

constexpr Pixel ground = opaque(0x7A5E40);

// Without its alpha a premultiplied pixel only adds.
void draw_frame(ImageView cell, const Anim& anim, std::size_t index, Pixel kept_bits) {
    const AnimFrame& frame = anim.frames[index];
    const Image image = decode_dds(*anim.layer("diffuse"), frame.atlas);
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint at) {
        Pixel& below = cell.at(frame.in_box.left + at.x, frame.in_box.top + at.y);
        below = over(premultiply(image.at(at.x, at.y)) & kept_bits, below);
    });
}

} // namespace

Image contact_sheet(const Anim& matter, const Anim& light) {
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

Image tiled_sheet(const Image& texture) {
    Image sheet({3 * texture.width(), 3 * texture.height()});
    for_each_point(TexelRect::of({3, 3}), [&](TexelPoint tile) {
        const TexelPoint corner{tile.x * texture.width(), tile.y * texture.height()};
        copy_pixels(texture.view(), sheet.view().part(TexelRect::at(corner, texture.size())));
    });
    return sheet;
}

} // namespace craterline::effects
