#include "gui/widgets/displays.hpp"

namespace craterline::gui {

void StaticText::draw_own(Painter& painter, bool as_image) const {
    const generals::State look = has(Status::enabled) ? generals::enabled_state : generals::disabled_state;
    as_image ? painter.image(picture(look, 0), image_area()) : painter.box(area(), slot(look, 0));
    const TextBlock block = own_text();
    ScreenPoint inset;
    if (const std::optional<bool> centred = definition().centred) {
        inset = {*centred ? area().width() / 2 - block.size.width / 2 : pixels(7),
                 area().height() / 2 - block.size.height / 2};
    }
    painter.text(block, area().corner() + inset, text_colors(look), area());
}

void ProgressBar::draw_own(Painter& painter, bool as_image) const {
    if (!as_image) {
        painter.box(area(), slot(0));
        const ScreenRect bar = ScreenRect::at(area().corner(), {area().width() * percent_ / 100, area().height()});
        painter.box(bar, slot(4));
        if (const ScreenRect inner = bar.grown(-pixels(1)); !inner.empty() && alpha_of(slot(4).color) != 0) {
            painter.fill(ScreenRect::at(inner.corner(), {inner.width(), pixels(1)}), white);
            painter.fill(ScreenRect::at(inner.corner(), {pixels(1), inner.height()}), rgba(200, 200, 200));
        }
        return;
    }
    if (picture(5) == nullptr || !painter.strip(picture(0), picture(2), picture(1), image_area())) { return; }
    const ScreenRect track{area().left + pixels(10), area().top + pixels(5), area().right - pixels(10),
                           area().bottom - pixels(5)};
    const int tile = painter.own_size(picture(picture(6) ? 6 : 5)).width;
    const int filled = track.left + track.width() * percent_ / 100 / tile * tile;
    painter.tiles(picture(6), {track.left, track.top, filled, track.bottom});
    painter.tiles(picture(5), {filled, track.top, track.left + track.width() / tile * tile, track.bottom});
}

int TabControl::active() const {
    const auto shown = std::ranges::find_if(children(), [](const auto& pane) { return !pane->has(Status::hidden); });
    return shown == children().end() ? chosen_ : static_cast<int>(shown - children().begin());
}

void TabControl::activate(int tab) {
    change(chosen_, tab);
    for (int index = 0; const auto& pane : children()) { pane->show(index++ == tab); }
}

ScreenRect TabControl::tab_area(int tab) const {
    using generals::TabData;
    const TabData& tabs = definition().tabs;
    const Size size{pixels(tabs.tab.width), pixels(tabs.tab.height)};
    const ScreenRect inner = area().grown(-pixels(tabs.pane_border));
    const auto along = [&](int room, int length) {
        const int spare = room - tabs.count * length;
        return tab * length + (tabs.orientation == 0 ? spare / 2 : 0) + (tabs.orientation == 2 ? spare : 0);
    };
    if (tabs.edge == TabData::left || tabs.edge == TabData::right) {
        return ScreenRect::at({tabs.edge == TabData::left ? inner.left : inner.right - size.width,
                               inner.top + along(inner.height(), size.height)},
                              size);
    }
    return ScreenRect::at({inner.left + along(inner.width(), size.width),
                           tabs.edge == TabData::bottom ? inner.bottom - size.height : inner.top},
                          size);
}

void TabControl::draw_own(Painter& painter, bool as_image) const {
    draw_plain(painter, as_image);
    for (int tab = 0; tab < definition().tabs.count; ++tab) {
        generals::State look = tab == active() ? generals::hilite_state : generals::enabled_state;
        if (definition().tabs.disabled[tab] || !has(Status::enabled)) { look = generals::disabled_state; }
        as_image ? painter.image(picture(look, tab + 1), tab_area(tab))
                 : painter.box(tab_area(tab), slot(look, tab + 1));
    }
}

bool TabControl::handle(const InputEvent& event) {
    const generals::TabData& tabs = definition().tabs;
    const int step = (event.presses(Key::right) ? 1 : 0) - (event.presses(Key::left) ? 1 : 0);
    for (int i = 0; i < tabs.count; ++i) {
        const int tab = step == 0 ? i : ((active() + step * (i + 1)) % tabs.count + tabs.count) % tabs.count;
        const bool asked_for = step != 0 || (event.presses(MouseButton::left) && tab_area(tab).contains(event.at));
        if (asked_for && !tabs.disabled[tab]) {
            activate(tab);
            return true;
        }
    }
    return false;
}

} // namespace craterline::gui
