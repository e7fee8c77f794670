#include "gui/draw_callbacks.hpp"
#include "gui/screen.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/combo_box.hpp"
#include "gui/widgets/displays.hpp"

namespace craterline::gui {
namespace {

std::unique_ptr<Widget> of_its_class(const Blueprint& blueprint) {
    using enum generals::WindowType;
    switch (blueprint.definition.type) {
        case push_button: return std::make_unique<PushButton>(blueprint);
        case radio_button: return std::make_unique<RadioButton>(blueprint);
        case check_box: return std::make_unique<CheckBox>(blueprint);
        case static_text: return std::make_unique<StaticText>(blueprint);
        case entry_field: return std::make_unique<EntryField>(blueprint);
        case list_box: return std::make_unique<ListBox>(blueprint, blueprint.definition.list);
        case combo_box: return std::make_unique<ComboBox>(blueprint);
        case horizontal_slider: return std::make_unique<Slider>(blueprint, false);
        case vertical_slider: return std::make_unique<Slider>(blueprint, true);
        case progress_bar: return std::make_unique<ProgressBar>(blueprint);
        case tab_control: return std::make_unique<TabControl>(blueprint);
        case user:
        case tab_pane: break;
    }
    return std::make_unique<Widget>(blueprint);
}

} // namespace

Widget::Widget(const Blueprint& blueprint)
    : screen_(blueprint.screen),
      placement_(blueprint.placement),
      parent_(blueprint.parent),
      definition_(blueprint.definition),
      part_(blueprint.part),
      status_(definition_.status),
      text_colors_(definition_.text_colors) {
    for (std::size_t state = 0; state < generals::states; ++state) {
        if (const auto& data = definition_.draw_data[part_][state]) { draw_data_[state] = *data; }
    }
    if (is_part()) { return; }
    text_ =
        definition_.type == generals::WindowType::entry_field ? definition_.text : assets().text_for(definition_.text);
    tooltip_ = assets().text_for(definition_.tooltip_text);
}

std::unique_ptr<Widget> Widget::make(const Blueprint& blueprint) {
    std::unique_ptr<Widget> widget = of_its_class(blueprint);
    for (const generals::WindowDefinition& child : blueprint.definition.children) {
        widget->children_.push_back(make({blueprint.screen, blueprint.placement, widget.get(), child}));
    }
    return widget;
}

std::string_view Widget::name() const {
    return std::string_view(definition_.name).substr(definition_.name.find(':') + 1);
}
Assets& Widget::assets() const { return screen_.assets(); }
Fonts& Widget::fonts() const { return screen_.fonts(); }
void Widget::changed() const { screen_.changed(); }

bool Widget::lies_in(const Widget& ancestor) const {
    return this == &ancestor || (parent_ != nullptr && parent_->lies_in(ancestor));
}

bool Widget::is_usable() const {
    return has(Status::enabled) && !has(Status::hidden) && (parent_ == nullptr || parent_->is_usable());
}

void Widget::for_each(const std::function<void(Widget&)>& visit) {
    visit(*this);
    for (const auto& child : children_) { child->for_each(visit); }
}

void Widget::shift(ScreenPoint by) {
    for_each([&](Widget& widget) { widget.area_ = widget.area_.moved(by); });
}

void Widget::move_to(ScreenRect area) {
    if (area == area_) { return; }
    shift(area.corner() - area_.corner());
    area_ = area;
    arrange_parts();
    changed();
}

void Widget::lay_out() {
    move_to(placement_.place(definition_.rect, definition_.resolution));
    for (const auto& child : children_) {
        if (!child->is_part()) { child->lay_out(); }
    }
    arrange_parts();
}

void Widget::set(Status status, bool on) {
    if (has(status) == on) { return; }
    status_.set(status, on);
    screen_.forget_unusable();
    changed();
}

void Widget::enable(bool enabled) {
    for_each([&](Widget& widget) { widget.set(Status::enabled, enabled); });
}

bool Widget::hilited() const {
    const bool hovered = screen_.hovered() == this && definition_.tracks_mouse;
    const bool is_plain = !is_part() && (definition_.type == generals::WindowType::user ||
                                         definition_.type == generals::WindowType::tab_pane);
    return !is_plain && (hilite_forced_ || hovered || screen_.focused() == this);
}

generals::State Widget::state() const {
    if (!has(Status::enabled)) { return generals::disabled_state; }
    return hilited() ? generals::hilite_state : generals::enabled_state;
}

Painter::Picture Widget::picture(generals::State state, int slot) const {
    return assets().image(draw_data_[state][slot].image);
}

TextBlock Widget::own_text() const {
    return gui::set_text(fonts(), font(), text_, wrapping_in(definition_, area_.width(), assets(), placement_));
}

void Widget::draw_text_centred(Painter& painter) const {
    const TextBlock block = own_text();
    painter.text(block,
                 area_.corner() +
                     ScreenPoint{area_.width() / 2 - block.size.width / 2, area_.height() / 2 - block.size.height / 2},
                 text_colors());
}

void Widget::draw_plain(Painter& painter, bool as_image) const {
    as_image ? painter.image(picture(0), image_area()) : painter.box(area_, slot(0));
}

void Widget::draw(Painter& painter) const {
    if (has(Status::hidden)) { return; }
    const bool shows = !has(Status::see_through);
    const bool frames_first = definition_.type == generals::WindowType::list_box;
    painter.use(placement_);
    if (shows && (is_part() || !draw_by_callback(screen_, *this, painter))) { draw_own(painter, has(Status::image)); }
    if (shows && frames_first) { draw_border(assets(), *this, painter); }
    for (const auto& child : children_) {
        if (child.get() != screen_.popup()) { child->draw(painter); }
    }
    if (shows && !frames_first) { draw_border(assets(), *this, painter); }
}

void Widget::send(Message::Kind kind, int value) {
    const Message message{kind, *this, value};
    is_part() ? parent_->hear_part(message) : screen_.deliver(message);
}

} // namespace craterline::gui
