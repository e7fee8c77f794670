#pragma once

#include "art/appearance.hpp"
#include "art/sprite_set.hpp"
#include "draw/draw_list.hpp"
#include "draw/sprites/pixel_rules.hpp"
#include "view/camera.hpp"

// These give an item all but its sprite and place.
namespace craterline {

inline std::uint8_t share_to_byte(float share) { return static_cast<std::uint8_t>(round_to_int(share * 255.0)); }

inline std::uint8_t phase_at(double time, double steps_a_tick) {
    return static_cast<std::uint8_t>(static_cast<std::int64_t>(time * steps_a_tick));
}

inline void style_item(DrawItem& item, const Appearance& appearance, LayerMode mode, double time) {
    constexpr double warp_steps_a_tick = 3;
    item.color = appearance.color;
    float opacity = appearance.opacity;
    if (mode == LayerMode::shadow) {
        opacity *= 1 - appearance.warp;
    } else if (mode == LayerMode::additive) {
        item.mode = DrawMode::additive;
    } else if (appearance.warp > 0) {
        item.mode = DrawMode::warp;
        item.amount = share_to_byte(appearance.warp_texture_share());
        item.phase = phase_at(time, warp_steps_a_tick);
        opacity *= appearance.warp_opacity();
    } else if (appearance.hallucination) {
        item.mode = DrawMode::hallucination;
    }
    if (opacity < 1 || appearance.brightness < 1 || appearance.tint != 0) {
        const unsigned light = share_to_byte(opacity * appearance.brightness);
        item.factor = (appearance.tint == 0 ? rgba(light, light, light, 0) : scale(appearance.tint, light) & 0xFFFFFF) |
                      rgba(0, 0, 0, share_to_byte(opacity));
    }
}

inline DrawItem shimmer_item(Zoom zoom, double time) {
    constexpr double widest_displacement = 3; // map pixels
    return {.mode = DrawMode::shimmer,
            .amount = static_cast<std::uint8_t>(round_to_int(widest_displacement * zoom.factor())),
            .phase = phase_at(time, 1)};
}

} // namespace craterline
