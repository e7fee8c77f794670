#include "bake/effects/effect_frames.hpp"

#include <tuple>

#include "bake/effects/haze.hpp"
#include "bake/effects/sprites.hpp"
#include "bake/effects/volume.hpp"
#include "base/limits.hpp"

namespace craterline::effects {
namespace {

constexpr float faintest = 1.5F / 255;
constexpr int farthest_texel = limits::art_frame_side / 2; // texels from the effect's position; the rest is cut off

EffectCanvas render_moment(std::vector<Speck> specks, const ParticleSystem& effect, const Billows& billows,
                           const Flame& flame) {
    // Puffs, then chunks and drops, which hide the light of what follows.
    std::ranges::sort(specks, {}, [](const Speck& speck) {
        const Shape shape = speck.emitter().shape;
        return std::tuple(shape != Shape::puff, shape != Shape::chunk && shape != Shape::drop, speck.particle,
                          speck.age);
    });
    const auto first_sprite =
        std::ranges::find_if(specks, [](const Speck& s) { return s.emitter().shape != Shape::puff; });
    const std::span<const Speck> sprites(first_sprite, specks.end());

    const EffectCanvas volume = render_volume({specks.begin(), first_sprite}, effect, billows, flame);
    const EffectCanvas haze = render_haze(volume, effect);
    Extent extent = haze.extent();
    for (const Speck& sprite : sprites) { extent = extent.joined(sprite_extent(sprite)); }
    const TexelRect area = extent.texels(hd_texels_per_pixel).clipped(TexelRect{}.grown(farthest_texel));

    EffectCanvas canvas(area.empty() ? TexelRect{} : area, hd_texels_per_pixel);
    canvas.paint(volume.extent(), [&](EffectTexel& spot, vec2 at) { spot = volume.sample(at); });
    for (const Speck& sprite : sprites) { draw_sprite(canvas, sprite, billows, flame); }
    canvas.paint(haze.extent(), [&](EffectTexel& spot, vec2 at) {
        const EffectTexel around = haze.sample(at);
        spot.light += around.light * glm::max(1.0F - spot.light, 0.0F);
        spot.matter.a += around.matter.a * (1 - spot.matter.a);
    });
    return canvas;
}

// `layer` gives a spot's premultiplied colour. The offset counts from the effect's position.
template <class Layer>
NewAnimFrame billboard_image_of(const EffectCanvas& canvas, Layer layer) {
    TexelRect used{farthest_texel, farthest_texel, -farthest_texel, -farthest_texel};
    for_each_point(canvas.area(), [&](TexelPoint at) {
        if (layer(canvas[at]).a < faintest) { return; }
        used = {std::min(used.left, at.x), std::min(used.top, at.y), std::max(used.right, at.x + 1),
                std::max(used.bottom, at.y + 1)};
    });
    if (used.empty()) { return {}; }
    NewAnimFrame frame{used.corner(), Image(used.size())};
    for_each_point(used, [&](TexelPoint at) {
        const vec4 color = layer(canvas[at]);
        if (color.a >= faintest) {
            frame.diffuse.at(at.x - used.left, at.y - used.top) = to_pixel(vec3(color) / color.a, color.a);
        }
    });
    return frame;
}

// With brightness in alpha the colours stay vivid, and so survive DXT's five bits in the faintest glow.
vec4 light_of(const EffectTexel& spot) {
    const vec3 light = glm::min(spot.light, 1.0F);
    return {light, std::max({light.r, light.g, light.b})};
}

void centre_in_box(EffectFrames& frames) {
    TexelPoint half{1, 1};
    for (const auto* layer : {&frames.matter, &frames.light}) {
        for (const NewAnimFrame& frame : *layer) {
            const auto area = TexelRect::at(frame.offset, frame.diffuse.size());
            half = {std::max({half.x, -area.left, area.right}), std::max({half.y, -area.top, area.bottom})};
        }
    }
    frames.box = {2 * half.x, 2 * half.y};
    for (auto* layer : {&frames.matter, &frames.light}) {
        for (NewAnimFrame& frame : *layer) { frame.offset = frame.offset + half; }
    }
}

} // namespace

EffectFrames render_effect(const ParticleSystem& effect) {
    const Billows billows;
    const Flame flame(effect.flame);
    EffectFrames frames;
    for (int step = 0; step < effect.steps; ++step) {
        const float time = (static_cast<float>(step) + 0.5F) * effect.ticks_per_step;
        for (int direction = 0; direction < effect.directions; ++direction) {
            const std::vector<Particle> particles = emit_particles(effect, effect.heading(direction));
            const EffectCanvas canvas = render_moment(specks_at(effect, particles, time), effect, billows, flame);
            frames.matter.push_back(billboard_image_of(canvas, [](const EffectTexel& spot) { return spot.matter; }));
            frames.light.push_back(billboard_image_of(canvas, light_of));
        }
    }
    centre_in_box(frames);
    return frames;
}

} // namespace craterline::effects
