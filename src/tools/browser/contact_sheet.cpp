#include "tools/browser/contact_sheet.hpp"

#include <utility>

#include "base/text.hpp"
#include "draw/cpu_backend.hpp"
#include "draw/resample.hpp"

namespace craterline::browse {
namespace {

Size scaled(Size size, double scale) { return {round_to_int(size.width * scale), round_to_int(size.height * scale)}; }

// So that a screenful of huge frames takes no more memory than the screen.
Image shrunk(Image picture, double scale) {
    if (scale >= 1) { return picture; }
    Image small(scaled(picture.size(), scale));
    if (small.size().area() != 0) { resize(picture.view(), small.view()); }
    return small;
}

} // namespace

void ContactSheet::lay_out(std::size_t frames, Size largest, double scale, Size canvas, double density) {
    frames_ = frames;
    if (std::exchange(scale_, scale) != scale) { forget(); }
    canvas_ = canvas;
    pen_.set_scale(density * 0.8);
    const Size shown = scaled(largest, scale);
    cell_ = {std::max(shown.width, 4), std::max(shown.height, 4)};
    const bool has_labels = cell_.width >= 30 * density;
    label_height_ = has_labels ? pen_.scaled(18) : 0;
    gap_ = pen_.scaled(has_labels ? 8 : 2);
    bar_width_ = pen_.scaled(16);
    pitch_ = {cell_.width + gap_, cell_.height + label_height_ + gap_};
    columns_ = std::max((canvas.width - bar_width_ - gap_) / pitch_.width, 1);
    scroll_by(0);
}

double ContactSheet::height() const {
    const std::size_t rows = (frames_ + columns_ - 1) / columns_;
    return static_cast<double>(rows) * pitch_.height + gap_;
}

void ContactSheet::scroll_by(double pixels) {
    scroll_ = std::floor(std::clamp(scroll_ + pixels, 0.0, std::max(height() - canvas_.height, 0.0)));
}

// For a frame near the screen.
ScreenRect ContactSheet::cell_of(std::size_t frame) const {
    const std::size_t row = frame / columns_;
    return ScreenRect::at({gap_ + static_cast<int>(frame % columns_) * pitch_.width,
                           gap_ + round_to_int(static_cast<double>(row) * pitch_.height - scroll_)},
                          cell_);
}

void ContactSheet::scroll_to(std::size_t frame) {
    const std::size_t row = frame / columns_;
    const double top = static_cast<double>(row) * pitch_.height;
    scroll_by(std::min(std::max(scroll_, top + pitch_.height + gap_ - canvas_.height), top) - scroll_);
}

std::pair<std::size_t, std::size_t> ContactSheet::shown() const {
    return {static_cast<std::size_t>(scroll_ / pitch_.height) * columns_,
            std::min(frames_, (static_cast<std::size_t>((scroll_ + canvas_.height) / pitch_.height) + 1) * columns_)};
}

// Cut in the middle, since names often differ only at their ends.
std::string ContactSheet::fitting_label(std::size_t frame) {
    const std::string whole = label(frame);
    std::string text = whole;
    for (std::size_t kept = std::min<std::size_t>(whole.size() / 2, 16);
         kept > 2 && pen_.width_of(text) > pitch_.width - 2; --kept) {
        text = whole.substr(0, previous_character(whole, kept)) + "…" +
               whole.substr(next_character(whole, whole.size() - kept));
    }
    return text;
}

void ContactSheet::draw(ImageView canvas, std::size_t selected, Backdrop backdrop) {
    fill_pixels(canvas, surround_color);
    const std::size_t first = shown().first;
    const std::size_t end = shown().second;
    std::erase_if(decoded_, [&](const auto& known) { return known.first < first || known.first >= end; });
    drawn_scroll_ = scroll_;
    pen_.begin();
    const Image nothing({1, 1});
    for (std::size_t frame = first; frame < end; ++frame) {
        if (!decoded_.contains(frame)) { decoded_[frame] = shrunk(decode_(frame), scale_); }
        const Image& picture = decoded_[frame];
        const ScreenRect cell = cell_of(frame);
        const Size size = scaled(picture.size(), std::max(scale_, 1.0));
        const ScreenPoint inset{(cell_.width - size.width) / 2, (cell_.height - size.height) / 2};
        paint_picture(canvas, cell, nothing.view(), backdrop);
        paint_picture(canvas, ScreenRect::at(cell.corner() + inset, size), picture.view(), backdrop);
        if (frame == selected) { paint_outline(canvas, cell.grown(2), selection_color, 2); }
        if (label_height_ > 0) {
            pen_.write_centred(fitting_label(frame), {cell.left + cell_.width / 2, cell.bottom + 1 + label_height_ / 2},
                               frame == selected ? selection_color : opaque(0xA8B0BC));
        }
    }
    if (height() > canvas.height) {
        const int length = std::max(round_to_int(canvas.height * (canvas.height / height())), 2 * bar_width_);
        const int top = round_to_int(scroll_ / (height() - canvas.height) * (canvas.height - length));
        pen_.fill(ScreenRect::at({canvas.width - bar_width_, top}, {bar_width_, length}).grown(-3), opaque(0x8890A0));
    }
    Workers alone(1);
    CpuBackend(alone).draw(pen_.list(), canvas);
}

std::optional<std::size_t> ContactSheet::frame_for_key(Key key, std::size_t selected) const {
    const std::size_t page = std::max(canvas_.height / pitch_.height, 1) * columns_;
    const auto back = [&](std::size_t by) { return selected - std::min(by, selected); };
    const auto on = [&](std::size_t by) { return std::min(selected + by, frames_ - 1); };
    switch (key) {
        case Key::left: return back(1);
        case Key::right: return on(1);
        case Key::up: return back(columns_);
        case Key::down: return on(columns_);
        case Key::page_up: return back(page);
        case Key::page_down: return on(page);
        case Key::home: return 0;
        case Key::end: return frames_ - 1;
        default: return std::nullopt;
    }
}

std::optional<std::size_t> ContactSheet::handle(const InputEvent& event, std::size_t selected) {
    using Kind = InputEvent::Kind;
    if (frames_ == 0) { return std::nullopt; }
    if (event.kind == Kind::key_down) { return frame_for_key(event.key, selected); }
    if (event.kind == Kind::wheel) { scroll_by(-event.steps * canvas_.height / 6.0); }
    if (event.kind == Kind::press || event.kind == Kind::release) {
        holds_bar_ = event.kind == Kind::press && event.at.x >= canvas_.width - bar_width_;
    }
    if (holds_bar_ && event.kind != Kind::leave && event.is_pointer()) {
        scroll_by(height() * event.at.y / canvas_.height - canvas_.height / 2.0 - scroll_);
    }
    if (holds_bar_ || !event.presses(MouseButton::left)) { return std::nullopt; }
    const auto column = static_cast<std::size_t>(std::max(event.at.x - gap_ / 2, 0) / pitch_.width);
    const auto row = static_cast<std::size_t>(std::max(event.at.y + scroll_ - gap_ / 2.0, 0.0) / pitch_.height);
    const std::size_t frame = row * columns_ + column;
    return column < columns_ && frame < frames_ ? std::optional(frame) : std::nullopt;
}

} // namespace craterline::browse
