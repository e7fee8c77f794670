#pragma once

#include "draw/mesh/sprite_camera.hpp"
#include "model/model.hpp"

// How the low set, which the first-person view draws, differs from the top-down one.
namespace craterline::models {

enum class View : std::uint8_t { overhead, eye_level };

// The same model with the low set's parts, directions and steps. Each clip lasts as long as before.
Model for_eye_level(Model model);

// `turn` is the degrees that the model has turned clockwise from its clip's `heading`.
SpriteCamera camera_for(const Model& model, View view, float heading, float turn);

} // namespace craterline::models
