#include "gui/widgets/combo_box.hpp"

#include "gui/screen.hpp"
#include "gui/widgets/buttons.hpp"

namespace craterline::gui {

ComboBox::ComboBox(const Blueprint& blueprint)
    : Widget(blueprint),
      button_(add_part<PushButton>(generals::combo_button_part, has(Status::image))),
      entry_(add_part<EntryField>(generals::combo_entry_part, has(Status::image), definition().editable)),
      list_(add_part<ListBox>(generals::combo_list_part, false,
                              generals::ListData{.capacity = INT32_MAX, .forces_selection = true})) {
    list_.set(Status::one_line, true);
    list_.show(false);
}

void ComboBox::arrange_parts() {
    const int split = area().right - pixels(21);
    button_.move_to({split, area().top, area().right, area().bottom});
    entry_.move_to({area().left, area().top, split, area().bottom});
    if (!is_open()) { return; }
    const int rows = std::clamp(list_.row_count(), 1, std::max(definition().rows_shown, 1));
    const int height = rows * (fonts().line_height(font()) + pixels(placement().zoom == 1 ? 2 : 5)) +
                       pixels(placement().zoom == 1 ? 4 : 8);
    const bool fits_below = area().bottom + height <= screen().size().height || area().top < height;
    list_.show_scroll_bar(list_.row_count() > rows);
    list_.move_to(
        ScreenRect::at({area().left, fits_below ? area().bottom : area().top - height}, {area().width(), height}));
    list_.select_row(choice());
}

void ComboBox::clear() {
    open(false);
    list_.clear();
    entry_.set_text("");
}

void ComboBox::choose(int index) {
    list_.select_row(index);
    const ListCell cell = choice() < 0 ? ListCell() : list_.row(choice()).front();
    entry_.set_text(cell.text);
    entry_.set_text_color(cell.color.value_or(text_colors(generals::enabled_state).color));
}

// Unlike in Generals, the list lies over everything.
void ComboBox::open(bool opened) {
    list_.show(opened);
    if (opened) { screen().pop_up(list_); }
    arrange_parts();
}

void ComboBox::hear_part(const Message& message) {
    using Kind = Message::Kind;
    if (&message.gadget == &button_ && message.kind == Kind::selected) {
        screen().focus(takes_focus() ? static_cast<Widget*>(this) : &entry_);
        open(!is_open());
    } else if (message.kind == Kind::row_selected) {
        choose(message.value);
        if (!stepping_) { open(false); }
        send(Kind::combo_selected, choice());
    } else if (message.kind == Kind::update_text) {
        list_.select_row(-1);
        send(Kind::combo_update_text);
    } else if (message.kind == Kind::edit_done) {
        open(false);
        send(Kind::combo_selected, choice());
    }
}

bool ComboBox::handle(const InputEvent& event) {
    if (event.presses(MouseButton::left) || event.presses(Key::enter) || event.presses(Key::space) ||
        (event.presses(Key::escape) && is_open())) {
        if (takes_focus()) { screen().focus(this); }
        open(!is_open());
        return true;
    }
    if (event.kind != InputEvent::Kind::key_down) { return event.releases(MouseButton::left); }
    stepping_ = true;
    const bool handled = list_.handle(event);
    stepping_ = false;
    return handled;
}

} // namespace craterline::gui
