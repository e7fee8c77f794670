#pragma once

#include <optional>

#include "files/file_tree.hpp"
#include "formats/image/ground_materials.hpp"
#include "scene/terrain.hpp"
#include "view/terrain/material.hpp"

namespace craterline::paint {

struct Color {
    float red = 0, green = 0, blue = 0; // 0 to 255
};
using Colors = std::array<Color, 3>;

struct MaterialStyle {
    Colors colors;
    Material pattern = Material::none;     // whose material it has
    std::optional<GroundMaterial> texture; // only for the looks that the map uses
};

// How one mood draws each look.
struct Palette {
    std::array<MaterialStyle, material_count> styles;
    Color shallows, foam; // of water

    const MaterialStyle& operator[](Material material) const { return styles[index_of(material)]; }
};

// Reads ground/moods.toml and the materials of the `wanted` looks.
Result<Palette> load_palette(const FileTree& data, Mood mood, MaterialSet wanted);

} // namespace craterline::paint
