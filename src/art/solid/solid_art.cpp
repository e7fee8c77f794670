#include "art/solid/solid_art.hpp"

#include "base/shared_values.hpp"
#include "files/disk_cache.hpp"
#include "model/solid/textures.hpp"

namespace craterline {

// A pattern is shared by many models, so it counts for little.
std::size_t SolidArt::bytes() const {
    constexpr std::size_t sharers = 8;
    std::size_t total = model.mesh.bytes() + std::span(model.parts).size_bytes();
    for (std::size_t i = 0; i < textures.size(); ++i) {
        total += textures[i]->bytes().size() / (model.textures[i].part < 0 ? sharers : 1);
    }
    return total;
}

SharedTexture cached_texture(Digest key, const std::function<Image()>& make) {
    key = key.with("texture");
    return shared<solid::Texture>(key, [&] {
        if (const std::optional<File> cached = disk_cache::read(key)) { return solid::Texture(cached->bytes); }
        solid::Texture made(make());
        disk_cache::write(key, made.bytes());
        return made;
    });
}

SharedTexture cached_pattern(const models::TextureRecipe& recipe) {
    return cached_texture(Digest().with_values(recipe.pattern, recipe.cell, recipe.grime),
                          [&] { return models::pattern_texture(recipe); });
}

} // namespace craterline
