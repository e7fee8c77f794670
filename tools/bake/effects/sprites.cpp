#include "bake/effects/sprites.hpp"

namespace craterline::effects {
namespace {

vec3 tail_of(const Speck& spark) {
    return to_view(spark.particle->position(std::max(spark.age - spark.emitter().streak, 0.0F)));
}

// How far a point is from the nearest wall between cells around random points, one to each unit square.
float distance_to_wall(vec2 place, std::uint32_t seed) {
    const vec2 corner = glm::floor(place);
    float nearest = 9;
    float second = 9;
    for_each_point(TexelRect{-1, -1, 2, 2}, [&](TexelPoint step) {
        const vec2 cell = corner + vec2(step.x, step.y);
        Dice dice(hash_position(static_cast<int>(cell.x), static_cast<int>(cell.y), seed));
        const float distance = glm::length(cell + vec2{dice.roll(), dice.roll()} - place);
        second = std::min(second, std::max(distance, nearest));
        nearest = std::min(nearest, distance);
    });
    return (second - nearest) / 2;
}

class Sprite {
public:
    Sprite(const Speck& speck, const Billows& billows, const Flame& flame)
        : speck_(speck),
          emitter_(speck.emitter()),
          billows_(billows),
          flame_(flame),
          noise_origin_(Dice(speck.particle->seed).roll3() * 4.0F + vec3(0, 0, 0.08F * speck.age)) {}

    // A streak along its recent path, dimmer where it is thinner.
    void draw_spark(EffectCanvas& canvas) const {
        const vec2 tail = tail_of(speck_);
        const vec2 path = vec2(speck_.view) - tail;
        const float per_length_squared = 1 / std::max(glm::dot(path, path), 1e-6F);
        const float thinnest = 0.8F / canvas.scale();
        canvas.paint(sprite_extent(speck_), [&](EffectTexel& spot, vec2 at) {
            const float along = saturate(glm::dot(at - tail, path) * per_length_squared);
            const float distance = glm::length(at - tail - path * along);
            const float width = 1 - std::max(emitter_.taper * (1 - along), -emitter_.taper * along);
            const float radius = std::max(speck_.radius * width, thinnest);
            if (distance >= radius) { return; }
            const float strength = smoothstep(1 - distance / radius) * width;
            shine(spot, strength * roughness((at - tail) / speck_.radius * 0.5F), speck_.view.z);
        });
    }

    // Its ends fade in straight ramps, so copies that overlap by `fade` add up to an even line.
    void draw_beam(EffectCanvas& canvas) const {
        const vec2 tail = tail_of(speck_);
        const vec2 path = vec2(speck_.view) - tail;
        const float length = std::max(glm::length(path), 1e-3F);
        canvas.paint(sprite_extent(speck_), [&](EffectTexel& spot, vec2 at) {
            const float along = glm::dot(at - tail, path) / length;
            const float across = glm::length(at - tail - path * (along / length));
            const float ends = saturate(std::min(along, length - along) / emitter_.fade);
            spot.light += light_at(smoothstep(1 - across / speck_.radius)) * (ends * spot.clearness_at(speck_.view.z));
        });
    }

