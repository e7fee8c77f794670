#include <fmt/core.h>

#include "base/text.hpp"
#include "gui/game_files.hpp"
#include "gui/scheme.hpp"
#include "tools/browser/editor/live_check.hpp"
#include "tools/browser/editor/shown_windows.hpp"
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

TexelRect in_picture(ScreenRect area) { return {area.left, area.top, area.right, area.bottom}; }

Cursor cursor_for(Grips grips) {
    if (grips.moves()) { return Cursor::move; }
    if (grips.across == Grip::none) { return Cursor::down; }
    if (grips.down == Grip::none) { return Cursor::across; }
    return grips.across == grips.down ? Cursor::falling : Cursor::rising;
}

// A .wnd file's editor: its tree of windows and their fields, beside a live render in which they are dragged.
class WindowPreview final : public PicturePreview {
public:
    WindowPreview(std::shared_ptr<LayoutDocument> document, FileTree files)
        : PicturePreview(1),
          document_(std::move(document)),
          files_(std::move(files)),
          sizes_(resolutions_for(source().layout())) {
        std::vector<std::string> names;
        names.reserve(sizes_.size());
        for (const Size size : sizes_) { names.push_back(fmt::format("{} × {}", size.width, size.height)); }
        resolution_ = &add_choice("Resolution", 'r', names);
        state_ = &add_choice("State", 's', {"As written", "Enabled", "Hilite", "Disabled", "Selected"});
        add_game_choices(source().layout());
        snap_ = &add_choice("Snap", 'g', {"Edges", "Grid of 4", "Grid of 10", "Off"}, true);
        hides_ = &add_toggle("Hide", 'h');
        alone_ = &add_toggle("Selection alone", 'a');
        outlines_ = &add_toggle("Outlines", 'o', true);
        operates_ = &add_toggle("Operate", 'p');
        tables.push_back({.title = "Fields",
                          .columns = {{"Field", 17}, {"Value", 60}, {"Line", 6, true}},
                          .edit = [this](std::size_t row, const std::string& text) { return edit_field(row, text); }});
        offer_picture("Picture", ".png", [this] { return picture(); });
        all_clear = "Checking...";
        summary = counted(source().windows().size(), "window");
    }

    Result<void> load() {
        revision_ = document_->revision();
        held_.reset();
        is_checked_ = false;
        if (!assets_) { assets_ = std::make_shared<gui::Assets>(files_, language_ ? language_->chosen() : ""); }
        const LayoutSettings settings{
            .scheme = scheme_ ? scheme_->chosen() : "",
            .state = state_->value == 0 ? std::nullopt : std::optional(static_cast<ForcedState>(state_->value - 1))};
        drawing_faults_.clear();
        CRL_TRY(auto view, LayoutView::open(source().file(), assets_, settings, sizes_[resolution_->value],
                                            [this](const Error& fault) { drawing_faults_.push_back(fault); }));
        view_ = std::move(view);
        windows_.adopt(view_->page());
        if (!tree) {
            std::vector<int> depths(windows_.size());
            for (std::size_t i = 0; i < depths.size(); ++i) { depths[i] = windows_.depth(i); }
            tree = Tree{Outline(std::move(depths), true)};
        }
        show_windows();
        list_fields();
        render();
        return {};
    }

    void select_node(std::size_t node) override {
        select_window(node);
        bring_into_view(in_picture(windows_.widget(node).area()));
    }

    void toggle_node(std::size_t node) override {
        windows_.flip(node);
        show_windows();
    }

    // Checking waits until here, so that neither a thumbnail nor a held key pays for it.
    void pass(double seconds) override {
        follow_document();
        if (!std::exchange(is_checked_, true)) { check(); }
        view_->screen().pass(seconds);
        needs_drawing = needs_drawing || view_->screen().needs_drawing();
    }

    Result<void> draw(ImageView canvas) override {
        if (view_->screen().needs_drawing()) { render(); }
        Result<void> drawn = PicturePreview::draw(canvas);
        for (std::size_t i = 0; outlines_->is_on() && i < windows_.size(); ++i) {
            paint_outline(canvas, canvas_area_of(i), guide_color);
        }
        if (held_ && held_->now) { draw_guides(canvas, *held_->now); }
        if (tree->selected) { draw_selection(canvas, canvas_area_of(*tree->selected)); }
        return drawn;
    }

