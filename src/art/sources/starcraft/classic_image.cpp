#include "art/sources/starcraft/classic_image.hpp"

#include "formats/starcraft/art/grp.hpp"

namespace craterline::starcraft {
namespace {

using Plane = ImageSource::Plane;

constexpr unsigned first_player_index = 8, player_shades = 8;

bool takes_player_color(unsigned index) { return index - first_player_index < player_shades; }

Pixel body_color(unsigned index, Plane plane, const ColorTable& palette) {
    if (plane == Plane::teamcolor) { return takes_player_color(index) ? white : black; }
    if (!takes_player_color(index)) { return palette[index]; }
    const unsigned grey = 255 - 30 * (index - first_player_index);
    return rgba(grey, grey, grey, 255);
}

// In fire, an index is a heat that the game looks up in a table. This is a ramp of the same hue, from dark to white.
Pixel fire_glow(unsigned index, unsigned color_table) {
    const auto channel = [&](unsigned from) { return std::min((std::max(index, from) - from) * 10, 255U); };
    const unsigned first = channel(0);
    const unsigned second = channel(12);
    const unsigned last = channel(32);
    if (color_table == 2) { return rgba(second, first, last, 255); }
    return color_table > 2 ? rgba(last, second, first, 255) : rgba(first, second, last, 255);
}

} // namespace

// At one texel to a pixel, the middle is rounded down.
Size box_of_classic_size(Size size, int scale) {
    const int step = scale == 1 ? 2 : 1;
    return {size.width / step * step * hd_texels_per_pixel, size.height / step * step * hd_texels_per_pixel};
}

Result<ImageSource> classic_image(const File& file, const ImageRow& row, const ColorTable& palette) {
    CRL_TRY(const Grp parsed, parse_grp(file));

    constexpr int grow = hd_texels_per_pixel;
    ImageSource source{1, box_of_classic_size(parsed.box, 1)};
    for (const GrpFrame& frame : parsed.frames) {
        source.frames.push_back(
            {TexelRect::of(frame.size), TexelRect::at({frame.offset.x * grow, frame.offset.y * grow},
                                                      {frame.size.width * grow, frame.size.height * grow})});
    }
    source.decode = [grp = parsed, owner = file.owner, row, &palette](std::size_t frame, Plane plane) {
        const bool burns = row.mode == fire_mode;
        if (plane == (burns ? Plane::teamcolor : Plane::emissive)) { return Image(); }
        const PaletteIndices indices = grp.decode(frame);
        Image image(indices.size());
        std::ranges::transform(indices.values(), image.pixels().begin(), [&](unsigned index) -> Pixel {
            if (index == 0) { return 0; }
            if (!burns) { return body_color(index, plane, palette); }
            return plane == Plane::emissive ? fire_glow(index, row.fire_color)
                                            : rgba(0, 0, 0, std::min(index * 6, 255U));
        });
        return image;
    };
    return source;
}

} // namespace craterline::starcraft
