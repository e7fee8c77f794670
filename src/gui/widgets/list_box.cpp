#include "gui/widgets/list_box.hpp"

#include "base/text.hpp"
#include "gui/screen.hpp"
#include "gui/widgets/buttons.hpp"

namespace craterline::gui {

ListBox::ListBox(const Blueprint& blueprint, generals::ListData data)
    : Widget(blueprint),
      data_(std::move(data)),
      up_(add_part<PushButton>(generals::list_up_part, true)),
      down_(add_part<PushButton>(generals::list_down_part, true)),
      bar_(add_part<Slider>(generals::list_slider_part, false, true)) {
    show_scroll_bar(data_.has_scroll_bar);
}

void ListBox::show_scroll_bar(bool shown) {
    data_.has_scroll_bar = shown;
    for (Widget* part : std::array<Widget*, 3>{&up_, &down_, &bar_}) { part->show(shown); }
}

int ListBox::title_height() const {
    return text().empty() ? 0 : fonts().line_height(font()) + (has(Status::image) ? 0 : 1);
}

ScreenRect ListBox::rows_area() const {
    return {area().left, area().top + title_height() + pixels(4),
            area().right - (data_.has_scroll_bar ? pixels(23) : 0), area().bottom};
}

void ListBox::arrange_parts() {
    const Size button{pixels(21), pixels(22)};
    const int left = area().right - pixels(23);
    const int top = area().top + title_height();
    up_.move_to(ScreenRect::at({left, top + pixels(2)}, button));
    down_.move_to(ScreenRect::at({left, area().bottom - pixels(24)}, button));
    bar_.move_to({left, top + pixels(25), left + button.width, area().bottom - pixels(25)});
    scroll_to(top_);
}

int ListBox::column_width(std::size_t column) const {
    return rows_area().width() * data_.column_percents[column] / 100;
}

TextBlock ListBox::cell_text(const ListCell& cell, std::size_t column) const {
    const std::optional<int> width =
        has(Status::one_line) ? std::nullopt : std::optional(column_width(column) - pixels(7));
    return gui::set_text(fonts(), font(), cell.text, {.width = width, .hard = assets().language().hard_wrap});
}

// With the space after it.
int ListBox::height_of(int row) const {
    int height = fonts().line_height(font());
    for (std::size_t column = 0; const ListCell& cell : rows_[row].cells) {
        height = std::max(height, cell_text(cell, column++).size.height);
    }
    return height + pixels(placement().zoom == 1 ? 1 : 5);
}

int ListBox::height_needed(int most) const {
    int height = title_height() + pixels(6);
    for (int row = 0; row < row_count() && height < most; ++row) { height += height_of(row); }
    return std::min(height, most);
}

int ListBox::top_that_shows(int last_row) const {
    int top = last_row;
    for (int room = rows_area().height() - (last_row < 0 ? 0 : height_of(last_row));
         top > 0 && (room -= height_of(top - 1)) >= 0;) {
        --top;
    }
    return std::max(top, 0);
}

void ListBox::scroll_to(int row) {
    const int last = top_that_shows(row_count() - 1);
    change(top_, std::clamp(row, 0, last));
    bar_.set_range(0, last);
    bar_.set_value(last - top_);
}

bool ListBox::add_row(ListRow cells) {
    const bool showed_end = top_ >= top_that_shows(row_count() - 1);
    if (row_count() >= data_.capacity) {
        if (!data_.purges || rows_.empty()) { return false; }
        rows_.erase(rows_.begin());
        --top_;
    }
    cells.resize(data_.column_percents.size());
    rows_.push_back({std::move(cells)});
    scroll_to(data_.scrolls_to_new || (data_.scrolls_if_at_end && showed_end) ? row_count() : top_);
    changed();
    return true;
}

void ListBox::clear() {
    rows_.clear();
    scroll_to(0);
    changed();
}

int ListBox::selected_row() const {
    const auto found = std::ranges::find(rows_, true, &Row::selected);
    return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

void ListBox::select_row(int row) {
    for (int index = 0; Row & each : rows_) { change(each.selected, index++ == row); }
    if (row >= 0 && row < row_count()) { scroll_to(std::clamp(top_, top_that_shows(row), row)); }
}

int ListBox::row_at(ScreenPoint point) const {
    int bottom = rows_area().top;
    for (int row = top_; row < row_count() && holds(point); ++row) {
        bottom += height_of(row);
        if (point.y < bottom) { return row; }
    }
    return -1;
}

void ListBox::draw_row(Painter& painter, int row, ScreenRect area) const {
    const ScreenRect clip{area.left, area.top, area.right, std::min(area.bottom, rows_area().bottom - pixels(1))};
    if (rows_[row].selected) {
        const ScreenRect bar = clip.clipped({area.left + pixels(1), area.top, area.right - pixels(1), area.bottom});
        // Generals shows no selection at all without these images.
        if (!painter.strip4({picture(1), picture(2), picture(3), picture(4)}, bar)) {
            painter.fill(bar, rgba(90, 140, 230, 110));
        }
    }
    const int inset = placement().zoom == 1 ? 0 : pixels(2);
    for (std::size_t column = 0; const ListCell& cell : rows_[row].cells) {
        const ScreenRect box = ScreenRect::at(area.corner(), {column_width(column), area.height()});
        if (cell.image.empty()) {
            painter.text(cell_text(cell, column), box.corner() + ScreenPoint{pixels(5), inset},
                         {cell.color.value_or(text_colors().color), black}, box.clipped(clip));
        } else {
            const int side = std::min(box.width(), box.height() - 1);
            painter.image(assets().image(cell.image),
                          ScreenRect::at(box.corner() + ScreenPoint{(box.width() - side) / 2, 0}, {side, side}),
                          {.clip = clip});
        }
        area.left = box.right;
        ++column;
    }
}

void ListBox::draw_own(Painter& painter, bool as_image) const {
    painter.text(own_text(), area().corner() + ScreenPoint{1, 0}, text_colors());
    if (as_image) {
        painter.image(picture(0),
                      ScreenRect::at(image_area().corner(),
                                     {area().width() - (data_.has_scroll_bar ? pixels(21) : 0), area().height()}));
    } else {
        painter.box({area().left, area().top + title_height(), area().right, area().bottom}, slot(0));
    }
    ScreenRect rest = rows_area();
    for (int row = top_; row < row_count() && !rest.empty(); ++row) {
        const int height = height_of(row);
        draw_row(painter, row, ScreenRect::at(rest.corner(), {rest.width(), height}));
        rest.top += height;
    }
}

void ListBox::hear_part(const Message& message) {
    if (message.kind == Message::Kind::selected) { scroll_to(top_ + (&message.gadget == &up_ ? -1 : 1)); }
    if (message.kind == Message::Kind::slider_track) { scroll_to(top_that_shows(row_count() - 1) - message.value); }
}

void ListBox::click(const InputEvent& event) {
    const int row = row_at(event.at);
    if (takes_focus()) { screen().focus(this); }
    if (event.clicks == 2 && row >= 0 && !data_.multiple && !is_part()) {
        select_row(row);
        return send(Message::Kind::row_double_clicked, row);
    }
    if (data_.multiple) {
        if (row >= 0) { change(rows_[row].selected, !rows_[row].selected); }
        return send(Message::Kind::row_selected, row);
    }
    if (row < 0 && data_.forces_selection) { return; }
    select_row(row == selected_row() && !data_.forces_selection ? -1 : row);
    send(Message::Kind::row_selected, selected_row());
}

bool ListBox::handle_pointer(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::wheel) {
        scroll_to(top_ - event.steps);
    } else if (event.releases(MouseButton::left) && holds(event.at)) {
        click(event);
    } else if (event.releases(MouseButton::right) && holds(event.at)) {
        send(Message::Kind::row_right_clicked, row_at(event.at));
    } else {
        return event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::release;
    }
    return true;
}

bool ListBox::handle_key(const InputEvent& event) {
    if (rows_.empty() || event.control || event.alt) { return false; }
    const int now = data_.multiple ? top_ : selected_row();
    if ((event.key == Key::enter || event.key == Key::space) && !data_.multiple && now >= 0) {
        send(Message::Kind::row_double_clicked, now);
        return true;
    }
    const int page = std::max(rows_area().height() / height_of(top_), 1);
    const std::map<Key, int> steps{{Key::up, -1},
                                   {Key::down, 1},
                                   {Key::page_up, -page},
                                   {Key::page_down, page},
                                   {Key::home, -row_count()},
                                   {Key::end, row_count()}};
    std::optional<int> row = steps.contains(event.key)
                                 ? std::optional(std::clamp(now + steps.at(event.key), 0, row_count() - 1))
                                 : std::nullopt;
    for (int ahead = 1; !row && event.symbol > ' ' && event.symbol < 0x7F && ahead <= row_count(); ++ahead) {
        const int next = (now + ahead) % row_count();
        if (folded(rows_[next].cells.front().text).starts_with(static_cast<char>(event.symbol))) { row = next; }
    }
    if (row && data_.multiple) { scroll_to(*row); }
    if (row && !data_.multiple && *row != now) {
        select_row(*row);
        send(Message::Kind::row_selected, *row);
    }
    return row.has_value();
}

bool ListBox::handle(const InputEvent& event) {
    return event.is_pointer() ? handle_pointer(event) : event.kind == InputEvent::Kind::key_down && handle_key(event);
}

} // namespace craterline::gui