    Result<Image> thumbnail(Size /*size*/) override {
        ScreenRect all = windows_.widget(0).area();
        for (const auto& root : view_->page().roots()) {
            root->show();
            all = all.joined(root->area());
        }
        render();
        all = all.clipped(ScreenRect::of(picture().size()));
        if (all.empty()) { return picture(); }
        Image part(all.size());
        copy_pixels(picture().view().part(all), part.view());
        return part;
    }

    Cursor cursor() const override {
        const std::optional<Grips> grips = held_ ? std::optional(held_->grips) : grips_of_selection(pointer_);
        return grips ? cursor_for(*grips) : Cursor::arrow;
    }

    std::string status() const override {
        if (!refusal_.empty()) { return refusal_; }
        if (held_ && held_->now) {
            const ScreenRect rect = held_->now->rect;
            return fmt::format(
                "{}, {} to {}, {}: {} × {}.   Ctrl does not snap, Shift keeps to one axis, and Esc cancels", rect.left,
                rect.top, rect.right, rect.bottom, rect.width(), rect.height());
        }
        const std::optional<TexelPoint> at = pointed_at();
        if (!at) { return "Drag a window or its edges. Arrows nudge it, and with Shift resize it. H hides it"; }
        const std::optional<std::size_t> node = windows_.at({at->x, at->y});
        return fmt::format("{}, {}{}", at->x, at->y, node ? ": " + tree->nodes[*node].name : "");
    }

    std::vector<std::filesystem::path> sources() const override {
        const std::set<std::filesystem::path>& read = view_->screen().assets().sources();
        return {read.begin(), read.end()};
    }

    void carry_on_from(const Preview& earlier) override {
        if (const auto* same = dynamic_cast<const WindowPreview*>(&earlier)) { windows_.hide_as(same->windows_); }
        PicturePreview::carry_on_from(earlier);
        show_windows();
    }

private:
    // The selected window, from a press on it until the release.
    struct Hold {
        Grips grips;
        ScreenPoint from;           // on the canvas
        std::optional<Dragged> now; // once it is more than a click
    };

    const generals::LayoutSource& source() const { return document_->source(); }
    const generals::WindowDefinition& selection() const { return windows_.widget(*tree->selected).definition(); }
    ScreenRect canvas_area_of(std::size_t window) const {
        return on_canvas(in_picture(windows_.widget(window).area()));
    }
    int points(int count) const { return round_to_int(count * density()); }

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

    void render() {
        Image drawn(view_->screen().size());
        view_->draw(drawn.view());
        show(std::move(drawn));
    }

    void reload() {
        if (const Result<void> loaded = load(); !loaded) {
            warnings = {loaded.error()};
            is_checked_ = true;
        }
    }

    void follow_document() {
        if (revision_ != document_->revision()) { reload(); }
    }

    Result<void> apply(Result<generals::LayoutSource> edited) {
        if (!edited) { return fail(edited.error()); }
        document_->edit(std::move(*edited));
        follow_document();
        return {};
    }

    // The tree and the fields.

    void select_window(std::optional<std::size_t> window) {
        held_.reset();
        if (std::exchange(tree->selected, window) == window) { return; }
        if (window) { tree->outline.reveal(*window); }
        tables[0].selected.reset();
        list_fields();
        show_windows();
        if (check_) { warnings = check_->faults(window); }
        needs_drawing = true;
    }

    void show_windows() {
        windows_.show(tree->selected, alone_->is_on());
        hides_->value = tree->selected && windows_.is_hidden(*tree->selected) ? 1 : 0;
        tree->nodes.resize(windows_.size());
        for (std::size_t i = 0; i < windows_.size(); ++i) {
            const gui::Widget& widget = windows_.widget(i);
            const generals::WindowType type = widget.definition().type;
            const Pixel usual = color_of(type == generals::WindowType::user ? FileKind::text : FileKind::layout);
            tree->nodes[i] = {widget.name().empty() ? "(no name)" : std::string(widget.name()),
                              folded(generals::type_names[static_cast<std::size_t>(type)]),
                              check_ && check_->blames(i) ? opaque(0xF08020) : usual, windows_.is_hidden(i)};
        }
        ++tree->revision;

        needs_drawing = true;
    }