    // Glossy and round in section, drawn out along its recent path. A flat one is a stain.
    void draw_drop(EffectCanvas& canvas) const {
        const vec2 tail = tail_of(speck_);
        const vec2 path = vec2(speck_.view) - tail;
        const float per_length_squared = 1 / std::max(glm::dot(path, path), 1e-6F);
        // A drop at rest has no tail to taper.
        const float taper = emitter_.taper * saturate(glm::length(path) / speck_.radius / 2);
        const vec3 embers = exposed(flame_.light(speck_.heat));
        canvas.paint(sprite_extent(speck_), [&](EffectTexel& spot, vec2 at) {
            const float along = saturate(glm::dot(at - tail, path) * per_length_squared);
            const vec2 away = at - tail - path * along;
            const float lumps = mix(1.0F, std::min(roughness((at - tail) / speck_.radius * 0.8F), 2.0F), 0.5F);
            const float radius = speck_.radius * lumps * (1 - std::max(taper * (1 - along), -taper * along));
            const float cover = saturate(0.5F + (radius - glm::length(away)) * canvas.scale());
            if (cover <= 0) { return; }
            const vec2 slope = away / std::max({radius, glm::length(away), 1e-3F}) * (emitter_.flat ? 0.0F : 1.0F);
            const vec3 normal(slope, std::sqrt(saturate(1 - glm::dot(slope, slope))));
            const float sun = saturate(glm::dot(normal, vec3(-0.4F, -0.6F, 0.69F)));
            const float gleam = std::pow(saturate(glm::dot(normal, vec3(-0.22F, -0.33F, 0.918F))), 40.0F);
            const vec3 color = glm::min(emitter_.color * (0.45F + 0.7F * sun) + 0.4F * gleam, 1.0F);
            const float depth = speck_.view.z - radius * normal.z;
            const float shown = cover * saturate(speck_.opacity) * spot.clearness_at(depth);
            spot.matter = mix(spot.matter, vec4(color, 1), shown);
            spot.depth = mix(spot.depth, depth, shown);
            spot.light = mix(spot.light, embers * square(normal.z), shown);
        });
    }

    // Threads around cells: on the ground it fades towards its edge, and upright it wraps a ball.
    void draw_web(EffectCanvas& canvas) const {
        paint_disc(canvas, [&](vec2 away, float distance) {
            const float bulge = std::sqrt(1 - square(distance));
            const vec2 place = (emitter_.flat ? away : away * 2.0F / (1 + bulge)) / emitter_.width;
            const auto noise = [&](float scale, float layer) {
                return billows_.at(noise_origin_ + vec3(place * scale, layer)).x;
            };
            const vec2 bend = (vec2(noise(1.6F, 0), noise(1.6F, 2)) - 0.5F) * (0.6F * emitter_.turbulence);
            const float wall = distance_to_wall(place + bend, speck_.particle->seed) * emitter_.width * speck_.radius;
            const float thread = 1 / (1 + square(wall / 0.45F));
            const float patches = mix(1.0F, 1.6F * smoothstep(noise(0.4F, 1) * 2.6F - 1), emitter_.turbulence);
            const float edge = emitter_.flat ? smoothstep((1 - distance) * 4) : smoothstep(bulge * 4) * (1.25F - bulge);
            return thread * patches * edge;
        });
    }

    // Turbulence draws it out into rays.
    void draw_glow(EffectCanvas& canvas) const {
        paint_disc(canvas, [&](vec2 away, float distance) {
            const float reach =
                saturate(roughness(away / std::max(distance, 1e-3F) * 3.0F) / (1 + emitter_.turbulence));
            return square(saturate(1 - distance / std::max(reach, 0.25F)));
        });
    }

    // Sharp at its front and fading behind.
    void draw_ring(EffectCanvas& canvas) const {
        paint_disc(canvas, [&](vec2 away, float distance) {
            const float behind = (1 - distance) / emitter_.width;
            return behind < 1 ? smoothstep(behind * 6) * square(1 - behind) * roughness(away * 4.0F) : 0;
        });
    }

