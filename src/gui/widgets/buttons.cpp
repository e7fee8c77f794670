#include "gui/widgets/buttons.hpp"

#include "gui/screen.hpp"

namespace craterline::gui {
namespace {

bool is_choosing_key(const InputEvent& event) {
    return (event.key == Key::enter || event.key == Key::space) && !event.alt;
}

std::string_view file_of(const Widget& widget) {
    return std::string_view(widget.definition().name).substr(0, widget.definition().name.find(':'));
}

} // namespace

void PushButton::draw_with_overlays(Painter& painter) const {
    const bool dull = dimmed() || (!has(Status::enabled) && !has(Status::not_ready));
    const bool in_color = has(Status::always_color);
    painter.image(picture(generals::enabled_state, 0), image_area(),
                  {.factor = dull && in_color ? rgba(144, 144, 144) : unchanged, .grey = dull && !in_color});
    if (has(Status::enabled) && (selected() || hilited())) {
        painter.image(assets().image(selected() ? "Cameo_push" : "Cameo_hilited"), area());
    }
    if (has(Status::flashing)) { painter.image(assets().image("Cameo_push"), area()); }
}

void PushButton::draw_own(Painter& painter, bool as_image) const {
    if (!as_image) {
        painter.box(area(), slot(selected() ? 1 : 0));
    } else if (picture(generals::enabled_state, 5)) {
        const std::array slots = selected() ? std::array{1, 3, 4} : std::array{0, 5, 6};
        if (!painter.strip(picture(slots[0]), picture(slots[1]), picture(slots[2]), image_area())) { return; }
    } else if (has(Status::overlay_states)) {
        draw_with_overlays(painter);
    } else {
        const bool pressed = selected() && has(Status::enabled);
        painter.image(picture(pressed ? generals::hilite_state : state(), selected() ? 1 : 0), image_area());
    }
    draw_text_centred(painter);
}

void PushButton::interrupt() {
    if (std::exchange(held_, false) && !has(Status::check_like)) { select(false); }
}

bool PushButton::handle_pointer(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::move && held_ && !has(Status::check_like)) { select(holds(event.at)); }
    const bool is_right = event.button == MouseButton::right && has(Status::right_click);
    if ((event.kind != InputEvent::Kind::press && event.kind != InputEvent::Kind::release) ||
        (event.button != MouseButton::left && !is_right)) {
        return false;
    }
    const bool fires_at_once = has(Status::check_like) || has(Status::on_mouse_down);
    const bool fires =
        event.kind == InputEvent::Kind::press ? fires_at_once : held_ && !fires_at_once && holds(event.at);
    if (event.kind == InputEvent::Kind::press) {
        held_ = true;
        select(!has(Status::check_like) || !selected());
    } else {
        interrupt();
    }
    if (fires) { send(is_right ? Message::Kind::selected_right : Message::Kind::selected, selected() ? 1 : 0); }
    return true;
}

bool PushButton::handle_key(const InputEvent& event) {
    if (!is_choosing_key(event)) { return false; }
    if (event.kind == InputEvent::Kind::key_down && !std::exchange(held_, true)) {
        select(!has(Status::check_like) || !selected());
    } else if (event.kind == InputEvent::Kind::key_up && held_) {
        interrupt();
        send(Message::Kind::selected, selected() ? 1 : 0);
    }
    return true;
}

bool PushButton::handle(const InputEvent& event) {
    return event.is_pointer() ? handle_pointer(event) : handle_key(event);
}

bool Choice::handle(const InputEvent& event) {
    const bool by_key = event.kind == InputEvent::Kind::key_down && is_choosing_key(event);
    if ((event.releases(MouseButton::left) && screen().grabbed() == this && holds(event.at)) ||
        (by_key && !event.repeated)) {
        choose();
    }
    return by_key || event.presses(MouseButton::left) || event.releases(MouseButton::left);
}

void CheckBox::draw_own(Painter& painter, bool as_image) const {
    const int height = area().height();
    const int mark = selected() ? 2 : 1;
    if (as_image) {
        painter.image(picture(mark), ScreenRect::at(image_area().corner() + ScreenPoint{0, pixels(3)},
                                                    {height - pixels(6), height - pixels(6)}));
    } else {
        painter.box(area(), slot(0));
        const ScreenRect box =
            ScreenRect::at(area().corner() + ScreenPoint{area().width() / 16, height / 3}, {height / 3, height / 3});
        painter.outline(box, slot(mark).border);
        painter.line(box.corner(), {box.right - 1, box.bottom - 1}, slot(mark).color);
        painter.line({box.left, box.bottom - 1}, {box.right - 1, box.top}, slot(mark).color);
    }
    const TextBlock block = own_text();
    painter.text(block, area().corner() + ScreenPoint{height, height / 2 - block.size.height / 2}, text_colors());
}

void CheckBox::choose() {
    select(!selected());
    send(Message::Kind::selected, selected() ? 1 : 0);
}

bool CheckBox::handle(const InputEvent& event) {
    if (event.releases(MouseButton::right) && selected() && holds(event.at)) {
        select(false);
        send(Message::Kind::selected_right);
        return true;
    }
    return Choice::handle(event);
}

void RadioButton::draw_own(Painter& painter, bool as_image) const {
    const bool on = selected();
    if (as_image) {
        const auto piece = [&](int index) { return on ? picture(generals::hilite_state, 3 + index) : picture(index); };
        if (!painter.strip(piece(0), piece(1), piece(2), image_area())) { return; }
    } else {
        painter.box(area(), slot(0));
        const ScreenRect whole = area();
        for (const int left : {whole.left, whole.right - whole.height()}) {
            const int line = left == whole.left ? left + whole.height() : left;
            painter.fill({line, whole.top, line + pixels(1), whole.bottom}, slot(0).border);
            painter.fill(ScreenRect{left, whole.top, left + whole.height(), whole.bottom}.grown(-pixels(1)),
                         slot(on ? 2 : 1).color);
        }
    }
    draw_text_centred(painter);
}

void RadioButton::select(bool on) {
    if (on && definition().radio_group != 0) {
        screen().for_each([&](Widget& other) {
            const generals::WindowDefinition& its = other.definition();
            if (its.type == definition().type && its.radio_group == definition().radio_group &&
                file_of(other) == file_of(*this) && &other != this) {
                other.select(false);
            }
        });
    }
    Widget::select(on);
}

void RadioButton::choose() {
    if (selected()) { return; }
    select(true);
    send(Message::Kind::selected, 1);
}

} // namespace craterline::gui
