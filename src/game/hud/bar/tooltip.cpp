#include "game/hud/bar/tooltip.hpp"

#include <fmt/core.h>

namespace craterline {

Tooltip::Tooltip(gui::Screen& screen, gui::Widget& window) : screen_(screen), window_(window) {
    screen.callbacks.draw["Tooltip"] = [this](const gui::Widget& /*window*/, gui::Painter& painter) { draw(painter); };
}

void Tooltip::settle() {
    shown_ = std::exchange(offered_, {});
    window_.set_text(
        fmt::format("{}\n{}\n{}\n{}\n{}", shown_.title, shown_.price, shown_.facts, shown_.hint, shown_.lack));
}

void Tooltip::draw(gui::Painter& painter) const {
    if (shown_.title.empty()) { return; }
    const gui::Placement& placement = window_.placement();
    const int margin = placement.pixels(9);
    const int gap = placement.pixels(5);
    const FontStyle font = gui::font_of(window_.definition(), screen_.assets(), placement);
    FontStyle heading = font;
    heading.bold = true;
    heading.em = font.em * 6 / 5;

    std::vector<std::pair<gui::TextBlock, Pixel>> parts;
    ScreenRect area = window_.area();
    area.top = area.bottom - 2 * margin + gap;
    const auto add = [&](const std::string& text, const FontStyle& style, Pixel color) {
        if (text.empty()) { return; }
        gui::TextBlock block =
            gui::set_text(screen_.fonts(), style, text, {.width = area.width() - 2 * margin, .centres_lines = true});
        block.centres_lines = false; // it was only to drop the space at the start of a line
        area.top -= block.size.height + gap;
        parts.emplace_back(std::move(block), color);
    };
    add(shown_.title, heading, opaque(0xFFB848));
    add(shown_.price, font, opaque(0x8CCCFF));
    add(shown_.facts, font, opaque(0xF0F2F4));
    add(shown_.hint, font, opaque(0xB0B8C0));
    add(shown_.lack, font, opaque(0xFF8464));

    painter.box(area, {.color = rgba(12, 15, 20, 240), .border = opaque(0x66707C)});
    ScreenPoint corner = area.corner() + ScreenPoint{margin, margin};
    for (const auto& [block, color] : parts) {
        painter.text(block, corner, {color});
        corner.y += block.size.height + gap;
    }
}

} // namespace craterline
