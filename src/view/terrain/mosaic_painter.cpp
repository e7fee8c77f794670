#include "view/terrain/mosaic_painter.hpp"

#include <array>

namespace craterline {
namespace {

void compose(const Mosaic& mosaic, const Mosaic::Stack& stack, ImageView out) {
    fill_pixels(out, black);
    for (const Mosaic::Placing placing : stack) {
        const Image& piece = mosaic.pieces[placing.piece];
        for_each_point(mosaic.area_of(placing), [&](MapPoint at) {
            const Pixel texel = piece.at(at.x - placing.x, at.y - placing.y);
            Pixel& pixel = out.at(at.x, at.y);
            if (texel != 0) { pixel = alpha_of(texel) == 255 ? texel : over(texel, pixel); }
        });
    }
}

void enlarge(ConstImageView texels, ImageView out) {
    const int factor = out.width / tile_side;
    for (int y = 0; y < out.height; ++y) {
        const Pixel* const row = texels.row(y / factor);
        for (int x = 0; x < tile_side; ++x) { std::fill_n(out.row(y) + x * factor, factor, row[x]); }
    }
}

// Lengths are in units of which a pixel has `tile_side`, and a texel `side`.
Pixel mean_under(ConstImageView texels, ScreenPoint at, int side) {
    const auto shared = [&](int pixel, int texel) {
        return std::min((pixel + 1) * tile_side, (texel + 1) * side) - std::max(pixel * tile_side, texel * side);
    };
    constexpr unsigned whole = tile_side * tile_side;
    unsigned red = whole / 2;
    unsigned green = whole / 2;
    unsigned blue = whole / 2;
    const TexelRect under{at.x * tile_side / side, at.y * tile_side / side, ceil_div((at.x + 1) * tile_side, side),
                          ceil_div((at.y + 1) * tile_side, side)};
    for_each_point(under, [&](TexelPoint texel) {
        const unsigned weight = shared(at.x, texel.x) * shared(at.y, texel.y);
        const Pixel color = texels.at(texel.x, texel.y);
        red += weight * red_of(color);
        green += weight * green_of(color);
        blue += weight * blue_of(color);
    });
    return rgba(red / whole, green / whole, blue / whole);
}

} // namespace

void paint_mosaic(const Mosaic& mosaic, TilePoint tile, ImageView out) {
    std::array<Pixel, Size{tile_side, tile_side}.area()> buffer;
    const ImageView texels{buffer.data(), tile_side, tile_side, tile_side};
    compose(mosaic, mosaic.stacks[mosaic.tiles[tile]], texels);
    if (out.width % tile_side == 0) { return enlarge(texels, out); }
    for_each_point(ScreenRect::of(out.size()),
                   [&](ScreenPoint at) { out.at(at.x, at.y) = mean_under(texels, at, out.width); });
}

} // namespace craterline
