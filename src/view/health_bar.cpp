#include "view/health_bar.hpp"

namespace craterline {
namespace {

constexpr Pixel backing = rgba(8, 10, 12, 210);
constexpr Pixel shield_color = opaque(0x4C9CF8);

Pixel health_color(float health) {
    if (health > 2.0F / 3) { return opaque(0x38C838); }
    return opaque(health > 1.0F / 3 ? 0xE8C828 : 0xE03020);
}

} // namespace

bool has_health_bar(const SeenUnit& unit, bool selected, Zoom zoom) {
    const bool hurt = unit.health < 1 || unit.shields.value_or(1) < 1;
    return (selected || hurt) && unit.presence == Presence::plain && !unit.type->resource && zoom.factor() >= 1;
}

void add_health_bar(const SeenUnit& unit, ScreenPoint below, double factor, std::vector<DrawItem>& items) {
    const int width = round_to_int(std::clamp(unit.type->size.width, 19, 96) * factor);
    const int height = round_to_int(1.2 + 0.8 * factor);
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

} // namespace craterline
