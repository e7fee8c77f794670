#include "art/sources/starcraft/summary.hpp"

#include <set>

#include <fmt/core.h>

#include "art/sources/starcraft/tileset.hpp"
#include "art/sources/starcraft/tilesets.hpp"
#include "base/text.hpp"

namespace craterline::starcraft {
namespace {

template <class Item>
std::string some_of(const std::vector<Item>& items) {
    constexpr std::size_t most = 5;
    return fmt::format("{}{}", join_text(std::span(items).first(std::min(items.size(), most)), ", "),
                       items.size() > most ? ", ..." : "");
}

void add_unit_gaps(const Tables& tables, std::set<int> missing_images, std::vector<std::string>& gaps) {
    std::vector<int> units;
    std::vector<int> bodies;
    for (int unit = 0; unit < unit_count; ++unit) {
        const int body = tables.sprite_of_unit(unit).image;
        const int turret = tables.sprite_of_unit(tables.units[unit].turret.value_or(unit)).image;
        if (missing_images.contains(body) || missing_images.contains(turret)) { units.push_back(unit); }
        bodies.push_back(body);
    }
    for (const int body : bodies) { missing_images.erase(body); }
    if (!units.empty()) {
        gaps.push_back(fmt::format("art for {} of {} unit types ({})", units.size(), unit_count, some_of(units)));
    }
    if (!missing_images.empty()) {
        gaps.push_back(fmt::format("{} of the other images, which are left out ({})", missing_images.size(),
                                   some_of(std::vector(missing_images.begin(), missing_images.end()))));
    }
}

} // namespace

std::optional<std::string> summary_of_gaps(const FileTree& files, const Tables& tables, const Images& images) {
    std::vector<std::string_view> tilesets;
    std::ranges::copy_if(tileset_names, std::back_inserter(tilesets),
                         [&](std::string_view name) { return !Tileset::is_in(files, name); });
    const auto holds = [&](std::string_view folder) { return !files.inside(folder).empty(); };
    if (std::ranges::none_of(std::array{"arr", "anim", "HD2", "SD", "TileSet"}, holds)) { return std::nullopt; }

    std::vector<std::string> gaps;
    if (!tilesets.empty()) {
        gaps.push_back(
            fmt::format("{} of {} tilesets ({})", tilesets.size(), tileset_names.size(), join_text(tilesets, ", ")));
    }
    if (tables.can_pose()) {
        std::set<int> missing;
        for (int id = 0; id < image_count; ++id) {
            if (!images.has_art(id)) { missing.insert(id); }
        }
        add_unit_gaps(tables, std::move(missing), gaps);
    } else {
        gaps.push_back(fmt::format("what every unit needs ({})", join_text(tables.unusable, ", ")));
    }
    if (gaps.empty()) { return std::nullopt; }
    return fmt::format("the built-in art stands in for what the StarCraft files lack: {}", join_text(gaps, "; "));
}

} // namespace craterline::starcraft