    // A tumbling shard: a polygon of random sides, each with a facet that catches the sun in turn.
    void draw_chunk(EffectCanvas& canvas) const {
        Dice dice(speck_.particle->seed);
        const float turn =
            (dice.roll() - 0.5F) * (speck_.world.z > 0 ? speck_.age : 0) * 1.4F + dice.roll() * full_turn;
        std::array<vec3, 5> sides{}; // outward direction, distance from the middle
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const float angle = turn + (static_cast<float>(i) + 0.6F * dice.roll()) * full_turn / sides.size();
            sides[i] = {std::cos(angle), std::sin(angle), speck_.radius * mix(0.25F, 0.75F, dice.roll())};
        }
        const vec3 embers = exposed(flame_.light(speck_.heat));
        canvas.paint(sprite_extent(speck_), [&](EffectTexel& spot, vec2 at) {
            const auto outside = [&](vec3 side) { return glm::dot(at - vec2(speck_.view), vec2(side)) - side.z; };
            const vec3 facet = std::ranges::max(sides, {}, outside);
            const float cover = saturate(0.5F - outside(facet) * canvas.scale()) * saturate(speck_.opacity);
            const float sun = glm::dot(vec2(facet), vec2(-0.55F, -0.83F));
            const float shown = cover * spot.clearness_at(speck_.view.z);
            spot.matter = mix(spot.matter, vec4(emitter_.color * (0.9F + 0.55F * sun), 1), shown);
            spot.depth = mix(spot.depth, speck_.view.z, shown);
            spot.light = mix(spot.light, embers * saturate(0.4F - sun), shown);
        });
    }

private:
    // About 1, varied by the emitter's turbulence.
    float roughness(vec2 place) const {
        if (emitter_.turbulence == 0) { return 1; }
        return mix(1.0F, 3.4F * square(billows_.at(noise_origin_ + vec3(place, 0)).x), emitter_.turbulence);
    }

    // Where a hot sprite is weaker it is also cooler.
    vec3 light_at(float strength) const {
        vec3 color = emitter_.color;
        if (speck_.heat > 0) { color *= exposed(flame_.light(speck_.heat * mix(0.5F, 1.0F, saturate(strength)))); }
        return color * (strength * speck_.opacity);
    }

    void shine(EffectTexel& spot, float strength, float depth) const {
        if (strength > 0) { spot.light += light_at(strength) * spot.clearness_at(depth); }
    }

    // `strength` gets the offset from the middle and its length, both in radii.
    template <class Strength>
    void paint_disc(EffectCanvas& canvas, Strength strength) const {
        const vec2 per_radius = vec2(1, emitter_.flat ? 1 / view_sine : 1) / speck_.radius;
        canvas.paint(sprite_extent(speck_), [&](EffectTexel& spot, vec2 at) {
            const vec2 away = (at - vec2(speck_.view)) * per_radius;
            const float distance = glm::length(away);
            if (distance >= 1) { return; }
            const float depth = speck_.view.z - speck_.radius * (emitter_.flat ? away.y * view_cosine : 1);
            shine(spot, strength(away, distance), depth);
        });
    }

    const Speck& speck_;
    const Emitter& emitter_;
    const Billows& billows_;
    const Flame& flame_;
    vec3 noise_origin_;
};

} // namespace

Extent sprite_extent(const Speck& speck) {
    constexpr float soft_edge = 0.25F;
    const Shape shape = speck.emitter().shape;
    const float radius = speck.radius * (shape == Shape::chunk || shape == Shape::drop ? 1.5F : 1) + soft_edge;
    const Extent head = Extent::around(speck.view, radius);
    const bool has_tail = shape == Shape::spark || shape == Shape::drop || shape == Shape::beam;
    return has_tail ? head.joined(Extent::around(tail_of(speck), radius)) : head;
}

void draw_sprite(EffectCanvas& canvas, const Speck& speck, const Billows& billows, const Flame& flame) {
    const Sprite sprite(speck, billows, flame);
    switch (speck.emitter().shape) {
        case Shape::spark: sprite.draw_spark(canvas); break;
        case Shape::chunk: sprite.draw_chunk(canvas); break;
        case Shape::glow: sprite.draw_glow(canvas); break;
        case Shape::ring: sprite.draw_ring(canvas); break;
        case Shape::drop: sprite.draw_drop(canvas); break;
        case Shape::beam: sprite.draw_beam(canvas); break;
        case Shape::web: sprite.draw_web(canvas); break;
        case Shape::puff: break;
    }
}

} // namespace craterline::effects
