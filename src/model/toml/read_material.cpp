#include "model/toml/read_material.hpp"

#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

vec3 read_color(const TomlValue& value, vec3 fallback) {
    if (!value.present()) { return fallback; }
    const Pixel color = value.color();
    return pow(vec3(red_of(color), green_of(color), blue_of(color)) / 255.0F, vec3(2.2F));
}

Material changed(Material material, const TomlValue& table) {
    table.allow_only({"like", "color", "color2", "metal", "gloss", "team", "team2", "glow", "glow2", "grime", "wear",
                      "bump", "tip", "shadow", "pattern", "cell"});
    const auto read = [&](std::string_view key, float& field, double most) {
        field = read_number(table[key], 0, most, field);
    };
    material.color = read_color(table["color"], material.color);
    material.color2 = read_color(table["color2"], table["color"].present() ? material.color * 0.55F : material.color2);
    read("metal", material.metal, 1);
    read("gloss", material.gloss, 1);
    read("team", material.team, 1);
    read("glow", material.glow, 8);
    if (table["team"].present()) { material.team2 = material.team; }
    if (table["glow"].present()) { material.glow2 = material.glow; }
    read("team2", material.team2, 1);
    read("glow2", material.glow2, 8);
    read("grime", material.grime, 1);
    read("wear", material.wear, 1);
    read("bump", material.bump, 2);
    read("tip", material.tip, 1);
    material.shadow = table["shadow"].flag(material.shadow);
    material.pattern =
        static_cast<Pattern>(table["pattern"].choice(pattern_names, static_cast<std::size_t>(material.pattern)));
    material.cell = read_number(table["cell"], 0.5, 64, material.cell);
    return material;
}

} // namespace

void MaterialSet::read(const TomlValue& table) {
    for (const TomlValue& entry : table.entries()) {
        const TomlValue like = entry["like"];
        const Material base = like.present() ? *find(like.text(), like) : Material{};
        materials_[entry.key()] = std::make_shared<Material>(changed(base, entry));
    }
}

std::shared_ptr<const Material> MaterialSet::find(const std::string& name, const TomlValue& where) const {
    if (const auto found = materials_.find(name); found != materials_.end()) { return found->second; }
    where.refuse("names an unknown material, \"" + name + "\"");
    return std::make_shared<Material>();
}

} // namespace craterline::models
