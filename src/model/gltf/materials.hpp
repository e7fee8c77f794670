#pragma once

#include "model/gltf/document.hpp"

namespace craterline::models::gltf {

// A material, and how its textures are laid on a mesh.
struct Paint {
    std::shared_ptr<const Material> material; // null for one that cannot be seen
    int coordinate_set = 0;
    mat3 coordinate_transform{1};
};

class Paints {
public:
    explicit Paints(Document& document) : document_(document) {}

    // -1 is glTF's default.
    const Paint& of(int index, std::string_view place);

private:
    Paint read(const tinygltf::Material& source, const std::string& place);
    std::optional<Texture> texture(int index, const std::string& place);
    std::shared_ptr<const Texture::Levels> image(int index, const std::string& place);

    Document& document_;
    std::map<int, Paint> paints_;
    std::map<int, std::shared_ptr<const Texture::Levels>> images_;
    std::size_t texels_ = 0;
};

} // namespace craterline::models::gltf
