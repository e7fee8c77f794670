#pragma once

#include "model/posed_mesh.hpp"

struct RTCSceneTy;

namespace craterline::models {

// How open a stage's surfaces are to the sky. A probe is traced when first seen, and then serves every direction.
class Occlusion {
public:
    static constexpr int most_rays = 16;

    // The stage outlives this. `rays` is for each probe, and a power of two.
    explicit Occlusion(const PosedMesh& stage, int rays = most_rays);

    // From 0 when enclosed to 1; `place` is in the actor's grid of probes.
    float openness(std::uint32_t instance, vec2 place);

private:
    float trace(const PosedMesh::Instance& instance, const Probe& probe) const;

    const PosedMesh& stage_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
    float reach_;
    std::vector<vec4> fan_;
    std::vector<std::vector<float>> traced_; // for each actor and probe; negative until known
};

} // namespace craterline::models
