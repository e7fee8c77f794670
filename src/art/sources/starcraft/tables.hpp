#pragma once

#include "files/file_tree.hpp"
#include "formats/starcraft/art/dat_tables.hpp"
#include "formats/starcraft/art/iscript.hpp"

namespace craterline::starcraft {

// What an install says of its units and images. A table that is missing or damaged is empty.
struct Tables {
    std::vector<UnitRow> units;
    std::vector<int> flingy_sprites;
    std::vector<SpriteRow> sprites;
    std::vector<ImageRow> images;
    std::vector<std::string> names;
    std::vector<int> art_of_images;
    std::optional<Iscript> scripts;
    std::vector<std::string_view> unusable; // the paths of those that posing needs

    bool can_pose() const { return unusable.empty(); }
    const SpriteRow& sprite_of_unit(int unit) const { return sprites[flingy_sprites[units[unit].flingy]]; }
    // From the install's root; empty for no name.
    std::string path_named(std::uint32_t name) const {
        return name == 0 || name > names.size() ? "" : "unit\\" + names[name - 1];
    }
};

// A damaged file is warned of.
Tables load_tables(const FileTree& files, const Warn& warn);

} // namespace craterline::starcraft
