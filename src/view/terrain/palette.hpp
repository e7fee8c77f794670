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

struct Paint {
    Colors colors;
    Look pattern = Look::none;              // whose material it has
    std::optional<GroundMaterial> material; // only for the looks that the map uses
};

// How one mood draws each look.
struct Palette {
    std::array<Paint, look_count> paints;
    Color shallows, foam; // of water

    const Paint& operator[](Look look) const { return paints[index_of(look)]; }
};

// Reads ground/moods.toml and the materials of the `wanted` looks.
Result<Palette> load_palette(const FileTree& data, Mood mood, LookSet wanted);

} // namespace craterline::paint
