#include "art/sprite_decoder.hpp"

#include "draw/resample.hpp"
#include "draw/sprites/pixel_rules.hpp"

namespace craterline {
namespace {

// Below this, a mask or a glow is only the noise of its compression.
constexpr unsigned faintest = 6;

struct Axis {
    int first, last;
    Sampling sampling;
};

Axis axis_of(double from, int count, double texel) {
    const double blur = std::max(texel - 1, 0.0) / 2;
    const int first = floor_to_int(from - blur);
    return {first, -floor_to_int(-(from + count * texel + blur)), {(first - from) / texel, 1 / texel}};
}

std::pair<Axis, Axis> axes_of(FramePlacing placing, Size size) {
    return {axis_of(placing.left, size.width, placing.texel), axis_of(placing.top, size.height, placing.texel)};
}

ScreenRect extent_of(const std::pair<Axis, Axis>& axes, bool mirrored) {
    const auto& [x, y] = axes;
    return mirrored ? ScreenRect{-x.last, y.first, -x.first, y.last} : ScreenRect{x.first, y.first, x.last, y.last};
}

FramePlacing placing_of(const ImageSource& image, std::size_t index, SpriteStyle style) {
    const TexelPoint corner =
        image.frames[index].in_box.corner() - TexelPoint{image.box.width / 2, image.box.height / 2};
    const double size = style.pixels_per_texel;
    return {corner.x * size, corner.y * size, size * hd_texels_per_pixel / image.scale};
}

unsigned brightness(Pixel p) { return std::max({red_of(p), green_of(p), blue_of(p)}); }

// Keeps the shading and a third of the colour. A middle grey tint leaves the brightness as it was.
Pixel repainted(Pixel p, Pixel tint, unsigned mask) {
    const unsigned luma = (77 * red_of(p) + 151 * green_of(p) + 28 * blue_of(p)) >> 8;
    const auto channel = [&](unsigned old, unsigned wanted) {
        return between(old, std::min(luma * wanted >> 7, 255U), (255 - mask) * 2 / 3);
    };
    return rgba(channel(red_of(p), red_of(tint)), channel(green_of(p), green_of(tint)),
                channel(blue_of(p), blue_of(tint)), alpha_of(p));
}

void repaint(Image& image, Pixel tint, const Image& mask) {
    for (std::size_t i = 0; Pixel & pixel : image.pixels()) {
        pixel = repainted(pixel, tint, mask.empty() ? 0 : red_of(mask.pixels()[i++]));
    }
}

struct Planes {
    Image colors;
    // Red is the brightness that takes the player's colour, and green all of it. Averaging these, and not the mask,
    // keeps the colour from bleeding on to brighter or darker neighbours.
    Image shares;
};

Planes planes_of(FramePlanes frame, SpriteStyle style) {
    Planes planes{std::move(frame.diffuse)};
    const std::span<Pixel> colors = planes.colors.pixels();
    if (style.shadow) {
        for (Pixel& pixel : colors) { pixel = rgba(0, 0, 0, alpha_of(pixel)); }
        return planes;
    }
    planes.shares = std::move(frame.teamcolor);
    Image& glow = frame.emissive;
    if (style.tint != 0) {
        repaint(planes.colors, style.tint, planes.shares);
        repaint(glow, style.tint, {});
    }
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const unsigned alpha = alpha_of(colors[i]);
        Pixel paint = alpha == 0 ? 0 : colors[i];
        if (alpha != 0 && alpha != 255) { paint = premultiply(paint); }
        const bool glows =
            !glow.empty() && (glow.pixels()[i] & 0xFFFFFF) != 0 && brightness(glow.pixels()[i]) >= faintest;
        colors[i] = glows ? add_saturated(paint, glow.pixels()[i] & 0xFFFFFF) : paint;
        if (!planes.shares.empty()) {
            Pixel& share = planes.shares.pixels()[i];
            const unsigned mask = red_of(share) < faintest ? 0 : red_of(share);
            share = colors[i] == 0 ? 0 : rgba(multiply_255(brightness(paint), mask), brightness(colors[i]), 0, 0);
        }
    }
    return planes;
}

struct TexelShare {
    int texel;
    float share;
};

// For each pixel along an axis, the texels under it.
std::vector<std::vector<TexelShare>> texel_shares(const Axis& axis, int texels) {
    std::vector<std::vector<TexelShare>> all(axis.last - axis.first);
    for (int pixel = 0; pixel < std::ssize(all); ++pixel) {
        const double from = axis.sampling.start + pixel * axis.sampling.step;
        const double to = from + axis.sampling.step;
        for (int texel = std::max(floor_to_int(from), 0); texel < texels && texel < to; ++texel) {
            const double shared = std::min(texel + 1.0, to) - std::max<double>(texel, from);
            all[pixel].push_back({texel, static_cast<float>(shared / axis.sampling.step)});
        }
    }
    return all;
}

Pixel mean_of_shares(const Image& texels, std::span<const TexelShare> columns, std::span<const TexelShare> rows) {
    std::array<float, 4> sums{};
    for (const TexelShare row : rows) {
        for (const TexelShare column : columns) {
            const Pixel texel = texels.at(column.texel, row.texel);
            const float share = row.share * column.share;
            sums[0] += share * static_cast<float>(red_of(texel));
            sums[1] += share * static_cast<float>(green_of(texel));
            sums[2] += share * static_cast<float>(blue_of(texel));
            sums[3] += share * static_cast<float>(alpha_of(texel));
        }
    }
    return rgba(round_to_int(sums[0]), round_to_int(sums[1]), round_to_int(sums[2]), round_to_int(sums[3]));
}

// Each pixel is the mean of the texels under it, as on the ground of a map that brings its own art.
Sprite pixel_art_sprite(const Image& texels, FramePlacing placing, bool mirrored, SpriteStyle style) {
    const std::pair<Axis, Axis> axes = axes_of(placing, texels.size());
    const ScreenRect extent = extent_of(axes, mirrored);
    auto columns = texel_shares(axes.first, texels.width());
    const auto rows = texel_shares(axes.second, texels.height());
    if (mirrored) { std::ranges::reverse(columns); }
    Image sized(extent.size());
    for (int y = 0; y < sized.height(); ++y) {
        for (int x = 0; x < sized.width(); ++x) { sized.at(x, y) = mean_of_shares(texels, columns[x], rows[y]); }
    }
    return style.shadow ? Sprite::from_shade(sized.view(), extent.corner())
                        : Sprite::from_colors(sized.view(), {}, extent.corner());
}

} // namespace

