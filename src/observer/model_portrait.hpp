#pragma once

#include "draw/sprites/sprite.hpp"
#include "model/model.hpp"

namespace craterline {

// A close three-quarter view of a model, in a square whose top left corner is the sprites' anchor.
struct ModelPortrait {
    static constexpr int side = 224;

    Sprite shadow, body;
};

// `tint` is as `SpriteStyle` has it.
ModelPortrait portray(const models::Model& model, Pixel tint);

} // namespace craterline
