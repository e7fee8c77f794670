#include "tools/browser/previews/picture_preview.hpp"

#include <fmt/core.h>

namespace craterline::browse {
namespace {

constexpr std::array<double, 12> scales{0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8, 16, 32};
constexpr int margin = 12;

std::vector<std::string> zoom_names() {
    std::vector<std::string> names{"Fit"};
    for (const double scale : scales) { names.push_back(fmt::format("{}%", scale * 100)); }
    return names;
}

} // namespace

PicturePreview::PicturePreview(int most_fitted)
    : most_fitted_(most_fitted), zoom_(add_choice("Zoom", 0, zoom_names())) {
    has_picture = true;
}

void PicturePreview::add_backdrop_choice() {
    backdrop_ = &add_choice("Backdrop", 'b', {backdrop_names.begin(), backdrop_names.end()}, true);
}

void PicturePreview::show(Image premultiplied) {
    picture_ = std::move(premultiplied);
    needs_drawing = true;
}

void PicturePreview::resize(Size canvas, double density) {
    canvas_ = canvas;
    density_ = density;
    needs_drawing = true;
}

std::optional<double> PicturePreview::chosen_scale() const {
    return zoom_.value == 0 ? std::nullopt : std::optional(scales[zoom_.value - 1]);
}

double PicturePreview::scale() const {
    const auto room = [](int canvas, int picture) {
        return std::max(canvas - 2.0 * margin, 1.0) / std::max(picture, 1);
    };
    const double fitting = std::min(room(canvas_.width, picture_.width()), room(canvas_.height, picture_.height()));
    return chosen_scale().value_or(fitting < 1 ? fitting : std::floor(std::min(fitting, most_fitted_ * density_)));
}

ScreenPoint PicturePreview::corner() const {
    const auto along = [&](int canvas, int picture, double pan) {
        const double reach = std::max((picture * scale() - canvas) / 2 + margin, 0.0);
        return round_to_int((canvas - picture * scale()) / 2 - std::clamp(pan * scale(), -reach, reach));
    };
    return {along(canvas_.width, picture_.width(), pan_.x), along(canvas_.height, picture_.height(), pan_.y)};
}

// From where the picture lies, which is short of `pan_` at an edge.
void PicturePreview::pan_by(double right, double down) {
    const ScreenPoint at = corner();
    pan_ = {(canvas_.width / 2.0 - at.x - right) / scale() - picture_.width() / 2.0,
            (canvas_.height / 2.0 - at.y - down) / scale() - picture_.height() / 2.0};
    needs_drawing = true;
}

ScreenRect PicturePreview::on_canvas(TexelRect area) const {
    const auto scaled = [by = scale()](int texels) { return round_to_int(texels * by); };
    return ScreenRect{scaled(area.left), scaled(area.top), scaled(area.right), scaled(area.bottom)}.moved(corner());
}

TexelPoint PicturePreview::texel_at(ScreenPoint point) const {
    const ScreenPoint inside = point - corner();
    return {floor_to_int((inside.x + 0.5) / scale()), floor_to_int((inside.y + 0.5) / scale())};
}

std::optional<TexelPoint> PicturePreview::pointed_at() const {
    if (!drag_.pointer()) { return std::nullopt; }
    const TexelPoint texel = texel_at(*drag_.pointer());
    return TexelRect::of(picture_.size()).contains(texel) ? std::optional(texel) : std::nullopt;
}

void PicturePreview::bring_into_view(TexelRect area) {
    if (on_canvas(area).overlaps(ScreenRect::of(canvas_))) { return; }
    pan_ = {(area.left + area.right - picture_.width()) / 2.0, (area.top + area.bottom - picture_.height()) / 2.0};
}

void PicturePreview::step_zoom(int steps, double from) {
    // Choice n is scale n - 1.
    const auto next = steps > 0 ? std::ranges::upper_bound(scales, from) - scales.begin() + steps
                                : std::ranges::lower_bound(scales, from) - scales.begin() + steps + 1;
    if (next > 0 || chosen_scale()) { set(zoom_, std::max(static_cast<int>(next), 1)); }
}

void PicturePreview::take(const InputEvent& event) {
    if (const ScreenPoint way = drag_.follow(event); way != ScreenPoint{}) { pan_by(way.x, way.y); }
    if (drag_.clicked() && pointed_at()) { clicked(*pointed_at()); }
    if (asks_to_fit(event)) { set(zoom_, 0); }
    if (const int steps = zoom_steps(event); steps != 0) {
        const double before = scale();
        pan_by(0, 0);
        step_zoom(steps, before);
        if (!event.is_pointer()) { return; }
        const double shift = 1 / before - 1 / scale(); // keeps the texel that is under the pointer there
        pan_.x += (event.at.x - canvas_.width / 2.0) * shift;
        pan_.y += (event.at.y - canvas_.height / 2.0) * shift;
    }
}

Result<void> PicturePreview::draw(ImageView canvas) {
    fill_pixels(canvas, surround_color);
    paint_picture(canvas, on_canvas(TexelRect::of(picture_.size())), picture_.view(), backdrop());
    return {};
}

void PicturePreview::carry_on_from(const Preview& earlier) {
    Preview::carry_on_from(earlier);
    if (const auto* same = dynamic_cast<const PicturePreview*>(&earlier)) { pan_ = same->pan_; }
}

} // namespace craterline::browse
