#include "surface.hpp"

#include <array>

namespace craterline::ground {
namespace {

constexpr vec2 towards_sun{-0.52F, -0.46F};
constexpr float sun_height = 0.72F;
constexpr float sky_share = 0.46F;

TexelRect box_around(vec2 centre, float radius) {
    return TexelRect::at({floor_to_int(centre.x), floor_to_int(centre.y)}, {1, 1}).grown(floor_to_int(radius) + 1);
}

float highlight(vec2 tilt, float up) {
    float shine = saturate(dot(tilt, {-0.33F, -0.2F}) + up * 0.922F);
    for (int i = 0; i < 6; ++i) { shine = shine > 1e-4F ? shine * shine : 0; }
    return shine;
}

} // namespace

HeightCanvas::HeightCanvas(const std::function<HeightTexel(vec2)>& spot_at, int side)
    : side_(side), spots_({side, side}) {
    for_each_point(spots_.bounds(), [&](TexelPoint at) { spots_[at] = spot_at(centre_of(at)); });
}

void HeightCanvas::add_stone(vec2 centre, float radius, Pigment pigment, Dice& dice) {
    std::array<vec2, 8> facets{
        {{1, 0}, {0.7F, 0.7F}, {0, 1}, {-0.7F, 0.7F}, {-1, 0}, {-0.7F, -0.7F}, {0, -1}, {0.7F, -0.7F}}};
    for (vec2& facet : facets) {
        facet = unit(facet + dice.in_disc() * 0.45F);
        facet = vec2{facet.x, facet.y * 1.25F} * (dice.between(0.85F, 1.5F) / radius);
    }
    const vec2 lean = dice.in_disc() * 0.35F;
    const float base = height({floor_to_int(centre.x), floor_to_int(centre.y)});
    for_each_point(box_around(centre, radius * 1.4F), [&](TexelPoint at) {
        const vec2 offset = centre_of(at) - centre;
        float inside = 1;
        for (const vec2 facet : facets) { inside = std::min(inside, 1 - dot(offset, facet)); }
        const float grain = unit_fraction(hash_position(at.x, at.y, 5)) - 0.5F;
        const float top = base + std::min(inside * radius * 1.1F, radius * 0.5F + dot(offset, lean)) + grain * 0.25F;
        HeightTexel& spot = spots_[wrapped(at)];
        const float cover = saturate(inside * radius + 0.5F) * saturate(top - spot.height + 1);
        spot = {mix(spot.height, top, cover), mix(spot.pigment, pigment * (1 + grain * 0.15F), cover),
                spot.gloss * (1 - cover)};
    });
}

void HeightCanvas::add_blade(const Blade& blade) {
    const int steps = floor_to_int(length(blade.tip - blade.root) * 1.5F) + 2;
    for (int step = 0; step <= steps; ++step) {
        const float t = static_cast<float>(step) / steps;
        const vec2 centre = blade.root * ((1 - t) * (1 - t)) + blade.bend * (2 * t * (1 - t)) + blade.tip * (t * t);
        const float radius = blade.width * (0.55F + t * (1.4F - 1.8F * t));
        const float top = blade.base + blade.rise * t;
        for_each_point(box_around(centre, radius), [&](TexelPoint at) {
            HeightTexel& spot = spots_[wrapped(at)];
            if (spot.height > top) { return; }
            const float cover = saturate(radius + 0.4F - length(centre_of(at) - centre));
            spot.height = mix(spot.height, top, cover);
            spot.pigment = mix(spot.pigment, blade.pigment * (0.8F + 0.35F * t), cover);
        });
    }
}

float HeightCanvas::sunlight_reaching(TexelPoint at) const {
    float reaching = 1;
    for (const int step : {1, 2, 3, 4, 6, 8, 11, 15}) {
        const float above = height(at - TexelPoint{step, step}) - height(at) - step * 1.0F;
        reaching = std::min(reaching, saturate(1 - above / (0.6F + 0.3F * step)));
    }
    return reaching;
}

float HeightCanvas::openness(TexelPoint at) const {
    float hidden = 0;
    for (const int reach : {1, 3, 6}) {
        for (const TexelPoint way : {TexelPoint{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            hidden += saturate((height(at + TexelPoint{way.x * reach, way.y * reach}) - height(at)) / (1.5F * reach));
        }
    }
    return saturate(1 - hidden / 20);
}

MaterialImage HeightCanvas::lit() const {
    double sum = 0;
    double squares = 0;
    for (const HeightTexel& spot : spots_.values()) {
        sum += spot.height;
        squares += spot.height * spot.height;
    }
    const double count = spots_.size().area();
    const float mean = sum / count;
    const float spread = std::sqrt(std::max(squares / count - mean * mean, 1e-6));

    MaterialImage sheet(spots_.size());
    for_each_point(sheet.bounds(), [&](TexelPoint at) {
        const vec2 downhill = vec2{height(at - TexelPoint{1, 0}) - height(at + TexelPoint{1, 0}),
                                   height(at - TexelPoint{0, 1}) - height(at + TexelPoint{0, 1})} *
                              0.5F;
        const float up = 1 / std::sqrt(1 + dot(downhill, downhill));
        const float reaching = sunlight_reaching(at);
        const float sun = std::max(0.0F, dot(downhill, towards_sun) + sun_height) * up / sun_height * reaching;
        const float open = openness(at);
        const HeightTexel& spot = spots_[at];
        sheet[at] = {spot.pigment * (sky_share * open + (1 - sky_share) * sun * mix(open, 1, 0.6F)) +
                         accent * (spot.gloss * reaching * highlight(downhill * up, up)),
                     saturate(0.5F + 0.2F * (spot.height - mean) / spread)};
    });
    return sheet;
}

void strew_stones(HeightCanvas& surface, int count, float least_radius, float most_radius, std::uint32_t seed) {
    Dice dice(seed);
    for (int placed = 0; placed < count;) {
        const vec2 at = dice.in_square(noise_period);
        if (!dice.chance(smoothstep(-0.3F, 0.6F, fractal_noise(at, 5, 2, seed)) + 0.05F)) { continue; }
        const float size = dice.between(0, 1);
        const float dust = dice.between(0.1F, 0.8F);
        const Pigment pigment = mix(accent, tone(0.7F), dust) * dice.between(0.8F, 1.15F);
        surface.add_stone(at, mix(least_radius, most_radius, size * size * size), pigment, dice);
        ++placed;
    }
}

} // namespace craterline::ground
