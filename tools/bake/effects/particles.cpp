#include "bake/effects/particles.hpp"

#include <numeric>

namespace craterline::effects {
namespace {

struct Pose {
    float heading;
    bool flies;

    // The engine moves what flies across the screen, so that is stretched by as much as the camera will shorten it.
    vec3 to_world(vec3 right_forward_up) const {
        const vec3 forward{std::sin(heading), -std::cos(heading), 0};
        const vec3 right{-forward.y, forward.x, 0};
        const vec3 world = right * right_forward_up.x + forward * right_forward_up.y + vec3(0, 0, right_forward_up.z);
        return flies ? world / vec3(1, view_sine, 1) : world;
    }
};

// Evenly over a disc of radius 1, and from -1 to 1 in height.
vec3 scattered(Dice& dice) {
    const vec3 rolls = dice.roll3();
    const float radius = std::sqrt(rolls.x);
    return {radius * std::cos(rolls.y * full_turn), radius * std::sin(rolls.y * full_turn), 2 * rolls.z - 1};
}

// Evenly spaced from 0 up to 1, but out of order: in the order of their azimuths, births would draw a spiral.
float turn_of(int index, int count) {
    int stride = count * 2 / 5 + 1;
    while (std::gcd(stride, count) != 1) { ++stride; }
    return static_cast<float>(index * stride % count) / static_cast<float>(count);
}

// Each particle has its own slice of the azimuths, and heights step by the golden ratio, so a burst has no bald side.
vec3 throw_direction(const Emitter& emitter, int index, Dice& dice) {
    const auto place = static_cast<float>(index);
    const float azimuth = emitter.azimuth.at((place + dice.roll()) / static_cast<float>(emitter.count)) * degree;
    const float up = mix(std::sin(emitter.elevation.least * degree), std::sin(emitter.elevation.most * degree),
                         glm::fract(place * std::numbers::phi_v<float> + 0.3F * dice.roll()));
    const float level = std::sqrt(1 - std::min(up * up, 1.0F));
    return {level * std::sin(azimuth), level * std::cos(azimuth), up};
}

Particle emit(const Emitter& emitter, int index, Pose pose, Dice& dice) {
    Particle particle{&emitter};
    particle.birth = emitter.start.at(emitter.steady ? turn_of(index, emitter.count) : dice.roll());
    particle.life = emitter.life.at(dice.roll());
    particle.origin = pose.to_world(emitter.at);
    const float distance = emitter.distance.at(dice.roll());
    particle.thrown = pose.to_world(throw_direction(emitter, index, dice) * distance);
    particle.size = emitter.size.at(dice.roll());
    particle.warmth = mix(0.85F, 1.1F, dice.roll());
    particle.seed = dice.bits();
    particle.flies = pose.flies;
    if (emitter.scatter != vec3(0)) { particle.origin += pose.to_world(scattered(dice) * emitter.scatter); }
    return particle;
}

// Spaced evenly over the distance thrown, not over time, and thinning towards the tip.
void leave_trail(const Particle& parent, const Emitter& trail, Pose pose, Dice& dice, std::vector<Particle>& out) {
    const float ease = parent.emitter->ease;
    const float covered = 1 - std::exp(-parent.life / ease);
    for (int i = 0; i < trail.count; ++i) {
        const float along = (static_cast<float>(i) + 0.5F) / static_cast<float>(trail.count);
        const float age = -ease * std::log(1 - along * covered);
        Particle particle = emit(trail, i, pose, dice);
        particle.birth += parent.birth + age;
        particle.origin += parent.position(age);
        particle.size *= 1 - 0.6F * along;
        out.push_back(particle);
    }
}

Speck speck_of(const Particle& particle, float age) {
    const Emitter& emitter = *particle.emitter;
    const float part = age / particle.life;
    const vec3 world = particle.position(age);
    return {&particle,
            age,
            world,
            to_view(world),
            particle.size * emitter.growth.at(part),
            emitter.opacity.at(part),
            emitter.heat.points.empty() ? 0 : emitter.heat.at(part) * particle.warmth};
}

} // namespace

vec3 Particle::position(float age) const {
    vec3 at = origin + thrown * (1 - std::exp(-age / emitter->ease));
    at.z += (emitter->rise - emitter->gravity * age / 2) * age;
    if (!flies) { at.z = std::max(at.z, 0.0F); }
    return at;
}

std::vector<Particle> emit_particles(const ParticleSystem& effect, float heading) {
    const Pose pose{heading, effect.flies};
    std::vector<Particle> particles;
    int emitter_number = 0;
    for (const Emitter& emitter : effect.emitters) {
        // Dice of its own, so that editing one emitter leaves the others as they were.
        Dice dice(hash_position(emitter_number++, 0, effect.seed));
        for (int i = 0; i < emitter.count; ++i) {
            const Particle particle = emit(emitter, i, pose, dice);
            particles.push_back(particle);
            for (const Emitter& trail : emitter.trails) { leave_trail(particle, trail, pose, dice, particles); }
        }
    }
    return particles;
}

std::vector<Speck> specks_at(const ParticleSystem& effect, std::span<const Particle> particles, float time) {
    std::vector<Speck> specks;
    const auto add = [&](const Particle& particle, float age) {
        if (age < 0 || age >= particle.life) { return; }
        const Speck speck = speck_of(particle, age);
        if (speck.radius > 0.01F && speck.opacity > 0.001F) { specks.push_back(speck); }
    };
    for (const Particle& particle : particles) {
        if (!effect.loops) {
            add(particle, time - particle.birth);
            continue;
        }
        const float youngest = glm::mod(time - particle.birth, effect.duration());
        for (int round = 0; round <= static_cast<int>(particle.life / effect.duration()); ++round) {
            add(particle, youngest + static_cast<float>(round) * effect.duration());
        }
    }
    return specks;
}

} // namespace craterline::effects
