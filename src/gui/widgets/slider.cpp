#include "gui/widgets/slider.hpp"

#include "base/limits.hpp"
#include "gui/screen.hpp"
#include "gui/widgets/buttons.hpp"

namespace craterline::gui {
namespace {

// Leaves its presses to the slider.
class Thumb final : public PushButton {
public:
    using PushButton::PushButton;

    bool handle(const InputEvent& /*event*/) override { return false; }
};

} // namespace

Slider::Slider(const Blueprint& blueprint, bool upright)
    : Widget(blueprint),
      upright_(upright),
      least_(definition().least_value),
      most_(definition().most_value),
      value_(std::clamp(0, least_, most_)),
      thumb_(add_part<Thumb>(generals::thumb_part, is_part() || has(Status::image))) {}

int Slider::travel() const {
    return std::max(upright_ ? area().height() - thumb_.area().height() : area().width() - thumb_.area().width(), 0);
}

void Slider::arrange_parts() {
    const bool in_combo = definition().type == generals::WindowType::combo_box;
    const Size size = upright_ ? Size{area().width(), in_combo ? pixels(16) : area().width() + pixels(1)}
                               : Size{pixels(13), pixels(16)};
    thumb_.move_to(ScreenRect::at(thumb_.area().corner(), size));
    const auto offset = static_cast<int>(std::int64_t{upright_ ? most_ - value_ : value_ - least_} * travel() /
                                         std::max(most_ - least_, 1));
    thumb_.move_to(
        ScreenRect::at(area().corner() + (upright_ ? ScreenPoint{0, offset} : ScreenPoint{offset, pixels(10)}), size));
}

void Slider::set_value(int value) {
    change(value_, std::clamp(value, least_, most_));
    arrange_parts();
}

void Slider::set_range(int least, int most) {
    change(least_, least);
    change(most_, std::max(most, least));
    set_value(value_);
}

void Slider::draw_squares(Painter& painter) const {
    const Painter::Picture filled = picture(generals::disabled_state, 0);
    if (!filled) { return; }
    const std::int64_t wanted = std::int64_t{filled->own_size().width} * placement().area.width() / 800;
    const auto side = static_cast<int>(std::clamp<std::int64_t>(wanted, 1, limits::window_coordinate));
    const int pitch = side + pixels(2);
    const int count = std::clamp(ceil_div(area().width() - side, pitch), 0, limits::layout_side);
    const ScreenPoint start = area().corner() + ScreenPoint{(area().width() - count * pitch) / 2, 0};
    for (int i = 0; hilited() && i <= count; ++i) {
        painter.image(picture(generals::hilite_state, 0),
                      ScreenRect::at(start + ScreenPoint{i * pitch - pitch / 2, side / 3}, {pitch, pitch}));
    }
    const double reach = static_cast<double>(area().width()) * (value_ - least_) / std::max(most_ - least_, 1);
    for (int i = 0; i < count; ++i) {
        painter.image(value_ != least_ && i * pitch <= reach ? filled : picture(generals::disabled_state, 1),
                      ScreenRect::at(start + ScreenPoint{i * pitch, 0}, {side, side}));
    }
}

void Slider::draw_own(Painter& painter, bool as_image) const {
    if (!as_image) { return painter.box(area(), slot(0)); }
    if (!upright_) { return draw_squares(painter); }
    painter.strip4({picture(0), picture(1), picture(2), picture(3)},
                   ScreenRect::at(image_area().corner(), {painter.own_size(picture(0)).width, area().height()}), true);
}

int Slider::value_at(ScreenPoint thumb_corner) const {
    const ScreenPoint offset = thumb_corner - area().corner();
    const double share =
        std::clamp(static_cast<double>(upright_ ? offset.y : offset.x) / std::max(travel(), 1), 0.0, 1.0);
    return least_ + round_to_int((upright_ ? 1 - share : share) * (most_ - least_));
}

void Slider::slide_to(int value) {
    const int before = value_;
    set_value(value);
    if (value_ != before) { send(Message::Kind::slider_track, value_); }
}

// A scroll bar goes a fifth of the way at most. Any other slider goes to the pointer, as users expect.
void Slider::press(ScreenPoint at) {
    const ScreenRect thumb = thumb_.area();
    const bool on_thumb =
        upright_ ? at.y >= thumb.top && at.y < thumb.bottom : at.x >= thumb.left && at.x < thumb.right;
    const ScreenPoint grip = on_thumb ? at - thumb.corner() : ScreenPoint{thumb.width() / 2, thumb.height() / 2};
    if (!on_thumb && is_part()) {
        const int leap = std::max((most_ - least_) / 5, 1);
        return slide_to(std::clamp(value_at(at - grip), value_ - leap, value_ + leap));
    }
    held_at_ = grip;
    thumb_.select(true);
    if (takes_focus()) { screen().focus(this); }
    if (!on_thumb) { slide_to(value_at(at - grip)); }
}

void Slider::interrupt() {
    if (!std::exchange(held_at_, std::nullopt)) { return; }
    thumb_.select(false);
    send(Message::Kind::slider_done, value_);
}

bool Slider::handle(const InputEvent& event) {
    // Generals steps by 2, which skips every other value of a short range.
    const int step = most_ - least_ > 20 ? 2 : 1;
    if (event.presses(MouseButton::left)) {
        press(event.at);
    } else if (event.kind == InputEvent::Kind::move && held_at_) {
        slide_to(value_at(event.at - *held_at_));
    } else if (event.releases(MouseButton::left)) {
        interrupt();
    } else if (event.presses(upright_ ? Key::up : Key::right)) {
        slide_to(value_ + step);
    } else if (event.presses(upright_ ? Key::down : Key::left)) {
        slide_to(value_ - step);
    } else if (event.presses(Key::home) || event.presses(Key::end)) {
        slide_to(event.key == Key::home ? least_ : most_);
    } else {
        return false;
    }
    return true;
}

} // namespace craterline::gui
