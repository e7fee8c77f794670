#include <fmt/core.h>

#include "base/text.hpp"
#include "gui/game_files.hpp"
#include "gui/preview/layout_view.hpp"
#include "gui/scheme.hpp"
#include "tools/browser/previews/picture_preview.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

std::vector<Size> resolutions_for(const generals::Layout& layout) {
    std::vector<Size> sizes{{800, 600},   {1024, 768},  {1280, 720}, {1280, 1024},
                            {1920, 1080}, {2560, 1440}, {3840, 2160}};
    const Size own = layout.roots.empty() ? sizes.front() : layout.roots.front().resolution;
    if (std::min(own.width, own.height) > 0 && std::max(own.width, own.height) <= 4096) {
        // Its own comes first; the same shape at half the size, where that is more than a screen can show.
        const Size first = own.width > 2560 ? Size{own.width / 2, (own.height + 1) / 2} : own;
        std::erase(sizes, first);
        sizes.insert(sizes.begin(), first);
    }
    return sizes;
}

// A row for each part of the value, or for each slot of draw data, since the pane is narrow.
void add_rows(const generals::Statement& field, std::vector<Row>& rows) {
    const std::string_view separator = field.name.ends_with("DRAWDATA") ? ", IMAGE" : ", ";
    std::string_view rest = field.value;
    for (std::size_t end = 0; end != std::string_view::npos; rest.remove_prefix(std::min(end + 2, rest.size()))) {
        end = rest.starts_with('"') ? std::string_view::npos : rest.find(separator);
        rows.push_back({field.name, std::string(rest.substr(0, end)), std::to_string(field.line)});
    }
}

// A .wnd file: its tree of windows beside a live render.
class WindowPreview final : public PicturePreview {
public:
    WindowPreview(File file, FileTree files, const generals::Layout& layout)
        : PicturePreview(1), file_(std::move(file)), files_(std::move(files)), sizes_(resolutions_for(layout)) {
        std::vector<std::string> names;
        names.reserve(sizes_.size());
        for (const Size size : sizes_) { names.push_back(fmt::format("{} × {}", size.width, size.height)); }
        resolution_ = &add_choice("Resolution", 'r', names);
        state_ = &add_choice("State", 's', {"As written", "Enabled", "Hilite", "Disabled", "Selected"});
        add_game_choices(layout);
        alone_ = &add_toggle("Selection alone", 'a');
        outlines_ = &add_toggle("Outlines", 'o', true);
        operates_ = &add_toggle("Operate", 'p');
        tables.push_back({"Fields", {{"Field", 17}, {"Value", 60}, {"Line", 6, true}}});
        offer_picture("Picture", ".png", [this] { return picture(); });
    }

    Result<void> load() {
        warnings.clear();
        const LayoutSettings settings{
            .language = language_ ? language_->chosen() : "",
            .scheme = scheme_ ? scheme_->chosen() : "",
            .state = state_->value == 0 ? std::nullopt : std::optional(static_cast<ForcedState>(state_->value - 1))};
        CRL_TRY(auto view, LayoutView::open(file_, files_, settings, sizes_[resolution_->value], warner()));
        view_ = std::move(view);
        std::ranges::for_each(view_->page().layout().warnings, warner());
        list_windows();
        render();
        return {};
    }

    void select_node(std::size_t node) override {
        tree->selected = node;
        tree->outline.reveal(node);
        std::vector<Row> rows;
        for (const generals::Statement& field : windows_[node].widget->definition().statements) {
            add_rows(field, rows);
        }
        tables[0].fill(std::move(rows));
        show_selection();
        bring_into_view(area_of(*windows_[node].widget));
        needs_drawing = true;
    }

    void pass(double seconds) override {
        view_->screen().pass(seconds);
        needs_drawing = needs_drawing || view_->screen().needs_drawing();
    }

    Result<void> draw(ImageView canvas) override {
        if (view_->screen().needs_drawing()) { render(); }
        Result<void> drawn = PicturePreview::draw(canvas);
        for (const Window& window : outlines_->is_on() ? std::span(windows_) : std::span<Window>()) {
            paint_outline(canvas, on_canvas(area_of(*window.widget)), guide_color);
        }
        if (tree->selected) {
            paint_outline(canvas, on_canvas(area_of(*windows_[*tree->selected].widget)).grown(1), selection_color, 2);
        }
        return drawn;
    }

    std::string status() const override {
        const std::optional<TexelPoint> at = pointed_at();
        if (!at) { return "A click selects a window. With Operate on, the gadgets take the mouse and the keys"; }
        const std::optional<std::size_t> node = window_at(*at);
        return fmt::format("{}, {}{}", at->x, at->y, node ? ": " + tree->nodes[*node].name : "");
    }

