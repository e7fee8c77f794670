#include "client/viewer/viewer_hud.hpp"

#include "client/camera_controller.hpp"

namespace craterline {
namespace {

constexpr Pixel frame_color = opaque(0x70787C);
constexpr double line_height = 22;

constexpr std::array<std::pair<const char*, const char*>, 18> help_lines{{
    {"W A S D, arrows, window's edge", "scroll"},
    {"Wheel, Page Up, Page Down", "zoom"},
    {"Left or middle button", "drag the map"},
    {"Click on the minimap", "go there"},
    {"Click on a unit; Esc", "follow it; stop"},
    {"V", "from above; first person"},
    {"E", "ride in the unit, with the wheel to chase; get out"},
    {"Right button, in first person", "look around"},
    {"Space", "pause"},
    {"+ and -", "speed"},
    {", and .", "one tick back; on"},
    {"Shift with , and .", "ten seconds"},
    {"P and N", "earlier fight; next"},
    {"Home and End", "start; end"},
    {"Tab", "whose eyes"},
    {"G", "graphs and fights"},
    {"L; Y; H", "labels; symbols; no panels"},
    {"F11; Ctrl+Q", "full screen; quit"},
}};

} // namespace

void ViewerHud::lay_out(Size window, double density) {
    // X11 reports no density, so a tall window stands for a dense screen there.
    pen_.set_scale(std::max(density, window.height / 1000.0));
    const int side = std::min({scaled(208), window.width / 3, window.height / 3});
    const Size size = fitted_into({side, side}, map_tiles_);
    minimap_ = ScreenRect::at({scaled(14), window.height - scaled(14) - size.height}, size);
    if (has_timeline_) {
        timeline_.lay_out({minimap_.right + scaled(16), 0, window.width - scaled(10), window.height - scaled(10)},
                          pen_);
    }
}

MapPosition ViewerHud::map_position_at(ScreenPoint on_minimap) const {
    const auto along = [](int pixel, int pixels, int tiles) {
        return static_cast<float>((pixel + 0.5) / pixels * tiles * tile_side);
    };
    const ScreenPoint inside = on_minimap - minimap_.corner();
    return {along(inside.x, minimap_.width(), map_tiles_.width), along(inside.y, minimap_.height(), map_tiles_.height)};
}

void ViewerHud::add_help(Size window) {
    const Size size{scaled(620), scaled(line_height * (help_lines.size() + 1))};
    const ScreenRect panel = ScreenRect::at({(window.width - size.width) / 2, (window.height - size.height) / 2}, size);
    pen_.fill(panel, panel_color);
    int y = panel.top;
    for (const auto& [keys, does] : help_lines) {
        y += scaled(line_height);
        pen_.write(keys, {panel.left + scaled(18), y}, accent_color);
        pen_.write(does, {panel.left + scaled(270), y});
    }
}

Result<void> ViewerHud::draw(const Snapshot& seen, const Camera& camera, const HudState& state,
                             const RenderTarget& target) {
    const ScreenRect window = ScreenRect::of(target.size());
    if (minimap_.clipped(window) == minimap_) {
        const DrawList frame{.items = {fill_item(minimap_.grown(scaled(4)), panel_color),
                                       fill_item(minimap_.grown(scaled(1)), frame_color)}};
        renderer_.draw(frame, target);
        CRL_TRY(draw_minimap(renderer_, seen, camera, state.eye, target.part(minimap_)));
    }

    pen_.begin();
    if (has_timeline_) { timeline_.draw(state.timeline, pen_); }
    pen_.write("F1: keys", {minimap_.left, minimap_.top - scaled(16)});
    if (!state.fault.empty()) {
        pen_.write(state.fault, {minimap_.left, minimap_.top - scaled(16 + line_height)}, opaque(0xFF8070));
    }
    if (!state.tip.empty()) {
        const int rightmost = window.right - pen_.width_of(state.tip) - scaled(4);
        pen_.write(state.tip, {std::min(state.tip_at.x + scaled(14), rightmost),
                               std::max(state.tip_at.y - scaled(12), scaled(10))});
    }
    if (state.shows_help) { add_help(target.size()); }
    renderer_.draw(pen_.list(), target);
    return {};
}

} // namespace craterline
