#include "bake/effects/particles.hpp"

namespace craterline::effects {
namespace {

vec3 turned_to_world(vec3 right_forward_up, float heading) {
    const vec3 forward{std::sin(heading), -std::cos(heading), 0};
    const vec3 right{-forward.y, forward.x, 0};
    return right * right_forward_up.x + forward * right_forward_up.y + vec3(0, 0, right_forward_up.z);
}

// Each particle has its own slice of the azimuths, and heights step by the golden ratio, so a burst has no bald side.
vec3 throw_direction(const Emitter& emitter, int index, Dice& dice) {
    const auto place = static_cast<float>(index);
    const float azimuth = emitter.azimuth.at((place + dice.roll()) / static_cast<float>(emitter.count)) * degree;
    const float up = blend(std::sin(emitter.elevation.least * degree), std::sin(emitter.elevation.most * degree),
                           glm::fract(place * std::numbers::phi_v<float> + 0.3F * dice.roll()));
    const float level = std::sqrt(1 - std::min(up * up, 1.0F));
    return {level * std::sin(azimuth), level * std::cos(azimuth), up};
}

Particle emit(const Emitter& emitter, int index, float heading, Dice& dice) {
    Particle particle{&emitter};
    particle.birth = emitter.start.at(dice.roll());
    particle.life = emitter.life.at(dice.roll());
    particle.origin = turned_to_world(emitter.at, heading);
    const float distance = emitter.distance.at(dice.roll());
    particle.thrown = turned_to_world(throw_direction(emitter, index, dice) * distance, heading);
    particle.size = emitter.size.at(dice.roll());
    particle.warmth = blend(0.85F, 1.1F, dice.roll());
    particle.seed = dice.bits();
    return particle;
}

// Spaced evenly over the distance thrown, not over time, and thinning towards the tip.
void leave_trail(const Particle& parent, const Emitter& trail, float heading, Dice& dice, std::vector<Particle>& out) {
    const float ease = parent.emitter->ease;
    const float covered = 1 - std::exp(-parent.life / ease);
    for (int i = 0; i < trail.count; ++i) {
        const float along = (static_cast<float>(i) + 0.5F) / static_cast<float>(trail.count);
        const float age = -ease * std::log(1 - along * covered);
        Particle particle = emit(trail, i, heading, dice);
        particle.birth += parent.birth + age;
        particle.origin += parent.position(age);
        particle.size *= 1 - 0.6F * along;
        out.push_back(particle);
    }
}

} // namespace

vec3 Particle::position(float age) const {
    vec3 at = origin + thrown * (1 - std::exp(-age / emitter->ease));
    at.z = std::max(at.z + (emitter->rise - emitter->gravity * age / 2) * age, 0.0F);
    return at;
}

std::vector<Particle> emit_particles(const Effect& effect, float heading) {
    std::vector<Particle> particles;
    int emitter_number = 0;
    for (const Emitter& emitter : effect.emitters) {
        // Dice of its own, so that editing one emitter leaves the others as they were.
        Dice dice(hash_position(emitter_number++, 0, effect.seed));
        for (int i = 0; i < emitter.count; ++i) {
            const Particle particle = emit(emitter, i, heading, dice);
            particles.push_back(particle);
            for (const Emitter& trail : emitter.trails) { leave_trail(particle, trail, heading, dice, particles); }
        }
    }
    return particles;
}

std::vector<Speck> specks_at(std::span<const Particle> particles, float time) {
    std::vector<Speck> specks;
    for (const Particle& particle : particles) {
        const float age = time - particle.birth;
        if (age < 0 || age >= particle.life) { continue; }
        const Emitter& emitter = *particle.emitter;
        const float part = age / particle.life;
        const vec3 world = particle.position(age);
        const Speck speck{&particle,
                          age,
                          world,
                          to_view(world),
                          particle.size * emitter.growth.at(part),
                          emitter.opacity.at(part),
                          emitter.heat.points.empty() ? 0 : emitter.heat.at(part) * particle.warmth};
        if (speck.radius > 0.01F && speck.opacity > 0.001F) { specks.push_back(speck); }
    }
    return specks;
}

} // namespace craterline::effects