    std::vector<std::filesystem::path> sources() const override {
        const std::set<std::filesystem::path>& read = view_->screen().assets().sources();
        return {read.begin(), read.end()};
    }

private:
    struct Window {
        gui::Widget* widget;
        bool starts_hidden;
    };

    static TexelRect area_of(const gui::Widget& widget) {
        const ScreenRect area = widget.area();
        return {area.left, area.top, area.right, area.bottom};
    }

    void add_game_choices(const generals::Layout& layout) {
        if (std::vector<std::string> languages = gui::languages_in(files_); languages.size() > 1) {
            language_ = &add_choice("Language", 'l', languages, true);
            language_->value = static_cast<int>((std::ranges::find(languages, "english", folded) - languages.begin()) %
                                                std::ssize(languages));
        }
        if (!gui::takes_scheme(layout)) { return; }
        const gui::Assets assets(files_, "");
        std::vector<std::string> schemes(assets.schemes().size());
        std::ranges::transform(assets.schemes(), schemes.begin(), &generals::ControlBarScheme::name);
        if (!schemes.empty()) { scheme_ = &add_choice("Scheme", 'c', schemes, true); }
    }

    void list_windows() {
        windows_.clear();
        std::vector<NodeLook> nodes;
        std::vector<int> depths;
        view_->page().for_each([&](gui::Widget& widget) {
            if (widget.is_part()) { return; }
            const generals::WindowType type = widget.definition().type;
            windows_.push_back({&widget, widget.has(gui::Status::hidden)});
            nodes.push_back({widget.name().empty() ? "(no name)" : std::string(widget.name()),
                             folded(generals::type_names[static_cast<std::size_t>(type)]),
                             color_of(type == generals::WindowType::user ? FileKind::text : FileKind::layout),
                             windows_.back().starts_hidden});
            depths.push_back(0);
            for (const gui::Widget* around = widget.parent(); around; around = around->parent()) { ++depths.back(); }
        });
        summary = counted(windows_.size(), "window");
        if (!tree) { tree = Tree{Outline(std::move(depths), true), std::move(nodes)}; }
        show_selection();
    }

    // A hidden window shows while it, or something in it, is selected.
    void show_selection() {
        const gui::Widget* chosen = tree->selected ? windows_[*tree->selected].widget : nullptr;
        for (const Window& window : windows_) {
            const bool holds_it = chosen != nullptr && chosen->lies_in(*window.widget);
            const bool is_aside = chosen != nullptr && alone_->is_on() && !window.widget->lies_in(*chosen);
            window.widget->show(holds_it || (!window.starts_hidden && !is_aside));
        }
    }

    void render() {
        Image drawn(view_->screen().size());
        view_->draw(drawn.view());
        show(std::move(drawn));
    }

    std::optional<std::size_t> window_at(TexelPoint texel) const {
        const gui::Widget* widget = view_->screen().widget_at({texel.x, texel.y}, false);
        while (widget != nullptr && widget->is_part()) { widget = widget->parent(); }
        const auto found = std::ranges::find(windows_, widget, &Window::widget);
        return found == windows_.end() ? std::nullopt : std::optional<std::size_t>(found - windows_.begin());
    }

    void clicked(TexelPoint texel) override {
        if (const std::optional<std::size_t> node = window_at(texel)) { select_node(*node); }
    }

    void take(const InputEvent& event) override {
        const bool is_hovering = event.kind == InputEvent::Kind::move || event.kind == InputEvent::Kind::leave;
        if (is_hovering || !operates_->is_on()) { PicturePreview::take(event); }
        if (!is_hovering && !operates_->is_on()) { return; }
        InputEvent inside = event;
        const TexelPoint at = texel_at(event.at);
        inside.at = {at.x, at.y};
        view_->screen().handle(inside);
    }

    bool takes_text() const override { return operates_->is_on() && view_->screen().takes_text(); }

    void changed(const Control& control) override {
        if (&control == alone_) { show_selection(); }
        if (&control == resolution_ || &control == state_ || &control == language_ || &control == scheme_) {
            if (const Result<void> loaded = load(); !loaded) { warnings = {loaded.error()}; }
        }
    }

    File file_;
    FileTree files_;
    std::vector<Size> sizes_;
    Control *resolution_, *state_, *language_ = nullptr, *scheme_ = nullptr, *alone_, *outlines_, *operates_;
    std::unique_ptr<LayoutView> view_;
    std::vector<Window> windows_; // by node
};

} // namespace

PreviewResult preview_layout(const File& file, const PreviewContext& around) {
    CRL_TRY(const generals::Layout layout, generals::parse_layout(file));
    CRL_TRY(FileTree files, game_files_for(file.name, around.data_folders));
    auto preview = std::make_unique<WindowPreview>(file, std::move(files), layout);
    CRL_TRY(preview->load());
    return preview;
}

} // namespace craterline::browse
