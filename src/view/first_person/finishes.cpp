// The colours here follow those of the view from above.
#include "view/first_person/finishes.hpp"

namespace craterline {
namespace {

constexpr vec3 warp_blue{0.3F, 0.62F, 1};

float lightness_of(vec3 color) { return dot(color, vec3(0.3F, 0.59F, 0.11F)); }

vec3 weathered(vec3 color, const models::SurfaceState& state) {
    color = mix(color, vec3(0.6F, 0.58F, 0.55F) * std::sqrt(lightness_of(color)), 0.8F * state.bare);
    color = mix(color, vec3(0.36F, 0.13F, 0.14F), 0.8F * state.raw);
    return mix(color, vec3(0.13F, 0.12F, 0.11F), 0.9F * state.scorch) * (1 - 0.6F * state.charge);
}

} // namespace

UnitFinish::UnitFinish(const PosedModel& posed, float opacity, double time)
    : team_(solid::color_in(posed.appearance.color)), factor_(posed.appearance.brightness) {
    const Appearance& look = posed.appearance;
    const auto pulse = static_cast<float>(std::sin(time * 0.45));
    opacity_ = look.opacity * look.warp_opacity();
    if (posed.tint != 0) { paint_ = solid::color_in(posed.tint) * 2.0F; }
    if (look.tint != 0) { factor_ *= solid::color_in(look.tint); }
    if (look.hallucination) {
        factor_ *= vec3(0.3F, 0.55F, 0.9F);
        sheen_ = {0.1F, 0.25F, 0.65F};
    }
    if (look.warp > 0) {
        factor_ *= 1 - look.warp_texture_share();
        sheen_ = warp_blue * (look.warp_texture_share() * (1.1F + 0.1F * pulse));
    }
    if (look.shimmer && opacity_ < cloaked_opacity) {
        // Only its outline, faintly.
        factor_ = mix(vec3(0.5F), factor_, opacity_ / cloaked_opacity);
        team_ = mix(vec3(0.6F), team_, opacity_ / cloaked_opacity);
        sheen_ = {0.6F, 0.75F, 0.9F};
        opacity_ = std::max(opacity_, 0.12F + 0.03F * pulse);
    }
    opacity_ *= opacity;
}

[[gnu::flatten]] solid::Finish UnitFinish::made_for(const SolidArt& art, const models::SolidPart& part,
                                                    const models::SurfaceState& state) const {
    const bool is_weathered = state.bare + state.raw + state.scorch + state.charge > 0;
    const auto color = [&](std::size_t which) {
        vec3 own = part.colors[which];
        if (paint_) { own = mix(own, *paint_ * lightness_of(own), (1 - part.team[which]) * 2 / 3); }
        own *= mix(vec3(1), team_, part.team[which]);
        return solid::packed_color((is_weathered ? weathered(own, state) : own) * factor_,
                                   part.glow[which] * std::min(state.glow, 2.0F) / solid::Finish::brightest_glow);
    };
    const auto byte = [](float share) { return static_cast<std::uint8_t>(saturate(share) * 255); };
    return {art.textures[part.texture].get(),
            color(0),
            color(1),
            solid::packed_color(sheen_ + warp_blue * state.charge, opacity_),
            byte(mix(part.gloss * (1 - state.scorch), 0.8F, state.raw)),
            byte(part.metal),
            part.flags,
            state.scroll * part.scroll_step};
}

} // namespace craterline