    void list_fields() {
        std::vector<Row> rows;
        if (tree->selected) {
            for (const generals::LayoutSource::Item& item : source().items_of(*tree->selected)) {
                rows.push_back({item.field, item.value, std::to_string(item.line)});
            }
            rows.push_back({"(new field)", "", ""});
        }
        const std::optional<std::size_t> row = tables[0].selected;
        tables[0].fill(std::move(rows));
        if (row) { select(tables[0], *row); }
    }

    Result<void> edit_field(std::size_t row, const std::string& text) {
        const bool is_new = row + 1 == tables[0].row_count;
        return apply(is_new ? source().with_field(*tree->selected, text)
                            : source().with_value(*tree->selected, row, text));
    }

    void check() {
        if (!check_) { check_.emplace(files_); }
        check_->run(view_->page().layout(), drawing_faults_);
        summary = counted(windows_.size(), "window") + ", " + check_->tally();
        warnings = check_->faults(tree->selected);
        all_clear = "The check finds no fault";
        show_windows();
    }

    // Dragging.

    void draw_selection(ImageView canvas, ScreenRect area) const {
        paint_outline(canvas, area.grown(1), selection_color, 2);
        if (operates_->is_on() || windows_.is_placed_elsewhere(*tree->selected)) { return; }
        for (const int x : {area.left, area.right}) {
            for (const int y : {area.top, area.bottom}) {
                const ScreenRect handle = ScreenRect::at({x, y}, {}).grown(points(4));
                paint_box(canvas, handle, white);
                paint_outline(canvas, handle, surround_color);
            }
        }
    }

    void draw_guides(ImageView canvas, const Dragged& dragged) const {
        constexpr Pixel color = opaque(0xFF30C0);
        const ScreenRect lines = ScreenRect::at({dragged.guide_x.value_or(0), dragged.guide_y.value_or(0)}, {});
        const ScreenRect at = on_canvas(in_picture(windows_.area_for(*tree->selected, lines)));
        if (dragged.guide_x) { paint_box(canvas, {at.left, 0, at.left + 1, canvas.height}, color); }
        if (dragged.guide_y) { paint_box(canvas, {0, at.top, canvas.width, at.top + 1}, color); }
    }

    std::optional<Grips> grips_of_selection(ScreenPoint point) const {
        if (!tree->selected || operates_->is_on() || windows_.widget(*tree->selected).has(gui::Status::hidden)) {
            return std::nullopt;
        }
        return grips_at(canvas_area_of(*tree->selected), point, points(5));
    }

    std::optional<std::size_t> window_under(ScreenPoint point) const {
        const TexelPoint at = texel_at(point);
        return windows_.at({at.x, at.y});
    }

    // The selection comes before what lies in it or over it, or a covered window could not be dragged.
    bool take_hold(ScreenPoint point) {
        const std::optional<Grips> grips = grips_of_selection(point);
        if (!grips) {
            if (!window_under(point)) { return false; }
            select_window(window_under(point));
        }
        held_ = Hold{grips.value_or(Grips()), point};
        return true;
    }

    bool can_place_selection() {
        if (!windows_.is_placed_elsewhere(*tree->selected)) { return true; }
        refusal_ =
            "The scheme or a tab control places " + tree->nodes[*tree->selected].name + ", whatever its SCREENRECT";
        return false;
    }

    void drag(const InputEvent& event) {
        constexpr std::array grids{1, 4, 10, 1};
        ScreenPoint way = event.at - held_->from;
        if (!held_->now && std::abs(way.x) + std::abs(way.y) <= points(3)) { return; }
        if (!can_place_selection()) { return; }
        if (event.shift) { (std::abs(way.x) < std::abs(way.y) ? way.x : way.y) = 0; }
        const double across = selection().resolution.width / (picture().width() * scale());
        const double down = selection().resolution.height / (picture().height() * scale());
        Snapping snapping{.reach = round_to_int(points(5) * across), .grid = event.control ? 1 : grids[snap_->value]};
        if (snap_->value == 0 && !event.control) { snapping.others = windows_.neighbours_of(*tree->selected); }
        held_->now = drag_window(selection().rect, held_->grips,
                                 {round_to_int(way.x * across), round_to_int(way.y * down)}, snapping);
        windows_.put(*tree->selected, held_->now->rect, held_->grips.moves());
        needs_drawing = true;
    }

