#include "play/viewer_hud.hpp"

namespace craterline {
namespace {

constexpr Pixel panel_color = rgba(8, 10, 14, 200);
constexpr Pixel frame_color = opaque(0x70787C);
constexpr double line_height = 22;

constexpr std::array<std::pair<const char*, const char*>, 9> help_lines{{
    {"W A S D, arrows, window's edge", "scroll"},
    {"Wheel, Page Up, Page Down", "zoom"},
    {"Middle button", "drag the map"},
    {"Click on the minimap", "go there"},
    {"Click on a unit; Esc", "follow it; stop"},
    {"Space", "pause"},
    {"+ and -", "speed"},
    {"Tab", "whose eyes"},
    {"F11; Ctrl+Q", "full screen; quit"},
}};

} // namespace

void ViewerHud::lay_out(Size window, double density) {
    // X11 reports no density, so a tall window stands for a dense screen there.
    scale_ = std::max(density, window.height / 1000.0);
    labels_.clear();
    const int side = std::min({scaled(208), window.width / 3, window.height / 3});
    const Size size = fitted_into({side, side}, map_tiles_);
    minimap_ = ScreenRect::at({scaled(14), window.height - scaled(14) - size.height}, size);
}

MapPosition ViewerHud::map_position_at(ScreenPoint on_minimap) const {
    const auto along = [](int pixel, int pixels, int tiles) {
        return static_cast<float>((pixel + 0.5) / pixels * tiles * tile_side);
    };
    const ScreenPoint inside = on_minimap - minimap_.corner();
    return {along(inside.x, minimap_.width(), map_tiles_.width), along(inside.y, minimap_.height(), map_tiles_.height)};
}

const Sprite& ViewerHud::label(const std::string& text) {
    const auto [entry, added] = labels_.try_emplace(text);
    if (added) { entry->second.sprite = renderer_.symbols().draw_label(text, scaled(14)); }
    entry->second.in_use = true;
    return entry->second.sprite;
}

void ViewerHud::add_label(const std::string& text, ScreenPoint left_middle, Pixel color) {
    const Sprite& sprite = label(text);
    list_.items.push_back(sprite_item(sprite, left_middle - ScreenPoint{sprite.bounds().left, 0}, color));
}

void ViewerHud::add_help(Size window) {
    const Size size{scaled(400), scaled(line_height * (help_lines.size() + 1))};
    const ScreenRect panel = ScreenRect::at({(window.width - size.width) / 2, (window.height - size.height) / 2}, size);
    list_.items.push_back(fill_item(panel, panel_color));
    int y = panel.top;
    for (const auto& [keys, does] : help_lines) {
        y += scaled(line_height);
        add_label(keys, {panel.left + scaled(18), y}, opaque(0xF0D890));
        add_label(does, {panel.left + scaled(270), y}, white);
    }
}

Result<void> ViewerHud::draw(const Snapshot& seen, const Camera& camera, const HudText& text, ImageView target) {
    const ScreenRect window = ScreenRect::of(target.size());
    if (minimap_.clipped(window) == minimap_) {
        list_.items = {fill_item(minimap_.grown(scaled(4)), panel_color),
                       fill_item(minimap_.grown(scaled(1)), frame_color)};
        renderer_.backend().draw(list_, target);
        if (Result<void> drawn = renderer_.draw_minimap(seen, camera, target.part(minimap_)); !drawn) { return drawn; }
    }

    list_.clear();
    add_label(text.status + " | F1: keys", {scaled(14), scaled(18)}, white);
    if (!text.fault.empty()) { add_label(text.fault, {scaled(14), scaled(18 + line_height)}, opaque(0xFF8070)); }
    if (!text.tip.empty()) {
        const int rightmost = window.right - label(text.tip).bounds().width() - scaled(4);
        add_label(text.tip,
                  {std::min(text.tip_at.x + scaled(14), rightmost), std::max(text.tip_at.y - scaled(12), scaled(10))},
                  white);
    }
    if (text.shows_help) { add_help(target.size()); }
    renderer_.backend().draw(list_, target);

    std::erase_if(labels_, [](const auto& entry) { return !entry.second.in_use; });
    for (auto& entry : labels_) { entry.second.in_use = false; }
    return {};
}

} // namespace craterline
