#pragma once

#include "base/image.hpp"
#include "draw/mesh/mesh_scene.hpp"
#include "draw/mesh/sprite_camera.hpp"

// Pictures of a scene, to be drawn as sprites. They depend on neither the thread nor the instruction set.
namespace craterline::models {

// The images have one size, and those that would be black are empty.
struct MeshSprite {
    ScreenPoint corner; // from the unit's position
    float density = 1;  // the camera's, unless that would make a huge picture
    Image diffuse;      // straight
    Image teamcolor;    // in red, the share that takes the player's colour
    Image emissive;
};

// A draft has one shade for each pixel, and no patterns.
enum class Quality : std::uint8_t { draft, full };

MeshSprite draw_body(const MeshScene& scene, const SpriteCamera& camera, Quality quality = Quality::full);
// On the ground, in the alpha of `diffuse`.
MeshSprite draw_shadow(const MeshScene& scene, const SpriteCamera& camera);

} // namespace craterline::models
