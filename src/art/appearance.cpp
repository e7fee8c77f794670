#include "art/appearance.hpp"

namespace craterline {
namespace {

constexpr float cloaked_opacity = 0.5F;
constexpr float remembered_brightness = 0.8F; // fog darkens it further

std::uint8_t to_byte(float share) { return static_cast<std::uint8_t>(round_to_int(share * 255.0)); }
std::uint8_t phase_at(double time, double steps_a_tick) {
    return static_cast<std::uint8_t>(static_cast<std::int64_t>(time * steps_a_tick));
}

} // namespace

Appearance appearance_of(const SeenUnit& unit, float warp) {
    const bool undetected = unit.presence == Presence::undetected;
    const float cloaked = undetected ? 1 - unit.cloak : 1 - unit.cloak * (1 - cloaked_opacity);
    const float burrowed = undetected ? 1 - unit.burrow : 1;
    return {.color = unit.color,
            .opacity = std::min(cloaked, burrowed),
            .brightness = unit.presence == Presence::remembered ? remembered_brightness : 1,
            .warp = warp,
            .shimmer = undetected && unit.cloak > 0,
            .hallucination = unit.hallucination};
}

RawMode raw_mode(int number, Pixel color) {
    switch (number) {
        case 2:
        case 3:
        case 4:
        case 8: return {.appearance = {.opacity = 0, .shimmer = true}};
        case 5:
        case 6:
        case 7: return {.appearance = {.color = color, .opacity = cloaked_opacity}};
        case 10: return {.layer = LayerMode::shadow};
        case 12: return {.appearance = {.color = color, .warp = 0.5F}};
        case 16: return {.appearance = {.color = color, .hallucination = true}};
        case 17: return {.layer = LayerMode::additive};
        default: return {.appearance = {.color = color}};
    }
}

void style_body(DrawItem& item, const Appearance& appearance, LayerMode layer, double time) {
    item.color = appearance.color;
    float opacity = appearance.opacity;
    if (layer == LayerMode::shadow) {
        opacity *= 1 - appearance.warp;
    } else if (layer == LayerMode::additive) {
        item.mode = DrawMode::additive;
    } else if (appearance.warp > 0) {
        // First the shape fades in, nearly all texture; then the texture gives way to the art.
        item.mode = DrawMode::warp;
        item.amount = to_byte(std::min(1.3F * appearance.warp, 0.8F));
        item.phase = phase_at(time, 3);
        opacity *= std::min(1.4F - appearance.warp, 1.0F);
    } else if (appearance.hallucination) {
        item.mode = DrawMode::hallucination;
    }
    if (opacity < 1 || appearance.brightness < 1) {
        const unsigned light = to_byte(opacity * appearance.brightness);
        item.factor = rgba(light, light, light, to_byte(opacity));
    }
}

DrawItem shimmer_item(Zoom zoom, double time) {
    return {.mode = DrawMode::shimmer,
            .amount = static_cast<std::uint8_t>(round_to_int(3 * zoom.factor())),
            .phase = phase_at(time, 1)};
}

} // namespace craterline
