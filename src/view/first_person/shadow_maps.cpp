#include "view/first_person/shadow_maps.hpp"

namespace craterline {
namespace {

// Where the sun's rays through what the lens sees within `reach` meet z = 0, roughly.
Bounds under_the_view(const HeightField& heights, const solid::Lens& lens, float reach) {
    constexpr int steps = 4;
    constexpr float tallest_receiver = 30;
    Bounds area;
    const auto add = [&](vec2 at) {
        const float ground = heights.bare_height_at({at.x, at.y});
        for (const float z : {ground - 8, ground + tallest_receiver}) {
            area.add(vec3(at + solid::shadow_drift * z, 0));
        }
    };
    add(lens.eye);
    for_each_point(ScreenRect::of({steps + 1, steps + 1}), [&](ScreenPoint place) {
        const vec3 ray = lens.ray_at(vec2(place.x, place.y) * lens.middle() * (2.0F / steps));
        const float run = length(vec2(ray));
        const float to_floor = ray.z < 0 ? run * (lens.eye.z - HeightField::lowest) / -ray.z : reach;
        add(vec2(lens.eye) + unit(vec2(ray)) * std::min(reach, to_floor));
    });
    return area;
}

} // namespace

void place_shadow_maps(const HeightField& heights, solid::Scene& scene) {
    struct Cascade {
        float reach, density; // in a picture 800 pixels tall
    };
    constexpr std::array cascades{Cascade{150, 2.25F}, Cascade{720, 0.5625F}};
    constexpr float usual_focal_length = 768;
    constexpr float usual_lift = 90;
    const solid::Lens& lens = scene.lens;
    const float lift = lens.eye.z - heights.bare_height_at({lens.eye.x, lens.eye.y});
    // In steps, or the texels would crawl as the eye rises.
    const float wider = std::exp2(std::ceil(std::log2(std::clamp(lift / usual_lift, 1.0F, 4.0F))));
    const float fineness = std::clamp(lens.focal_length / usual_focal_length, 0.2F, 1.5F) / wider;
    for (std::size_t i = 0; i < cascades.size(); ++i) {
        solid::ShadowMap& map = scene.shadows[i];
        map.reach = cascades[i].reach * (i == 0 ? wider : std::min(wider, 2.0F));
        map.density = cascades[i].density * fineness;
        const Bounds area = under_the_view(heights, lens, map.reach);
        map.corner = (floor(vec2(area.low) * map.density) - 2.0F) / map.density;
        const vec2 size = vec2(area.size()) * map.density + 5.0F;
        map.size = {static_cast<int>(size.x), static_cast<int>(size.y)};
    }
}

} // namespace craterline
