#pragma once

#include "draw/solid/solid_scene.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// A shot or a blast.
struct PointLight {
    vec2 at{0};
    vec3 power{0}; // its bright colours times their area, in square map pixels
};

// Over those tiles: the fog, as it is from above, and the lights.
solid::LightMap light_map_of(const Snapshot& seen, std::span<const TileRect> shown, std::span<const PointLight> lights);

} // namespace craterline
