#include "gui/screen.hpp"

#include "base/text.hpp"

namespace craterline::gui {

Page::Page(Screen& screen, std::shared_ptr<const generals::Layout> layout, const Placement& placement)
    : layout_(std::move(layout)) {
    for (const generals::WindowDefinition& root : layout_->roots) {
        roots_.push_back(Widget::make({screen, placement_, nullptr, root}));
    }
    for_each([&](Widget& widget) {
        if (widget.is_part() || widget.name().empty()) { return; }
        by_name_.emplace(folded(widget.name()), &widget);
        if (widget.name() != widget.definition().name) { by_name_.emplace(folded(widget.definition().name), &widget); }
    });
    place(placement);
}

void Page::for_each(const std::function<void(Widget&)>& visit) const {
    for (const auto& root : roots_) { root->for_each(visit); }
}

std::vector<Widget*> Page::find_all(std::string_view name) const {
    std::vector<Widget*> found;
    for (auto [entry, end] = by_name_.equal_range(folded(name)); entry != end; ++entry) {
        found.push_back(entry->second);
    }
    return found;
}

void Page::place(const Placement& placement) {
    placement_ = placement;
    for (const auto& root : roots_) { root->lay_out(); }
}

Screen::Screen(std::shared_ptr<Assets> assets, Size size, const Warn& warn)
    : assets_(std::move(assets)), size_(size), fonts_(warn), painter_(*assets_, fonts_, warn) {}

void Screen::resize(Size size) {
    size_ = size;
    changed();
}

void Screen::run(const std::string& layout_callback, Page& page) {
    if (const auto bound = callbacks.layout.find(layout_callback); bound != callbacks.layout.end()) {
        bound->second(page);
    }
}

Page& Screen::open(std::shared_ptr<const generals::Layout> layout, const std::optional<Placement>& placement) {
    Page& page = *pages_.emplace_back(
        std::make_unique<Page>(*this, std::move(layout), placement.value_or(Placement{ScreenRect::of(size_)})));
    changed();
    run(page.layout().on_init, page);
    return page;
}

void Screen::close(Page& page) {
    const auto found = std::ranges::find(pages_, &page, &std::unique_ptr<Page>::get);
    if (found == pages_.end()) { return; }
    closed_.push_back(std::move(*found));
    pages_.erase(found);
    for (const auto& root : page.roots()) {
        for (Widget** held : {&hovered_, &grabbed_, &focused_, &popup_, &tip_owner_}) {
            if (*held != nullptr && (*held)->lies_in(*root)) { *held = nullptr; }
        }
    }
    changed();
    run(page.layout().on_shutdown, page);
}

void Screen::for_each(const std::function<void(Widget&)>& visit) const {
    for (const auto& page : pages_) { page->for_each(visit); }
}

void Screen::use_scheme(const generals::ControlBarScheme* scheme) {
    scheme_ = scheme;
    changed();
}

bool Screen::has_modal() const { return std::ranges::any_of(pages_, &Page::modal); }

std::vector<Widget*> Screen::roots_from_bottom(bool for_input) const {
    const Page* top_modal = nullptr;
    for (const auto& page : pages_) { top_modal = page->modal ? page.get() : top_modal; }
    std::vector<Widget*> roots;
    for (const int layer : {-1, 0, 1}) {
        for (const auto& page : pages_) {
            if (for_input && top_modal != nullptr && page.get() != top_modal) { continue; }
            for (const auto& root : page->roots()) {
                if ((root->has(Status::above) ? 1 : -static_cast<int>(root->has(Status::below))) == layer) {
                    roots.push_back(root.get());
                }
            }
        }
    }
    return roots;
}

void Screen::deliver(const Message& message) {
    using Kind = Message::Kind;
    if (callbacks.every_message) { callbacks.every_message(message); }
    const bool is_of_button = message.kind <= Kind::mouse_leaving || message.kind == Kind::edit_done;
    for (const Widget* listener = message.gadget.parent(); listener != nullptr; listener = listener->parent()) {
        const std::string& name = listener->definition().system_callback;
        if (const auto bound = callbacks.system.find(name); bound != callbacks.system.end()) {
            return bound->second(message);
        }
        const bool is_of_tabs = listener->definition().type >= generals::WindowType::tab_control;
        if (!is_of_tabs && name != "PassMessagesToParentSystem" &&
            (name != "PassSelectedButtonsToParentSystem" || !is_of_button)) {
            return;
        }
    }
}

void Screen::restart_blink() {
    blink_seconds_ = 0;
    changed();
}

bool Screen::tip_is_due() const {
    constexpr int usual_delay_ms = 400;
    const int delay = tip_owner_ ? tip_owner_->definition().tooltip_delay : 0;
    return tip_owner_ != nullptr && tip_seconds_ * 1000 >= (delay < 0 ? usual_delay_ms : delay);
}

void Screen::pass(double seconds) {
    closed_.clear();
    const std::pair before{tip_is_due(), takes_text() && shows_caret()};
    tip_seconds_ += seconds;
    blink_seconds_ += seconds;
    if (before != std::pair{tip_is_due(), takes_text() && shows_caret()}) { changed(); }
    // NOLINTNEXTLINE(modernize-loop-convert): a callback may open or close pages
    for (std::size_t i = 0; i < pages_.size(); ++i) { run(pages_[i]->layout().on_update, *pages_[i]); }
    // What is under a still pointer changes when windows do.
    if (changed_ && grabbed_ == nullptr) { hover(pointer_); }
}

void Screen::draw_tooltip() {
    const auto bound = callbacks.tooltip.find(tip_owner_->definition().tooltip_callback);
    const Placement& placement = tip_owner_->placement();
    const TextBlock block =
        set_text(fonts_, font_style(assets_->language().tooltip_font, *assets_, placement.zoom),
                 bound == callbacks.tooltip.end() ? tip_owner_->tooltip() : bound->second(*tip_owner_),
                 {.width = std::min(placement.pixels(340), size_.width), .hard = assets_->language().hard_wrap});
    if (block.lines.empty()) { return; }
    const int margin = placement.pixels(6);
    const Size size{block.size.width + 2 * margin, block.size.height + 2 * margin};
    const bool fits_below = tip_at_.y + 4 * margin + size.height <= size_.height;
    const ScreenPoint corner{std::max(std::min(tip_at_.x + 2 * margin, size_.width - size.width), 0),
                             fits_below
                                 ? tip_at_.y + 4 * margin
                                 : std::max(std::min(tip_at_.y, tip_owner_->area().top) - margin - size.height, 0)};
    painter_.use(placement);
    painter_.box(ScreenRect::at(corner, size), {.color = rgba(12, 15, 20, 240), .border = opaque(0x8894A0)});
    painter_.text(block, corner + ScreenPoint{margin, margin}, {white});
}

std::span<const DrawItem> Screen::items() {
    if (!std::exchange(changed_, false)) { return painter_.layer().items(); }
    painter_.begin(size_);
    for (const Widget* root : roots_from_bottom(false)) { root->draw(painter_); }
    if (popup_) { popup_->draw(painter_); }
    if (tip_is_due()) { draw_tooltip(); }
    return painter_.finish().items();
}

} // namespace craterline::gui
