#pragma once

#include "formats/anim.hpp"
#include "models/camera.hpp"
#include "models/occlusion.hpp"

// The offsets of these frames count HD texels from the unit's position.
namespace craterline::models {

constexpr int shadow_scale = 2; // texels per map pixel

NewAnimFrame draw_sprite(const Stage& stage, Occlusion& occlusion, const Camera& camera);
// The shadow on the level plane at z = `floor`.
NewAnimFrame draw_shadow(const Stage& stage, const Camera& camera, float floor);

} // namespace craterline::models
