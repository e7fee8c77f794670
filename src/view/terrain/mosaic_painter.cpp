#include "view/terrain/mosaic_painter.hpp"

#include <array>

namespace craterline {
namespace {

void compose(const Mosaic& mosaic, const Mosaic::Stack& stack, ImageView out, int clock) {
    fill_pixels(out, black);
    for (const Mosaic::Placing placing : stack) {
        const Mosaic::Animation* const animation = mosaic.animation_of(placing.piece);
        mosaic.lay(animation ? animation->steps[animation->step_at(clock)].piece : placing.piece,
                   {placing.x, placing.y}, MapRect::of(out.size()), out);
    }
}

Pixel mean_with_alpha(const Image& texels) {
    const auto count = static_cast<unsigned>(texels.pixels().size());
    std::array<unsigned, 4> sums{count / 2, count / 2, count / 2, count / 2};
    for (const Pixel texel : texels.pixels()) {
        sums[0] += red_of(texel);
        sums[1] += green_of(texel);
        sums[2] += blue_of(texel);
        sums[3] += alpha_of(texel);
    }
    return rgba(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

void lay_upright(const Mosaic& mosaic, const Mosaic::Upright& upright, TilePoint tile, ImageView out) {
    const MapRect area = mosaic.area_of(upright).clipped(area_of(TileRect::at(tile, {1, 1})));
    for (const Mosaic::Placing part : mosaic.figures[upright.figure].parts) {
        mosaic.lay(part.piece, upright.foot + MapPoint{part.x, part.y}, area,
                   out.part(area.moved(corner_of(tile) * -1)));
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

void paint_mosaic(const Mosaic& mosaic, TilePoint tile, ImageView out, int frame) {
    std::array<Pixel, Size{tile_side, tile_side}.area()> buffer;
    const ImageView texels{buffer.data(), tile_side, tile_side, tile_side};
    compose(mosaic, mosaic.stacks[mosaic.tiles[tile]], texels, frame);
    if (out.width % tile_side == 0) { return enlarge(texels, out); }
    for_each_point(ScreenRect::of(out.size()),
                   [&](ScreenPoint at) { out.at(at.x, at.y) = mean_under(texels, at, out.width); });
}

TileGrid<Pixel> mean_of_uprights(const Mosaic& mosaic) {
    if (mosaic.uprights.empty()) { return {}; }
    TileGrid<std::vector<const Mosaic::Upright*>> over_tiles(mosaic.tiles.size());
    for (const Mosaic::Upright& upright : mosaic.uprights) {
        for_each_point(tiles_under(mosaic.area_of(upright)),
                       [&](TilePoint tile) { over_tiles[tile].push_back(&upright); });
    }
    TileGrid<Pixel> means(mosaic.tiles.size());
    Image texels({tile_side, tile_side});
    for_each_point(means.bounds(), [&](TilePoint tile) {
        if (over_tiles[tile].empty()) { return; }
        fill_pixels(texels.view(), 0);
        for (const Mosaic::Upright* upright : over_tiles[tile]) { lay_upright(mosaic, *upright, tile, texels.view()); }
        means[tile] = mean_with_alpha(texels);
    });
    return means;
}

} // namespace craterline
