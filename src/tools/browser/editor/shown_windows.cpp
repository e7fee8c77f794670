#include "tools/browser/editor/shown_windows.hpp"

namespace craterline::browse {
namespace {

ScreenRect area_as_written(const gui::Widget& widget) {
    return widget.placement().place(widget.definition().rect, widget.definition().resolution);
}

bool shows_on_screen(const gui::Widget& widget) {
    return !widget.has(gui::Status::hidden) && (widget.parent() == nullptr || shows_on_screen(*widget.parent()));
}

int layer_of(const gui::Widget& widget) {
    if (widget.parent() != nullptr) { return layer_of(*widget.parent()); }
    return widget.has(gui::Status::above) ? 1 : -static_cast<int>(widget.has(gui::Status::below));
}

ScreenPoint rescaled(ScreenPoint point, Size from, Size to) {
    return {round_to_int(std::clamp(1.0 * point.x * to.width / from.width, -1e6, 1e6)),
            round_to_int(std::clamp(1.0 * point.y * to.height / from.height, -1e6, 1e6))};
}

} // namespace

void ShownWindows::adopt(const gui::Page& page) {
    windows_.clear();
    page.for_each([&](gui::Widget& widget) {
        if (widget.is_part()) { return; }
        const gui::Widget* parent = widget.parent();
        const ScreenPoint carried =
            parent ? parent->area().corner() - area_as_written(*parent).corner() : ScreenPoint();
        const bool is_elsewhere =
            widget.area() != area_as_written(widget) && widget.area() != area_as_written(widget).moved(carried);
        windows_.push_back({&widget, widget.area(), widget.has(gui::Status::hidden), is_elsewhere});
    });
    if (flipped_.size() != size()) { flipped_.assign(size(), false); }
}

void ShownWindows::hide_as(const ShownWindows& other) {
    if (other.flipped_.size() == size()) { flipped_ = other.flipped_; }
}

int ShownWindows::depth(std::size_t window) const {
    int depth = 0;
    for (const gui::Widget* around = widget(window).parent(); around != nullptr; around = around->parent()) { ++depth; }
    return depth;
}

void ShownWindows::show(std::optional<std::size_t> selected, bool alone) {
    for (std::size_t i = 0; i < size(); ++i) {
        const bool holds_it = selected && widget(*selected).lies_in(widget(i));
        const bool is_aside = selected && alone && !holds_it && !widget(i).lies_in(widget(*selected));
        widget(i).show(!is_aside && (!is_hidden(i) || (holds_it && !flipped_[i])));
    }
}

std::optional<std::size_t> ShownWindows::at(ScreenPoint point) const {
    std::optional<std::size_t> top;
    for (std::size_t i = 0; i < size(); ++i) {
        if (!widget(i).holds(point) || !shows_on_screen(widget(i))) { continue; }
        if (!top || layer_of(widget(i)) >= layer_of(widget(*top))) { top = i; }
    }
    return top;
}

std::vector<ScreenRect> ShownWindows::neighbours_of(std::size_t window) const {
    const gui::Widget& own = widget(window);
    const Size units = own.definition().resolution;
    std::vector<ScreenRect> rects{ScreenRect::of(units)};
    for (const Window& other : windows_) {
        const bool is_sibling = other.widget != &own && other.widget->parent() == own.parent();
        if (other.widget != own.parent() && (!is_sibling || other.widget->has(gui::Status::hidden))) { continue; }
        const ScreenRect rect = other.widget->definition().rect;
        const Size theirs = other.widget->definition().resolution;
        rects.push_back(ScreenRect::between(rescaled(rect.corner(), theirs, units),
                                            rescaled({rect.right, rect.bottom}, theirs, units)));
    }
    return rects;
}

ScreenRect ShownWindows::area_for(std::size_t window, ScreenRect rect) const {
    const gui::Widget& own = widget(window);
    const ScreenPoint carried = windows_[window].first_area.corner() - area_as_written(own).corner();
    return own.placement().place(rect, own.definition().resolution).moved(carried);
}

void ShownWindows::put(std::size_t window, ScreenRect rect, bool with_children) {
    widget(window).move_to(area_for(window, rect));
    for (const Window& child : with_children ? std::span<Window>() : std::span(windows_)) {
        if (child.widget->parent() == &widget(window)) { child.widget->move_to(child.first_area); }
    }
}

std::map<std::size_t, ScreenRect> ShownWindows::rects_for(std::size_t window, ScreenRect rect,
                                                          bool with_children) const {
    const generals::WindowDefinition& own = widget(window).definition();
    std::map<std::size_t, ScreenRect> rects{{window, rect}};
    for (std::size_t i = window + 1; with_children && i < size() && widget(i).lies_in(widget(window)); ++i) {
        const generals::WindowDefinition& child = widget(i).definition();
        rects[i] = child.rect.moved(rescaled(rect.corner() - own.rect.corner(), own.resolution, child.resolution));
    }
    return rects;
}

} // namespace craterline::browse
