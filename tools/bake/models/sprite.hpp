#pragma once

#include "formats/starcraft/art/anim.hpp"
#include "model/camera.hpp"
#include "models/occlusion.hpp"
#include "models/raster.hpp"

// The offsets of these frames count from the unit's position: the camera's texels, or HD texels for a shadow.
namespace craterline::models {

constexpr int shadow_scale = 2; // texels per map pixel

// Values for the screen, each multiplied by the coverage.
struct PaintedTexel {
    vec3 color{0}, emission{0};
    float team = 0, coverage = 0;
};

// The last picture taken by one camera. Most of a building stands still, and need not be shaded again.
struct LastPicture {
    std::vector<PosedMesh::Instance> instances;
    TexelRect area;
    TexelGrid<PaintedTexel> texels;
};

// Uses and replaces `last`, if given.
NewAnimFrame draw_sprite(const PosedMesh& stage, Occlusion& occlusion, const SpriteCamera& camera,
                         LastPicture* last = nullptr);
NewAnimFrame draw_shadow(const PosedMesh& stage, const SpriteCamera& camera);

} // namespace craterline::models
