#include "relief.hpp"

#include "base/math/blur.hpp"

namespace craterline::gui_art {
namespace {

vec2 place_of(TexelPoint at) { return vec2{at.x + 0.5F, at.y + 0.5F} * (1.0F / texels_per_pixel); }
float cover_at(float distance) { return saturate(0.5F - distance * texels_per_pixel); }

// Hairlines that run along `way`, in a few patches.
float scratches(vec2 at, vec2 way, std::uint32_t seed) {
    const vec2 turned{dot(at, way), dot(at, {-way.y, way.x})};
    return smoothstep(0.72F, 0.95F, tiling_noise(turned, 14, 400, seed)) *
           smoothstep(0, 0.5F, tiling_noise(at, 9, 9, seed + 1));
}

Color worn(Color color, vec2 at, float wear, float prominence) {
    const float stain = fractal_noise(at, 5, 4, 1);
    const float pitting = fractal_noise(at, 70, 3, 2);
    const float brushing = tiling_noise(at, 12, 700, 3);
    color = color * (1 + wear * (0.15F * stain + 0.05F * pitting + 0.04F * brushing));
    const float rust = smoothstep(0.25F, 0.9F, 0.35F * pitting - 0.7F * stain + saturate(-prominence));
    color = mix(color, {46, 33, 22}, 0.5F * wear * rust);
    const float chipped = smoothstep(0.15F, 0.45F, prominence) * smoothstep(0, 0.5F, pitting + stain);
    const float scratched = scratches(at, {0.8F, -0.6F}, 4) + scratches(at, {0.96F, 0.28F}, 6);
    return mix(color, {165, 168, 168}, wear * saturate(0.5F * chipped + 0.16F * scratched));
}

} // namespace

Relief::Relief(Size pixels) : texels_({pixels.width * texels_per_pixel, pixels.height * texels_per_pixel}) {}

template <class Visit>
void Relief::near(const Shape& shape, float reach, Visit visit) {
    const auto texel = [](float pixels) { return round_to_int(pixels * texels_per_pixel); };
    const TexelRect around{texel(shape.least.x), texel(shape.least.y), texel(shape.most.x), texel(shape.most.y)};
    for_each_point(around.grown(texel(reach) + 2).clipped(texels_.bounds()),
                   [&](TexelPoint at) { visit(texels_[at], shape.distance(place_of(at)), place_of(at)); });
}

void Relief::plate(const Shape& shape, const Paint& paint, float rise, float bevel) {
    near(shape, 0, [&](Texel& texel, float distance, vec2 at) {
        const float cover = cover_at(distance);
        const float down = (at.y - shape.least.y) / (shape.most.y - shape.least.y);
        texel.color = mix(texel.color, paint.color * (1 + paint.fall * (1 - 2 * down)), cover);
        texel.height += rise * saturate(-distance / bevel);
        texel.wear = mix(texel.wear, paint.wear, cover);
        texel.cover = mix(texel.cover, 1, cover);
        texel.light = texel.light * (1 - cover);
        texel.haze *= 1 - cover;
    });
}

void Relief::glow(const Shape& shape, Color color, float strength, float reach) {
    near(shape, reach, [&](Texel& texel, float distance, vec2 /*at*/) {
        const float nearness = saturate(1 - distance / reach);
        const float share = strength * nearness * nearness;
        texel.light = mix(texel.light, color, share);
        texel.haze = mix(texel.haze, 1, share);
    });
}

void Relief::lamp(const Shape& shape, Color color) {
    glow(shape, color, 0.33F, 6);
    glow(shape, color, 1, 0.6F);
    glow(shape.grown(-0.8F), {255, 246, 220}, 0.55F, 0.8F);
}

void Relief::bolt(vec2 at) {
    plate(disc(at, 3.6F), gap, -0.6F);
    plate(disc(at, 2.8F), {{112, 116, 120}, 1}, 1.4F, 1.6F);
    plate(stroke({at - vec2{1.3F, -1}, at + vec2{1.3F, -1}}, 0.8F), gap);
}

Grid<float, Texels> Relief::mean_heights() const {
    const vec2 box(13);
    return box_blurred(transformed(texels_, &Texel::height), box);
}

Color Relief::surface_at(TexelPoint at, float prominence) const {
    const Texel& texel = texels_[at];
    const auto rise = [&](TexelPoint way) {
        return (texels_.nearest(at + way).height - texels_.nearest(at - way).height) * texels_per_pixel / 2;
    };
    const vec2 slope{rise({1, 0}), rise({0, 1})};
    const float facing = dot(slope, {0.45F, 0.89F}) / std::sqrt(1 + dot(slope, slope));
    float shadow = 0;
    for (int step = 1; step <= 5; ++step) {
        shadow += saturate(texels_.nearest({at.x - step, at.y - 2 * step}).height - texel.height - 0.25F * step) / 5;
    }
    const Color color = texel.wear > 0 ? worn(texel.color, place_of(at), texel.wear, prominence) : texel.color;
    const Color glint = Color{120, 118, 110} * (saturate(facing) * saturate(facing) * texel.cover);
    return (color * (1 + 0.85F * facing) + glint) * ((1 - 0.6F * shadow) * (1 - 0.4F * saturate(-prominence)));
}

Image Relief::lit() const {
    const Grid<float, Texels> means = mean_heights();
    Image image(texels_.size());
    for_each_point(texels_.bounds(), [&](TexelPoint at) {
        const Texel& texel = texels_[at];
        const float alpha = mix(texel.cover, 1, texel.haze);
        if (alpha <= 0) { return; }
        const Color surface = surface_at(at, texel.height - means[at]) * texel.cover;
        const Color color = (surface * (1 - texel.haze) + texel.light) * (1 / alpha);
        const auto byte = [](float value) { return static_cast<unsigned>(std::clamp(round_to_int(value), 0, 255)); };
        image.at(at.x, at.y) = rgba(byte(color.r), byte(color.g), byte(color.b), byte(255 * alpha));
    });
    return image;
}

} // namespace craterline::gui_art