ScreenRect sprite_extent(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style) {
    return extent_of(axes_of(placing_of(image, frame, style), image.frames[frame].atlas.size()), mirrored);
}

Sprite decode_sprite(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style) {
    if (image.frames[frame].atlas.empty()) { return {}; }
    FramePlanes planes{image.decode(frame, ImageSource::Plane::diffuse)};
    if (image.is_pixel_art) {
        return pixel_art_sprite(planes.diffuse, placing_of(image, frame, style), mirrored, style);
    }
    if (!style.shadow) {
        planes.teamcolor = image.decode(frame, ImageSource::Plane::teamcolor);
        planes.emissive = image.decode(frame, ImageSource::Plane::emissive);
    }
    return sprite_of(std::move(planes), placing_of(image, frame, style), mirrored, style);
}

Sprite sprite_of(FramePlanes frame, FramePlacing placing, bool mirrored, SpriteStyle style) {
    const std::pair<Axis, Axis> axes = axes_of(placing, frame.diffuse.size());
    const ScreenRect extent = extent_of(axes, mirrored);
    const auto resampled = [&](const Image& plane) {
        Image sized(extent.size());
        resample(plane.view(), sized.view(), axes.first.sampling, axes.second.sampling, Beyond::transparent);
        for (int y = 0; mirrored && y < sized.height(); ++y) {
            std::ranges::reverse(std::span(sized.view().row(y), sized.width()));
        }
        return sized;
    };

    const Planes planes = planes_of(std::move(frame), style);
    const Image colors = resampled(planes.colors);
    if (style.shadow) { return Sprite::from_shade(colors.view(), extent.corner()); }
    std::vector<std::uint8_t> mask;
    if (!planes.shares.empty()) {
        const Image shares = resampled(planes.shares);
        mask.reserve(shares.pixels().size());
        for (const Pixel share : shares.pixels()) {
            mask.push_back(red_of(share) == 0 ? 0 : (red_of(share) * 255 + green_of(share) / 2) / green_of(share));
        }
    }
    return Sprite::from_colors(colors.view(), mask, extent.corner());
}

} // namespace craterline
