// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_EDGES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_EDGES
#undef CRATERLINE_SOLID_EDGES
#else
#define CRATERLINE_SOLID_EDGES
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Anti-aliasing, after the fact: where brightness changes sharply, a pixel is blurred along the edge and not across it.
// That turns each stair into a ramp four pixels long, and takes no search and no gather. Edges.fx does the same.

// `rows` are five, about the pixels' own.
HWY_INLINE Ints smoothed(const std::array<const Pixel*, 5>& rows, int x) {
    constexpr int least_contrast = 56;
    const auto at = [&](int right, int down) HWY_ATTR { return load_words(rows[2 + down] + x + right); };
    const auto light = [&](int right, int down) HWY_ATTR { return shifted_down<24>(at(right, down)); };
    const auto side = [](Ints one, Ints middle, Ints other)
                          HWY_ATTR { return hn::Add(hn::Add(one, other), hn::Add(middle, middle)); };
    const Ints own = at(0, 0);
    const auto step_to = [&](int right, int down)
                             HWY_ATTR { return hn::Abs(hn::Sub(light(right, down), light(0, 0))); };
    const auto may_be_edge =
        hn::Gt(hn::Max(hn::Max(step_to(-1, 0), step_to(1, 0)), hn::Max(step_to(0, -1), step_to(0, 1))),
               ints(least_contrast / 4));
    if (hn::AllFalse(IntTag(), may_be_edge)) { return own; }
    const auto sharpest = [](Ints before, Ints middle, Ints after) HWY_ATTR {
        return hn::Max(hn::Abs(hn::Sub(before, middle)), hn::Abs(hn::Sub(after, middle)));
    };
    const Ints level =
        sharpest(side(light(-1, -1), light(0, -1), light(1, -1)), side(light(-1, 0), light(0, 0), light(1, 0)),
                 side(light(-1, 1), light(0, 1), light(1, 1)));
    const Ints upright =
        sharpest(side(light(-1, -1), light(-1, 0), light(-1, 1)), side(light(0, -1), light(0, 0), light(0, 1)),
                 side(light(1, -1), light(1, 0), light(1, 1)));
    const auto is_edge = hn::And(may_be_edge, hn::Gt(hn::Max(level, upright), ints(least_contrast)));
    const Ints beside = average(at(-1, 0), at(1, 0));
    const Ints above = average(at(0, -1), at(0, 1));
    const Ints along_row = average(beside, average(own, average(at(-2, 0), at(2, 0))));
    const Ints along_column = average(above, average(own, average(at(0, -2), at(0, 2))));
    const Ints slanted =
        hn::IfThenElse(hn::Gt(upright, hn::Add(level, level)), along_column, average(own, average(beside, above)));
    return hn::IfThenElse(is_edge, hn::IfThenElse(hn::Gt(level, hn::Add(upright, upright)), along_row, slanted), own);
}

HWY_INLINE void put_opaque(Ints pixels, ImageView out, int x, int y) {
    pixels = hn::Or(pixels, words(black));
    if (x + lane_count <= out.width) { return store_words(pixels, out.row(y) + x); }
    std::memcpy(out.row(y) + x, stored(pixels).values.data(), (out.width - x) * sizeof(Pixel));
}

inline void smooth_rows(ConstImageView picture, int top, ImageView out) {
    for (int y = 0; y < out.height; ++y) {
        std::array<const Pixel*, 5> rows{};
        for (int i = 0; i < 5; ++i) { rows[i] = picture.row(std::clamp(top + y + i - 2, 0, picture.height - 1)); }
        for (int x = 0; x < out.width; x += lane_count) { put_opaque(smoothed(rows, x), out, x, y); }
    }
}

// That blurs enough by itself.
inline void enlarge_rows(ConstImageView picture, int top, int height, ImageView out) {
    const vec2 step = vec2(picture.width, picture.height) / vec2(out.width, height);
    for (int y = 0; y < out.height; ++y) {
        const auto down = static_cast<int>(256 * std::max((static_cast<float>(top + y) + 0.5F) * step.y - 0.5F, 0.0F));
        const Pixel* const upper = picture.row(down >> 8);
        const Pixel* const lower = picture.row(std::min((down >> 8) + 1, picture.height - 1));
        for (int x = 0; x < out.width; x += lane_count) {
            const Tap across =
                clamped((lane_numbers() + (static_cast<float>(x) + 0.5F)) * step.x - 0.5F, picture.width + 1);
            const IntRow at = stored(across.first);
            const Channels color = over_256(mixed(blend_of(pairs_in(upper, at), across.share),
                                                  blend_of(pairs_in(lower, at), across.share), ints(down & 255)));
            put_opaque(hn::Or(color.blue_red, shifted_up<8>(color.green_alpha)), out, x, y);
        }
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
