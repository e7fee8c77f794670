#include "view/terrain/palette.hpp"

#include <fmt/core.h>

#include "base/pixel.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline::paint {
namespace {

Color read_color(const TomlValue& value) {
    const auto rgb = static_cast<Pixel>(value.integer(0, 0xFFFFFF));
    return {static_cast<float>(red_of(rgb)), static_cast<float>(green_of(rgb)), static_cast<float>(blue_of(rgb))};
}

MaterialStyle read_style(const TomlValue& entry, Material material) {
    MaterialStyle paint{.pattern = material};
    const std::vector<TomlValue> items = entry.items();
    if (items.size() != paint.colors.size() && items.size() != paint.colors.size() + 1) {
        entry.refuse("expected three colours, and at most a material's name after them");
        return paint;
    }
    for (std::size_t i = 0; i < paint.colors.size(); ++i) { paint.colors[i] = read_color(items[i]); }
    if (items.size() > paint.colors.size()) {
        paint.pattern = static_cast<Material>(items.back().choice(material_names));
    }
    return paint;
}

void refuse_unknown_keys(const TomlValue& table) {
    for (const TomlValue& entry : table.entries()) {
        const bool known = entry.key() == "shallows" || entry.key() == "foam" ||
                           std::ranges::find(material_names, entry.key()) != material_names.end();
        if (!known) { entry.refuse("the ground has no such look"); }
    }
}

Result<GroundMaterial> load_texture(const FileTree& data, std::string_view name, Material material) {
    CRL_TRY(const auto file, data.read(fmt::format("ground/{}.material", name)));
    CRL_TRY(auto texture, GroundMaterial::parse(file));
    const Size strip = texture.strip_tiles();
    if (!is_prop(material) && strip.width != 1) {
        return fail(error_in(file.name, "a seamless material must have strips 1 tile wide"));
    }
    if (is_prop(material) && (strip.width != strip.height || strip.width > 2)) {
        return fail(error_in(file.name, "props must be squares of 1 or 2 tiles a side"));
    }
    return texture;
}

} // namespace

Result<Palette> load_palette(const FileTree& data, Mood mood, MaterialSet wanted) {
    CRL_TRY(const auto file, data.read("ground/moods.toml"));
    const TomlValue moods = TomlValue::parse(file);
    const TomlValue usual = moods[mood_names[0]];
    const TomlValue own = moods[mood_names[static_cast<std::size_t>(mood)]];
    refuse_unknown_keys(usual);
    refuse_unknown_keys(own);
    const auto entry = [&](std::string_view key) { return own[key].present() ? own[key] : usual[key]; };

    Palette palette{.shallows = read_color(entry("shallows")), .foam = read_color(entry("foam"))};
    for (std::size_t i = 0; i < material_count; ++i) {
        palette.styles[i] = read_style(entry(material_names[i]), static_cast<Material>(i));
        if (moods.error()) { return fail(*moods.error()); }
        if (!wanted.has(static_cast<Material>(i))) { continue; }
        CRL_TRY(auto texture,
                load_texture(data, material_names[index_of(palette.styles[i].pattern)], static_cast<Material>(i)));
        palette.styles[i].texture = std::move(texture);
    }
    return palette;
}

} // namespace craterline::paint
