#include "gui/preview/layout_preview.hpp"

#include <fmt/core.h>

#include "gui/widgets/combo_box.hpp"
#include "gui/widgets/displays.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

std::string describe(const gui::Message& message) {
    const auto* combo = dynamic_cast<const gui::ComboBox*>(&message.gadget);
    const bool has_text = combo != nullptr || message.gadget.takes_text();
    return printable(fmt::format(
        "{} {} {}{}", gui::Message::names[static_cast<std::size_t>(message.kind)], message.gadget.definition().name,
        message.value, has_text ? fmt::format(" \"{}\"", combo ? combo->entry() : message.gadget.text()) : ""));
}

} // namespace

LayoutPreview::LayoutPreview(fs::path path, Load load, std::unique_ptr<LayoutView> first, gui::Clipboard clipboard,
                             Report report, const Warn& warn)
    : load_(std::move(load)),
      clipboard_(std::move(clipboard)),
      report_(std::move(report)),
      warn_(warn),
      symbols_(cache_, warn) {
    adopt(std::move(first));
    stamps_[std::move(path)];
    files_have_changed();
}

void LayoutPreview::adopt(std::unique_ptr<LayoutView> view) {
    view_ = std::move(view);
    view_->screen().clipboard = clipboard_;
    view_->screen().callbacks.every_message = [this](const gui::Message& message) {
        using Kind = gui::Message::Kind;
        if (message.kind != Kind::left_drag && message.kind != Kind::mouse_entering &&
            message.kind != Kind::mouse_leaving) {
            report_(describe(message));
        }
    };
    if (has_samples_) { fill_with_samples(); }
}

void LayoutPreview::fill_with_samples() {
    constexpr int samples = 40;
    view_->page().for_each([](gui::Widget& widget) {
        auto* list = widget.is_part() ? nullptr : dynamic_cast<gui::ListBox*>(&widget);
        auto* combo = dynamic_cast<gui::ComboBox*>(&widget);
        for (int i = 1; i <= samples; ++i) {
            if (list) {
                list->add_row(
                    gui::ListRow(widget.definition().list.column_percents.size(), {fmt::format("Row {}", i)}));
            }
            if (combo) { combo->add_choice(fmt::format("Choice {}", i)); }
        }
        if (combo) { combo->choose(0); }
        if (auto* bar = dynamic_cast<gui::ProgressBar*>(&widget)) { bar->set_percent(60); }
    });
}

bool LayoutPreview::files_have_changed() {
    const auto stamp_of = [](const fs::path& path) {
        std::error_code ignored; // an editor may have removed the file, to write it anew
        return Stamp{fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
    };
    for (const fs::path& source : view_->screen().assets().sources()) {
        if (!stamps_.contains(source)) { stamps_[source] = stamp_of(source); }
    }
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
}

void LayoutPreview::reload() {
    auto loaded = load_(view_->screen().size());
    fault_ = loaded ? std::nullopt : std::optional(loaded.error());
    loaded ? adopt(std::move(*loaded)) : warn_(*fault_);
    changed_ = true;
}

void LayoutPreview::resize(Size window, double density) {
    view_->resize(window);
    pen_.set_scale(density);
    changed_ = true;
}

void LayoutPreview::handle(const InputEvent& event) {
    if (event.is_pointer()) {
        pointer_ = event.kind == InputEvent::Kind::leave ? std::nullopt : std::optional(event.at);
    }
    if (event.presses(Key::f2)) { has_samples_ = !has_samples_; }
    if (event.presses(Key::f2) || event.presses(Key::f5)) { return reload(); }
    if (event.presses(Key::f3)) { outlines_ = !outlines_; }
    changed_ = changed_ || outlines_ || event.presses(Key::f3);
    view_->screen().handle(event);
}

Result<void> LayoutPreview::pass(double seconds) {
    if (files_have_changed()) { reload(); }
    view_->screen().pass(seconds);
    return {};
}

const gui::Widget* LayoutPreview::pointed_at() const {
    const gui::Widget* widget = pointer_ ? view_->screen().widget_at(*pointer_, false) : nullptr;
    while (widget != nullptr && widget->is_part()) { widget = widget->parent(); }
    return widget;
}

Result<void> LayoutPreview::draw(const RenderTarget& target) {
    changed_ = false;
    pen_.begin();
    const auto outline = [&](gui::Widget& widget) {
        const ScreenRect r = widget.area();
        const Pixel color = &widget == pointed_at() ? accent_color : rgba(0, 90, 110, 110);
        for (const ScreenRect side : {ScreenRect{r.left, r.top, r.right, r.top + 1},
                                      {r.left, r.bottom - 1, r.right, r.bottom},
                                      {r.left, r.top, r.left + 1, r.bottom},
                                      {r.right - 1, r.top, r.right, r.bottom}}) {
            if (!widget.is_part()) { pen_.fill(side, color); }
        }
    };
    if (outlines_) { view_->page().for_each(outline); }
    if (fault_) {
        pen_.fill({0, 0, target.size().width, pen_.scaled(50)}, rgba(110, 16, 12, 235));
        pen_.write(fault_->location(), {pen_.scaled(12), pen_.scaled(15)}, accent_color);
        pen_.write(printable(fault_->cause), {pen_.scaled(12), pen_.scaled(35)});
    }
    view_->draw(target, pen_.list().items);
    return {};
}

std::string LayoutPreview::title() const {
    if (fault_) { return "error: " + fault_->message(); }
    const gui::Widget* widget = pointed_at();
    const Size size = view_->screen().size();
    return printable(fmt::format("{}x{} | {}", size.width, size.height,
                                 widget ? fmt::format("{}, line {}", widget->name(), widget->definition().line)
                                        : "F2: sample rows | F3: outlines"));
}

} // namespace craterline
