#pragma once

#include "model/camera.hpp"
#include "models/raster.hpp"
#include "models/surface.hpp"

namespace craterline::models {

// From above it is nearer to west than the shadows on the ground say, so that the walls which the camera sees catch
// some of it.
inline vec3 towards_sun(const SpriteCamera& camera) {
    return normalize(camera.lit_from_front ? vec3(-0.46F, -0.56F, 0.69F) : vec3(-0.66F, 0.12F, 0.74F));
}

// Linear light leaving a surface.
struct Radiance {
    vec3 color{0};
    float team = 0; // the share of `color` that takes the player's
    vec3 emission{0};
};

// The sun with its shadows, the sky and a fill light, turned to suit one camera.
class Lighting {
public:
    Lighting(const PosedMesh& stage, const SpriteCamera& camera);

    // `plane` is the normal of the triangle at `spot`, in model space.
    Radiance shade(const ShadingPoint& surface, const MeshPoint& spot, vec3 plane) const;

private:
    float sunlit(vec3 position, vec3 plane) const;

    vec3 eye_, sun_, fill_, rim_;
    vec3 bounce_; // the light that the ground throws up
    vec3 sun_halfway_, fill_halfway_;
    mat4 to_shadow_map_;
    TexelGrid<float> shadow_map_;
};

} // namespace craterline::models
