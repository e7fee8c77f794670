#include "view/visuals/health_bar.hpp"

namespace craterline {
namespace {

constexpr Pixel backing = rgba(8, 10, 12, 210);
constexpr Pixel shield_color = opaque(0x4C9CF8);
constexpr Pixel empty_box = opaque(0x585C60);

constexpr int narrowest_bar = 19, widest_bar = 96; // map pixels

Pixel health_color(float health) {
    constexpr Pixel green = opaque(0x38C838);
    constexpr Pixel yellow = opaque(0xE8C828);
    constexpr Pixel red = opaque(0xE03020);
    if (health > 2.0F / 3) { return green; }
    return health > 1.0F / 3 ? yellow : red;
}

} // namespace

bool has_health_bar(const SeenUnit& unit, bool selected, Zoom zoom) {
    const bool hurt = unit.health < 1 || unit.shields.value_or(1) < 1;
    return (selected || hurt) && unit.presence == Presence::plain && !unit.type->resource && zoom.factor() >= 1;
}

void add_health_bar(const SeenUnit& unit, ScreenPoint below, double factor, std::vector<DrawItem>& items) {
    const int width = round_to_int(std::clamp(unit.type->size.width, narrowest_bar, widest_bar) * factor);
    constexpr double fixed_height = 1.2;
    constexpr double zoomed_height = 0.8;
    const int height = round_to_int(fixed_height + zoomed_height * factor);
    ScreenPoint corner{below.x - width / 2, below.y};
    items.push_back(
        fill_item(ScreenRect::at(corner, {width, unit.shields ? 2 * height + 1 : height}).grown(1), backing));

    const auto add_bar = [&](float share, Pixel color) {
        const int filled = share > 0 ? std::max(round_to_int(share * static_cast<float>(width)), 1) : 0;
        items.push_back(fill_item(ScreenRect::at(corner, {filled, height}), color));
        corner.y += height + 1;
    };
    if (unit.shields) { add_bar(*unit.shields, shield_color); }
    add_bar(unit.health, health_color(unit.health));
}

void add_boxed_health_bar(const SeenUnit& unit, int most_width, ScreenPoint middle, double factor,
                          std::vector<DrawItem>& items) {
    constexpr int box = 3; // with the line on its left
    const int width = std::max(most_width - (most_width + box - 1) % box, narrowest_bar);
    const int height = unit.shields ? 7 : 5;
    const auto add = [&](MapRect part, Pixel color) {
        const auto scaled = [&](int at, int side) {
            const int from_middle = at - side / 2;
            return round_to_int(from_middle * factor);
        };
        const ScreenRect area{scaled(part.left, width), scaled(part.top, height), scaled(part.right, width),
                              scaled(part.bottom, height)};
        items.push_back(fill_item(area.moved(middle), color));
    };
    const auto add_row = [&](int top, int bottom, float share, Pixel color) {
        const int boxes = width / box;
        const int full = share > 0 ? std::max(round_to_int(share * static_cast<float>(boxes)), 1) : 0;
        for (int i = 0; i < boxes; ++i) {
            add({i * box + 1, top, (i + 1) * box, bottom}, i < full ? color : empty_box);
        }
    };
    add({0, 0, width, height}, opaque(backing));
    if (unit.shields) { add_row(1, 3, *unit.shields, shield_color); }
    add_row(unit.shields ? 4 : 1, height - 1, unit.health, health_color(unit.health));
}

} // namespace craterline
