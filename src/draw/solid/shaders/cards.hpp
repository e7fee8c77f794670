// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_CARDS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_CARDS
#undef CRATERLINE_SOLID_CARDS
#else
#define CRATERLINE_SOLID_CARDS
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Over a tile's pixels, as far as its `nearness` lets it. Each row of texels is spread across only once.
HWY_FLATTEN inline void draw_billboard(const Billboard& billboard, ScreenRect tile, const float* nearness,
                                       Pixel* pixels) {
    const BillboardImage& image = *billboard.image;
    const ScreenRect shown = billboard.area.clipped(tile).moved({-tile.left, -tile.top});
    const Channels overlay = split(words(billboard.overlay_color));
    const float hardness = 256 / billboard.softness;
    for (int x = shown.left & -lane_count; x < shown.right; x += lane_count) {
        const Floats columns = lane_numbers() + static_cast<float>(x);
        const Mask is_inside =
            hn::And(columns > static_cast<float>(shown.left - 1), columns < static_cast<float>(shown.right));
        const Tap across = clamped((columns + static_cast<float>(tile.left)) * billboard.step.x + billboard.origin.x,
                                   image.size.width);
        const IntRow at = stored(across.first);
        const auto spread = [&](int row) HWY_ATTR {
            const Channels texel = blend_of(pairs_in(image.row(row), at), across.share);
            return over_256(
                plus(times(texel, words(billboard.keep)), times(overlay, shifted_down<16>(texel.green_alpha))));
        };
        Channels upper{ints(0), ints(0)};
        Channels lower = upper;
        bool is_clear = true;
        for (int y = shown.top, row = -2; y < shown.bottom; ++y) {
            const int place = y * tile_pixels + x;
            const Floats nearest = max(load(nearness + place), 1e-6F);
            if (!any(hn::And(is_inside, nearest * billboard.depth < 1))) { continue; }
            const float down = static_cast<float>(y + tile.top) * billboard.step.y + billboard.origin.y;
            const auto fine =
                static_cast<int>(std::clamp(down * 256, 0.0F, static_cast<float>((image.size.height - 1) * 256 - 1)));
            if (fine >> 8 != row) {
                upper = fine >> 8 == row + 1 ? lower : spread(fine >> 8);
                row = fine >> 8;
                lower = spread(row + 1);
                is_clear = all(
                    same(hn::Or(hn::Or(upper.blue_red, upper.green_alpha), hn::Or(lower.blue_red, lower.green_alpha)),
                         ints(0)));
            }
            if (is_clear) { continue; }
            const Floats behind = 1 / nearest - billboard.depth;
            const Ints shows = select_words(hn::And(is_inside, nearest * billboard.depth < 1),
                                            rounded(clamp(behind * hardness, 0, 256)), ints(0));
            const Channels source = over_256(times(over_256(mixed(upper, lower, ints(fine & 255))), shows));
            const Ints cover = shifted_down<16>(source.green_alpha);
            const Channels both =
                plus(source, over_256(times(split(load_words(pixels + place)),
                                            hn::Sub(ints(256), hn::Add(cover, shifted_down<7>(cover))))));
            const auto saturated = [](Ints halves) HWY_ATTR {
                return low_bytes(hn::Or(halves, hn::Mul(high_bytes(halves), ints(255))));
            };
            store_words(hn::Or(saturated(both.blue_red), shifted_up<8>(saturated(both.green_alpha))), pixels + place);
        }
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
