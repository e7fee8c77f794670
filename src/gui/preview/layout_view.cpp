#include "gui/preview/layout_view.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "gui/check/checker.hpp"
#include "gui/scheme.hpp"

namespace craterline {
namespace {

// Not black, so that a black panel shows.
constexpr Pixel backdrop = opaque(0x303438);

void force(gui::Widget& widget, ForcedState state) {
    widget.set(gui::Status::enabled, state != ForcedState::disabled);
    if (state == ForcedState::hilite) { widget.force_hilite(); }
    if (state == ForcedState::selected) { widget.Widget::select(true); }
}

} // namespace

LayoutView::LayoutView(std::shared_ptr<gui::Assets> assets, generals::Layout layout, Size size, const Warn& warn)
    : screen_(std::move(assets), size, warn),
      page_(screen_.open(std::make_shared<generals::Layout>(std::move(layout)))) {}

Result<std::unique_ptr<LayoutView>> LayoutView::open(const File& file, FileTree files, const LayoutSettings& settings,
                                                     Size size, const Warn& warn) {
    return open(file, std::make_shared<gui::Assets>(std::move(files), settings.language), settings, size, warn);
}

Result<std::unique_ptr<LayoutView>> LayoutView::open(const File& file, std::shared_ptr<gui::Assets> assets,
                                                     const LayoutSettings& settings, Size size, const Warn& warn) {
    CRL_TRY(generals::Layout layout, generals::parse_layout(file));
    if (!assets->errors().empty()) { return fail(assets->errors().front()); }
    if (settings.font_factor) { assets->set_font_factor(*settings.font_factor); }
    std::ranges::for_each(assets->faults(), warn);
    auto view = std::make_unique<LayoutView>(std::move(assets), std::move(layout), size, warn);
    CRL_TRY(view->show_and_hide(settings));
    CRL_TRY(view->use_scheme(settings.scheme, warn));
    if (settings.state) {
        view->page_.for_each([&](gui::Widget& widget) { force(widget, *settings.state); });
    }
    view->warn_of_missing_images(warn);
    return view;
}

Result<void> LayoutView::show_and_hide(const LayoutSettings& settings) {
    for (const bool shown : {false, true}) {
        for (const std::string& name : shown ? settings.show : settings.hide) {
            const std::vector<gui::Widget*> found = page_.find_all(name);
            if (found.empty()) {
                return fail(error_in(page_.layout().file,
                                     fmt::format("--{} {}: no window has that name; `info` lists the names",
                                                 shown ? "show" : "hide", name)));
            }
            for (gui::Widget* widget : found) {
                // To show a window is to show all that it lies in.
                for (; widget != nullptr; widget = shown ? widget->parent() : nullptr) { widget->show(shown); }
            }
        }
    }
    return {};
}

Result<void> LayoutView::use_scheme(const std::string& name, const Warn& warn) {
    std::vector<std::string> names;
    for (const generals::ControlBarScheme& scheme : screen_.assets().schemes()) {
        if (folded(scheme.name) == folded(name)) { gui::apply_scheme(scheme, screen_, page_); }
        names.push_back(scheme.name);
    }
    const std::string known =
        names.empty() ? "the game's files have none" : fmt::format("there are {}", join_text(names, ", "));
    if (!name.empty() && !screen_.scheme()) {
        return fail(
            error_in(page_.layout().file, fmt::format("--scheme {}: no scheme has that name; {}", name, known)));
    }
    if (name.empty() && gui::takes_scheme(page_.layout())) {
        warn(error_in(page_.layout().file, "its art comes from a --scheme; " + known));
    }
    return {};
}

void LayoutView::warn_of_missing_images(const Warn& warn) const {
    std::set<std::string> missing;
    page_.layout().for_each_window([&](const generals::WindowDefinition& window, int /*depth*/) {
        gui::for_each_image_in(window, [&](const generals::DrawSlot& slot) {
            if (!screen_.assets().image(slot.image)) { missing.insert(slot.image); }
        });
    });
    if (missing.empty()) { return; }
    warn(error_in(
        page_.layout().file,
        fmt::format("missing image \"{}\"{}", excerpt(*missing.begin()),
                    missing.size() == 1 ? "" : fmt::format(" and {} more, which `check` lists", missing.size() - 1))));
}

void LayoutView::resize(Size size) {
    if (size == screen_.size()) { return; }
    screen_.resize(size);
    page_.place({ScreenRect::of(size)});
    if (const generals::ControlBarScheme* scheme = screen_.scheme()) { gui::apply_scheme(*scheme, screen_, page_); }
}

void LayoutView::draw(const RenderTarget& target, std::span<const DrawItem> more) {
    DrawList list{.items = {fill_item(ScreenRect::of(target.size()), backdrop)}};
    std::ranges::copy(screen_.items(), std::back_inserter(list.items));
    list.overlays.assign(more.begin(), more.end());
    Workers alone(1);
    CpuBackend cpu(alone);
    target.draw(list, cpu);
}

} // namespace craterline
