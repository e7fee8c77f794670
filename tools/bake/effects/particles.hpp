#pragma once

#include "bake/effects/effect_source.hpp"

namespace craterline::effects {

// One particle's whole life. Its path is a formula, so any moment can be drawn alone.
struct Particle {
    const Emitter* emitter = nullptr;
    float birth = 0, life = 1;
    vec3 origin{}, thrown{}; // in world space
    float size = 1;
    float warmth = 1; // multiplies its emitter's heat
    std::uint32_t seed = 0;
    bool flies = false; // the ground does not stop it

    vec3 position(float age) const;
};

// A particle at one moment.
struct Speck {
    const Particle* particle = nullptr;
    float age = 0;
    vec3 world{}, view{};
    float radius = 0, opacity = 0, heat = 0;

    const Emitter& emitter() const { return *particle->emitter; }
};

// The particles point into the effect. `heading` is in radians, clockwise from north.
std::vector<Particle> emit_particles(const ParticleSystem& effect, float heading);

// Those that show at that tick; they point into `particles`. In a loop, each is born again every time round.
std::vector<Speck> specks_at(const ParticleSystem& effect, std::span<const Particle> particles, float time);

} // namespace craterline::effects
