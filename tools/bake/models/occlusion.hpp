#pragma once

#include "models/stage.hpp"

struct RTCSceneTy;

namespace craterline::models {

// How open a stage's surfaces are to the sky. A probe is traced when first seen, and then serves every direction.
class Occlusion {
public:
    // The stage outlives this.
    explicit Occlusion(const Stage& stage);

    // From 0 when enclosed to 1; `place` is in the actor's grid of probes.
    float openness(std::uint32_t actor, vec2 place);

private:
    float trace(const Stage::Actor& actor, const Probe& probe) const;

    const Stage& stage_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
    float reach_;
    std::vector<std::vector<float>> traced_; // for each actor and probe; negative until known
};

} // namespace craterline::models
