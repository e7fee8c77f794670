#pragma once

#include "art/sources/models/loaded_model.hpp"
#include "art/sprite_set.hpp"

namespace craterline {

// A model as images and clips, whose frames are drawn when they are asked for.
struct ModelSprites {
    std::shared_ptr<const LoadedModel> model;
    models::SpriteLayout layout;
    std::shared_ptr<const models::SpritePlan> plan;

    std::unique_ptr<ArtImage> image(models::ModelImage which) const;
    // It points to images that are added to `images`.
    SpriteSet sprite_set(std::vector<std::unique_ptr<ArtImage>>& images) const;
};

} // namespace craterline