    void place_selection(ScreenRect rect, Grips grips) {
        const Result<void> placed =
            apply(source().with_rects(windows_.rects_for(*tree->selected, rect, grips.moves())));
        if (!placed) { refusal_ = placed.error().cause; }
    }

    void follow_hold(const InputEvent& event) {
        const bool drops = event.releases(MouseButton::left);
        // A busy toolkit leaves out moves, even the last.
        if (drops || event.kind == InputEvent::Kind::move) { drag(event); }
        if (!drops && !event.presses(Key::escape) && event.kind != InputEvent::Kind::focus_lost) { return; }
        const Hold hold = *std::exchange(held_, std::nullopt);
        needs_drawing = true;
        if (hold.now) { windows_.put(*tree->selected, selection().rect, hold.grips.moves()); }
        if (drops && hold.now) { place_selection(hold.now->rect, hold.grips); }
        if (drops && !hold.now && refusal_.empty()) { select_window(window_under(event.at)); }
    }

    bool nudge(const InputEvent& event) {
        const auto pressed = [&](Key key) { return event.presses(key) ? 1 : 0; };
        const ScreenPoint way{pressed(Key::right) - pressed(Key::left), pressed(Key::down) - pressed(Key::up)};
        if (!tree->selected || way == ScreenPoint()) { return false; }
        const Grips grips = event.shift ? Grips{Grip::end, Grip::end} : Grips();
        if (can_place_selection()) { place_selection(drag_window(selection().rect, grips, way, {}).rect, grips); }
        return true;
    }

    void clicked(TexelPoint /*texel*/) override { select_window(std::nullopt); }

    void take(const InputEvent& event) override {
        using Kind = InputEvent::Kind;
        if (event.is_pointer()) { pointer_ = event.at; }
        if (event.kind == Kind::press || event.kind == Kind::key_down) { refusal_.clear(); }
        if (held_) { return follow_hold(event); }
        const bool is_hovering = event.kind == Kind::move || event.kind == Kind::leave;
        if (!operates_->is_on()) {
            if ((event.presses(MouseButton::left) && take_hold(event.at)) || nudge(event)) { return; }
            if (event.presses(Key::escape)) { select_window(std::nullopt); }
        }
        if (is_hovering || !operates_->is_on()) { PicturePreview::take(event); }
        if (!is_hovering && !operates_->is_on()) { return; }
        InputEvent inside = event;
        const TexelPoint at = texel_at(event.at);
        inside.at = {at.x, at.y};
        view_->screen().handle(inside);
    }

    // No control's key works during a drag either.
    bool takes_text() const override { return held_ || (operates_->is_on() && view_->screen().takes_text()); }

    void changed(const Control& control) override {
        if (&control == hides_ && tree->selected) { windows_.flip(*tree->selected); }
        if (&control == hides_ || &control == alone_) { show_windows(); }
        if (&control == language_) { assets_.reset(); }
        // Operating may have moved windows from where the file has them.
        const bool stops_operating = &control == operates_ && !control.is_on();
        if (&control == resolution_ || &control == state_ || &control == language_ || &control == scheme_ ||
            stops_operating) {
            reload();
        }
    }

    std::shared_ptr<LayoutDocument> document_;
    int revision_ = 0; // of the document, as it is shown
    FileTree files_;
    std::vector<Size> sizes_;
    Control *resolution_, *state_, *language_ = nullptr, *scheme_ = nullptr, *snap_, *hides_, *alone_, *outlines_,
                                   *operates_;
    std::shared_ptr<gui::Assets> assets_;
    std::vector<Error> drawing_faults_;
    std::unique_ptr<LayoutView> view_;
    ShownWindows windows_; // by node

    std::optional<LiveCheck> check_;
    bool is_checked_ = false;

    ScreenPoint pointer_;
    std::optional<Hold> held_;
    std::string refusal_; // of the last drag or nudge
};

} // namespace

PreviewResult preview_layout(std::shared_ptr<LayoutDocument> document, const PreviewContext& around) {
    CRL_TRY(FileTree files, game_files_for(document->source().file().name, around.data_folders));
    auto preview = std::make_unique<WindowPreview>(std::move(document), std::move(files));
    CRL_TRY(preview->load());
    return preview;
}

} // namespace craterline::browse
