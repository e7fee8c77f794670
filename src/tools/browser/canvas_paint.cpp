#include "tools/browser/canvas_paint.hpp"

#include "draw/resample.hpp"

namespace craterline::browse {
namespace {

Pixel backdrop_at(Backdrop backdrop, int x, int y) {
    constexpr std::array<std::uint32_t, backdrop_names.size()> colors{0x4A4E55, 0, 0x808080, 0xFFFFFF, 0x55703A};
    const bool is_light = backdrop == Backdrop::checks && ((x ^ y) & 8) != 0;
    return opaque(is_light ? 0x5A5F67 : colors[static_cast<std::size_t>(backdrop)]);
}

} // namespace

void paint_picture(ImageView canvas, ScreenRect area, ConstImageView picture, Backdrop backdrop) {
    const ScreenRect shown = area.clipped(ScreenRect::of(canvas.size()));
    if (shown.empty() || picture.size().area() == 0) { return; }
    const ImageView target = canvas.part(shown);
    const ScreenPoint from = shown.corner() - area.corner();
    const double across = static_cast<double>(picture.width) / area.width();
    const double down = static_cast<double>(picture.height) / area.height();
    const bool shrinks = across > 1 || down > 1;
    if (shrinks) { resample(picture, target, {from.x * across, across}, {from.y * down, down}, Beyond::nearest); }
    for (int y = 0; y < target.height; ++y) {
        const Pixel* const texels = picture.row(static_cast<int>((from.y + y + 0.5) * down));
        for (int x = 0; x < target.width; ++x) {
            const Pixel pixel = shrinks ? target.at(x, y) : texels[static_cast<int>((from.x + x + 0.5) * across)];
            target.at(x, y) =
                alpha_of(pixel) == 255 ? pixel : over(pixel, backdrop_at(backdrop, shown.left + x, shown.top + y));
        }
    }
}

void paint_box(ImageView canvas, ScreenRect area, Pixel color) {
    const ScreenRect shown = area.clipped(ScreenRect::of(canvas.size()));
    for (int y = shown.top; y < shown.bottom; ++y) {
        for (int x = shown.left; x < shown.right; ++x) { canvas.at(x, y) = over(color, canvas.at(x, y)); }
    }
}

void paint_outline(ImageView canvas, ScreenRect area, Pixel color, int thickness) {
    const ScreenRect inner = area.grown(-thickness);
    paint_box(canvas, {area.left, area.top, area.right, inner.top}, color);
    paint_box(canvas, {area.left, inner.bottom, area.right, area.bottom}, color);
    paint_box(canvas, {area.left, inner.top, inner.left, inner.bottom}, color);
    paint_box(canvas, {inner.right, inner.top, area.right, inner.bottom}, color);
}

Image premultiplied(Image straight) {
    for (Pixel& pixel : straight.pixels()) { pixel = alpha_of(pixel) == 255 ? pixel : premultiply(pixel); }
    return straight;
}

Image straightened(Image premultiplied) {
    for (Pixel& pixel : premultiplied.pixels()) {
        const unsigned alpha = std::max({alpha_of(pixel), red_of(pixel), green_of(pixel), blue_of(pixel)});
        const auto whole = [&](unsigned channel) { return alpha == 0 ? 0 : (channel * 255 + alpha / 2) / alpha; };
        pixel = rgba(whole(red_of(pixel)), whole(green_of(pixel)), whole(blue_of(pixel)), alpha);
    }
    return premultiplied;
}

} // namespace craterline::browse
