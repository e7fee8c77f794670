#include "game/hud/bar/cameos.hpp"

namespace craterline {
namespace {

constexpr Pixel cameo_amber = opaque(0xF09E2C);

Pixel color_of_health(int percent) {
    if (percent > 60) { return opaque(0x40D048); }
    return opaque(percent > 30 ? 0xF0C020 : 0xF03828);
}

// Along the bottom of `room`, which it takes from that.
void draw_gauge(ScreenRect& room, std::optional<int> percent, Pixel color, int height, gui::Painter& painter) {
    if (!percent) { return; }
    const ScreenRect track{room.left, room.bottom - height, room.right, room.bottom};
    const ScreenRect inner = track.grown(-std::max(height / 6, 1));
    painter.fill(track, opaque(0x07080A));
    painter.fill(
        ScreenRect::at(inner.corner(), {ceil_div(inner.width() * std::clamp(*percent, 0, 100), 100), inner.height()}),
        color);
    room.bottom = track.top;
}

} // namespace

Cameos::Cameos(gui::Screen& screen) : screen_(screen) {
    screen.callbacks.draw["Cameo"] = [this](const gui::Widget& button, gui::Painter& painter) {
        draw(button, painter);
    };
}

void Cameos::show(gui::Widget& button, const Cameo& cameo) {
    button.show();
    button.set_image(generals::enabled_state, 0, cameo.picture);
    if (std::exchange(shown_[&button], cameo) != cameo) { screen_.changed(); }
}

void Cameos::draw_labels(const gui::Widget& button, const Cameo& cameo, ScreenRect room, gui::Painter& painter) const {
    const FontStyle font = gui::font_of(button.definition(), screen_.assets(), button.placement());
    const int margin = button.placement().pixels(2);
    const bool is_on_picture = button.has(gui::Status::image);
    for (const bool is_key : {true, false}) {
        const gui::TextBlock block = gui::set_text(screen_.fonts(), font, is_key ? cameo.key : cameo.count, {});
        if (block.lines.empty()) { continue; }
        const Size size{block.size.width + 2 * margin, is_on_picture ? block.size.height : room.height()};
        const ScreenRect plate = ScreenRect::at(
            is_key ? room.corner() : ScreenPoint{room.right - size.width, room.bottom - size.height}, size);
        if (is_on_picture) { painter.fill(plate, rgba(7, 8, 10, 190)); }
        painter.text(block, plate.corner() + ScreenPoint{margin, (size.height - block.size.height) / 2},
                     {is_key ? opaque(0xFFC860) : white});
    }
}

void Cameos::draw(const gui::Widget& button, gui::Painter& painter) const {
    const bool is_picture = button.has(gui::Status::image);
    button.draw_own(painter, is_picture);
    const auto found = shown_.find(&button);
    if (found == shown_.end()) { return; }
    const Cameo& cameo = found->second;
    const gui::Placement& placement = button.placement();
    ScreenRect room = button.area().grown(is_picture ? 0 : -placement.pixels(2));
    if (!is_picture) {
        painter.image(
            screen_.assets().image(cameo.picture),
            ScreenRect::at(room.corner() + ScreenPoint{placement.pixels(12), 0}, {room.height(), room.height()}));
    }
    draw_gauge(room, cameo.health, color_of_health(cameo.health.value_or(0)), placement.pixels(6), painter);
    draw_gauge(room, cameo.shields, opaque(0x48A8FF), placement.pixels(5), painter);
    draw_gauge(room, cameo.progress, cameo_amber, placement.pixels(6), painter);
    draw_labels(button, cameo, room, painter);
    if (cameo.is_current) { painter.outline(button.area(), cameo_amber); }
}

} // namespace craterline
