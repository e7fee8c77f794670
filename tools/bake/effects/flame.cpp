#include "bake/effects/flame.hpp"

namespace craterline::effects {
namespace {

// Wien's approximation at one wavelength for each channel, against daylight white, with red as 1.
vec3 black_body(float kelvin) {
    constexpr float radiation_constant = 1.4388e7F; // nanometre kelvins
    constexpr float daylight = 6500;
    const vec3 wavelengths{640, 540, 435};
    const vec3 power = glm::exp(-radiation_constant * (1 / kelvin - 1 / daylight) / wavelengths);
    return power / power.r;
}

} // namespace

Flame::Flame(const Curve<vec3>& colors) {
    for (int i = 0; i < entries; ++i) {
        const float heat = static_cast<float>(i) / per_heat;
        const vec3 hue = colors.points.empty() ? black_body(900 + 1500 * heat) : to_linear(colors.at(heat));
        table_[i] = hue * (17 * std::pow(std::max(heat - 0.14F, 0.0F), 3.0F));
    }
}

} // namespace craterline::effects
