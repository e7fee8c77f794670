#include "art/sources/starcraft/tables.hpp"

namespace craterline::starcraft {

Tables load_tables(const FileTree& files, const Warn& warn) {
    const auto load = [&](auto& table, std::string_view path, auto parse) {
        const std::optional<Located> found = files.find(path);
        if (!found) { return false; }
        const Result<File> file = found->read();
        auto parsed = file.and_then(parse);
        if (!parsed) {
            warn(parsed.error());
            return false;
        }
        table = std::move(*parsed);
        return true;
    };
    Tables tables;
    const auto need = [&](auto& table, std::string_view path, auto parse) {
        if (!load(table, path, parse)) { tables.unusable.push_back(path); }
    };
    need(tables.units, "arr/units.dat", parse_units_dat);
    need(tables.flingy_sprites, "arr/flingy.dat", parse_flingy_dat);
    need(tables.sprites, "arr/sprites.dat", parse_sprites_dat);
    need(tables.images, "arr/images.dat", parse_images_dat);
    need(tables.scripts, "scripts/iscript.bin", Iscript::parse);
    load(tables.names, "arr/images.tbl", parse_tbl);
    for (const std::string_view path : {"images.rel", "SD/images.rel", "arr/images.rel"}) {
        if (load(tables.art_of_images, path, parse_images_rel)) { break; }
    }
    return tables;
}

} // namespace craterline::starcraft
