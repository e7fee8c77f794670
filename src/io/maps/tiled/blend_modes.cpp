#include "io/maps/tiled/blend_modes.hpp"

namespace craterline::tiled {
namespace {

double hard_light(double top, double under) { return top <= 0.5 ? 2 * top * under : 1 - 2 * (1 - top) * (1 - under); }

double soft_light(double top, double under) {
    const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
    return under + (2 * top - 1) * (top <= 0.5 ? under * (1 - under) : lifted - under);
}

// Of one channel, from 0 to 1.
double mixed(double top, double under, BlendMode mode) {
    constexpr double tiny = 1e-9;
    switch (mode) {
        case BlendMode::add: return top + under;
        case BlendMode::multiply: return top * under;
        case BlendMode::screen: return top + under - top * under;
        case BlendMode::overlay: return hard_light(under, top); // NOLINT(readability-suspicious-call-argument)
        case BlendMode::darken: return std::min(top, under);
        case BlendMode::lighten: return std::max(top, under);
        case BlendMode::color_dodge: return std::min(under / std::max(1 - top, tiny), 1.0);
        case BlendMode::color_burn: return 1 - std::min((1 - under) / std::max(top, tiny), 1.0);
        case BlendMode::hard_light: return hard_light(top, under);
        case BlendMode::soft_light: return soft_light(top, under);
        case BlendMode::difference: return std::abs(top - under);
        case BlendMode::exclusion: return top + under - 2 * top * under;
        case BlendMode::normal: break;
    }
    return top;
}

} // namespace

Pixel blended(Pixel source, Pixel under, BlendMode mode) {
    const double alpha = alpha_of(source);
    if (alpha == 0) { return under; }
    const auto channel = [&](auto of) {
        const double result =
            alpha * mixed(of(source) / alpha, of(under) / 255.0, mode) + (1 - alpha / 255) * of(under);
        return static_cast<unsigned>(std::clamp(round_to_int(result), 0, 255));
    };
    return rgba(channel(red_of), channel(green_of), channel(blue_of));
}

} // namespace craterline::tiled
