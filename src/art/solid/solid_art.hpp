#pragma once

#include "base/digest.hpp"
#include "model/solid/solid_model.hpp"

namespace craterline {

using SharedTexture = std::shared_ptr<const solid::Texture>;

// One level of detail of a model, ready to be drawn.
struct SolidArt {
    models::SolidModel model;
    std::vector<SharedTexture> textures; // one for each of its recipes

    std::size_t bytes() const;
};

// What first person draws a thing from. Any thread may call it.
class SolidSource {
public:
    virtual ~SolidSource() = default;

    virtual std::shared_ptr<const SolidArt> solid(int detail) const = 0;
    // A pose that is lasting goes through the disk cache.
    virtual models::SolidPose pose(const SolidArt& art, int clip, float step, bool is_lasting) const = 0;
};

// One copy in the process, through the disk cache.
SharedTexture cached_texture(Digest key, const std::function<Image()>& make);
SharedTexture cached_pattern(const models::TextureRecipe& recipe);

} // namespace craterline
