#include "gui/widgets/entry_field.hpp"

#include "base/text.hpp"
#include "gui/screen.hpp"

namespace craterline::gui {
namespace {

bool allows(const generals::EntryData& entry, std::string_view character) {
    const auto c = static_cast<unsigned char>(character.front());
    const bool is_digit = c >= '0' && c <= '9';
    const bool is_letter = c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    return c >= ' ' && c != 0x7F && (!entry.digits_only || is_digit) &&
           (!entry.alphanumeric_only || is_digit || is_letter) && (!entry.ascii_only || c < 0x80);
}

} // namespace

EntryField::EntryField(const Blueprint& blueprint, bool editable)
    : Widget(blueprint), editable_(editable), caret_(text().size()), anchor_(caret_) {}

void EntryField::set_text(const std::string& text) {
    if (text == this->text()) { return; }
    Widget::set_text(text);
    caret_ = anchor_ = text.size();
    scroll_ = 0;
}

void EntryField::select_all() {
    anchor_ = 0;
    move_caret(text().size(), true);
}

std::string EntryField::shown(std::size_t end) const {
    const std::string_view part = std::string_view(text()).substr(0, end);
    return definition().entry.secret ? std::string(character_count(part), '*') : std::string(part);
}

int EntryField::offset_of(std::size_t place) const { return fonts().width_of(font(), shown(place)); }
int EntryField::text_left() const { return area().left + pixels(editable_ ? 7 : 10) - scroll_; }

std::size_t EntryField::place_at(int x) const {
    std::size_t place = 0;
    while (place < text().size() &&
           text_left() + (offset_of(place) + offset_of(next_character(text(), place))) / 2 < x) {
        place = next_character(text(), place);
    }
    return place;
}

std::size_t EntryField::word_from(std::size_t place, bool forwards) const {
    const std::string& all = text();
    if (definition().entry.secret) { return forwards ? all.size() : 0; }
    if (forwards) { return std::min(all.find(' ', all.find_first_not_of(' ', place)), all.size()); }
    const std::string_view before = std::string_view(all).substr(0, place);
    return before.substr(0, before.find_last_not_of(' ') + 1).rfind(' ') + 1;
}

void EntryField::move_caret(std::size_t to, bool selecting) {
    caret_ = to;
    if (!selecting) { anchor_ = to; }
    const int room = std::max(area().width() - pixels(15), 0);
    const int caret = offset_of(caret_);
    scroll_ = std::max(std::min(std::clamp(scroll_, caret - room, caret), offset_of(text().size()) - room), 0);
    screen().restart_blink();
}

void EntryField::replace_selection(std::string_view typed) {
    const auto [from, to] = std::minmax({caret_, anchor_});
    std::string edited = text().substr(0, from);
    const std::string rest = text().substr(to);
    auto room = definition().entry.most_characters - static_cast<int>(character_count(edited) + character_count(rest));
    for (std::size_t at = 0; at < typed.size() && room > 0; at = next_character(typed, at)) {
        const std::string_view character = typed.substr(at, next_character(typed, at) - at);
        if (!allows(definition().entry, character)) { continue; }
        edited += character;
        --room;
    }
    if (!typed.empty() && edited.size() == from) { return; } // a refused key leaves the selection alone
    const bool differs = edited + rest != text();
    Widget::set_text(edited + rest);
    move_caret(edited.size(), false);
    if (differs) { send(Message::Kind::update_text); }
}

void EntryField::draw_own(Painter& painter, bool as_image) const {
    if (as_image) {
        painter.strip4({picture(0), picture(1), picture(2), picture(3)}, image_area());
    } else {
        painter.box(area(), slot(0));
    }
    const TextBlock block = gui::set_text(fonts(), font(), shown(text().size()), {});
    const int height = fonts().line_height(font());
    const bool centres = has(Status::one_line) || placement().zoom != 1 || is_part();
    const int top = area().top + (centres ? area().height() / 2 - height / 2 : pixels(5));
    const ScreenRect clip{area().left + pixels(5), top, area().right - pixels(5), top + height + pixels(1)};
    const bool focused = screen().focused() == this;
    if (focused && caret_ != anchor_) {
        const auto [from, to] = std::minmax({caret_, anchor_});
        painter.fill(
            ScreenRect{text_left() + offset_of(from), top, text_left() + offset_of(to), top + height}.clipped(clip),
            rgba(60, 110, 220, 160));
    }
    painter.text(block, {text_left(), top}, text_colors(), clip);
    if (focused && screen().shows_caret()) {
        const int x = std::min(text_left() + offset_of(caret_), clip.right);
        painter.fill({x, area().top + pixels(3), x + pixels(2), area().bottom - pixels(3)}, text_colors().color);
    }
}

bool EntryField::handle_pointer(const InputEvent& event) {
    if (event.presses(MouseButton::left)) {
        screen().focus(this);
        move_caret(place_at(event.at.x), event.shift);
        if (event.clicks == 2) {
            anchor_ = word_from(next_character(text(), caret_), false);
            move_caret(word_from(anchor_, true), true);
        }
        if (event.clicks > 2) { select_all(); }
        return true;
    }
    const bool drags = event.kind == InputEvent::Kind::move && screen().grabbed() == this;
    if (drags) { move_caret(place_at(event.at.x), true); }
    return drags || event.releases(MouseButton::left);
}

bool EntryField::handle_chord(char32_t symbol) {
    const auto [from, to] = std::minmax({caret_, anchor_});
    if ((symbol == 'c' || symbol == 'x') && from != to && !definition().entry.secret) {
        screen().clipboard.write(text().substr(from, to - from));
        if (symbol == 'x') { replace_selection(""); }
    } else if (symbol == 'v') {
        const std::string pasted = screen().clipboard.read();
        if (!pasted.empty()) { replace_selection(std::string_view(pasted).substr(0, pasted.find('\n'))); }
    } else if (symbol == 'a') {
        select_all();
    }
    return symbol == 'a' || symbol == 'c' || symbol == 'v' || symbol == 'x';
}

std::optional<std::size_t> EntryField::place_for(const InputEvent& key) const {
    const bool forwards = key.key == Key::right || key.key == Key::erase;
    if (key.key == Key::home || key.key == Key::end) { return key.key == Key::home ? 0 : text().size(); }
    if (!forwards && key.key != Key::left && key.key != Key::backspace) { return std::nullopt; }
    if (key.control) { return word_from(caret_, forwards); }
    if (caret_ != anchor_ && !key.shift) { return forwards ? std::max(caret_, anchor_) : std::min(caret_, anchor_); }
    return forwards ? next_character(text(), caret_) : previous_character(text(), caret_);
}

bool EntryField::handle_key(const InputEvent& event) {
    const std::optional<std::size_t> place = place_for(event);
    if (event.key == Key::enter) {
        send(Message::Kind::edit_done);
    } else if (event.key == Key::backspace || event.key == Key::erase) {
        if (caret_ == anchor_) { caret_ = *place; }
        replace_selection("");
    } else if (place) {
        move_caret(*place, event.shift);
    } else {
        // What prints comes again as text, and must not work a hotkey on its way.
        return event.control && !event.alt ? handle_chord(event.symbol) : event.symbol != 0 || event.key == Key::space;
    }
    return true;
}

bool EntryField::handle(const InputEvent& event) {
    if (!editable_) { return false; }
    if (event.is_pointer()) { return handle_pointer(event); }
    if (event.kind == InputEvent::Kind::text) { replace_selection(event.text); }
    return event.kind == InputEvent::Kind::text || (event.kind == InputEvent::Kind::key_down && handle_key(event));
}

} // namespace craterline::gui
