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

Paint read_paint(const TomlValue& entry, Look look) {
    Paint paint{.pattern = look};
    const std::vector<TomlValue> items = entry.items();
    if (items.size() != paint.colors.size() && items.size() != paint.colors.size() + 1) {
        entry.refuse("expected three colours, and at most a material's name after them");
        return paint;
    }
    for (std::size_t i = 0; i < paint.colors.size(); ++i) { paint.colors[i] = read_color(items[i]); }
    if (items.size() > paint.colors.size()) { paint.pattern = static_cast<Look>(items.back().choice(look_names)); }
    return paint;
}

void refuse_unknown_keys(const TomlValue& table) {
    for (const TomlValue& entry : table.entries()) {
        const bool known = entry.key() == "shallows" || entry.key() == "foam" ||
                           std::ranges::find(look_names, entry.key()) != look_names.end();
        if (!known) { entry.refuse("the ground has no such look"); }
    }
}

Result<GroundMaterial> load_material(const FileTree& data, std::string_view name, Look look) {
    const auto file = data.read(fmt::format("ground/{}.material", name));
    if (!file) { return fail(file.error()); }
    auto material = GroundMaterial::parse(*file);
    if (!material) { return material; }
    const Size strip = material->strip_tiles();
    if (!is_prop(look) && strip.width != 1) {
        return fail(error_in(file->name, "a seamless material must have strips 1 tile wide"));
    }
    if (is_prop(look) && (strip.width != strip.height || strip.width > 2)) {
        return fail(error_in(file->name, "props must be squares of 1 or 2 tiles a side"));
    }
    return material;
}

} // namespace

Result<Palette> load_palette(const FileTree& data, Mood mood, LookSet wanted) {
    const auto file = data.read("ground/moods.toml");
    if (!file) { return fail(file.error()); }
    const TomlValue moods = TomlValue::parse(*file);
    const TomlValue usual = moods[mood_names[0]];
    const TomlValue own = moods[mood_names[static_cast<std::size_t>(mood)]];
    refuse_unknown_keys(usual);
    refuse_unknown_keys(own);
    const auto entry = [&](std::string_view key) { return own[key].present() ? own[key] : usual[key]; };

    Palette palette{.shallows = read_color(entry("shallows")), .foam = read_color(entry("foam"))};
    for (std::size_t i = 0; i < look_count; ++i) {
        palette.paints[i] = read_paint(entry(look_names[i]), static_cast<Look>(i));
        if (moods.error()) { return fail(*moods.error()); }
        if (!wanted.has(static_cast<Look>(i))) { continue; }
        auto material = load_material(data, look_names[index_of(palette.paints[i].pattern)], static_cast<Look>(i));
        if (!material) { return fail(material.error()); }
        palette.paints[i].material = std::move(*material);
    }
    return palette;
}

} // namespace craterline::paint
