#include "observer/panels.hpp"

#include <fmt/core.h>

#include "gui/widgets/combo_box.hpp"
#include "io/clock_text.hpp"

namespace craterline::observer {
namespace {

using gui::needed;

constexpr double bars_width = 848;      // of the canvas, with their margins
constexpr double least_read_zoom = 0.8; // a small picture gives up the canvas's proportions for this
constexpr double greatest_zoom = 6;
constexpr double lead_in_ms = 3'000; // before a fight's first death

} // namespace

Result<std::unique_ptr<Panels>> Panels::open(Renderer& renderer, Use use, Topic topic) {
    const FileTree files = renderer.data().inside("gui");
    CRL_TRY(auto assets, gui::Assets::open(files));
    CRL_TRY(auto layout, gui::read_own_layout(files, "Observer"));
    return std::make_unique<Panels>(renderer, std::move(assets), std::move(layout), use, std::move(topic));
}

Panels::Panels(Renderer& renderer, std::shared_ptr<gui::Assets> assets, std::shared_ptr<const generals::Layout> layout,
               Use use, Topic topic)
    : renderer_(renderer),
      use_(use),
      topic_(std::move(topic)),
      screen_(std::move(assets), gui::own_canvas, renderer.warn()),
      page_(screen_.open(std::move(layout))),
      graph_(renderer) {
    screen_.callbacks.every_message = [this](const gui::Message& message) { hear(message); };
    screen_.callbacks.input["ObserverGraph"] = [this](gui::Widget& graph, const InputEvent& event) {
        const bool drags = event.kind == InputEvent::Kind::move && screen_.grabbed() == &graph;
        if (event.kind == InputEvent::Kind::press || drags) { destination_ = {graph_.tick_at(event.at.x)}; }
        return true;
    };
    needed(page_, "Bars").show(use != Use::notices);
    needed(page_, "ShowReview").show(use == Use::window);
    needed(page_, "Orders").show(topic_.is_orders);
}

void Panels::resize(Size window) {
    screen_.resize(window);
    const double zoom = std::max(gui::fitting_zoom(window), std::min(least_read_zoom, window.width / bars_width));
    gui::place_by_edges(page_, window, std::min(zoom, greatest_zoom));
}

bool Panels::covers(ScreenPoint point) const {
    return std::ranges::any_of(page_.roots(), [&](const auto& root) {
        return !root->has(gui::Status::hidden) && root->has(gui::Status::enabled) && root->holds(point);
    });
}

void Panels::hear(const gui::Message& message) {
    using Kind = gui::Message::Kind;
    if (message.kind == Kind::selected && message.gadget.name() == "ShowReview") { toggle_review(); }
    const bool picks_a_fight = message.kind == Kind::row_selected && message.gadget.name() == "Fights";
    if (picks_a_fight && message.value >= 0 && message.value < std::ssize(fights_)) {
        const Fight& fight = fights_[message.value];
        destination_ = {fight.first_tick - round_to_int(lead_in_ms / tick_ms_), fight.at};
    }
}

void Panels::fill(const std::string& name, Rows rows) {
    if (rows_[name] == rows) { return; }
    auto& list = needed<gui::ListBox>(page_, name);
    const int top = list.top_row();
    const int selected = list.selected_row();
    list.clear();
    for (const gui::ListRow& row : rows) { list.add_row(row); }
    list.select_row(selected);
    list.scroll_to(top);
    rows_[name] = std::move(rows);
}

// Under the one before, and as tall as its list needs.
void Panels::stack(const std::string& panel, const std::string& list, int& top) {
    gui::Widget& root = needed(page_, panel);
    if (root.has(gui::Status::hidden)) { return; }
    root.move_to(root.area().moved({0, top - root.area().top}));
    if (!list.empty()) {
        auto& rows = needed<gui::ListBox>(page_, list);
        const int bottom = rows.area().top + rows.height_needed(screen_.size().height / 3);
        rows.move_to({rows.area().left, rows.area().top, rows.area().right, bottom});
        root.move_to({root.area().left, top, root.area().right, bottom});
    }
    top = root.area().bottom + root.placement().pixels(4);
}

void Panels::show_bars(const Moment& moment) {
    const Setting& setting = moment.frame.setting;
    const std::optional<PlayerId> viewer = moment.seen.viewer;
    const double time =
        moment.timeline ? std::min<double>(moment.seen.time, moment.timeline->last()) : moment.seen.time;
    needed(page_, "Clock").set_text(clock_text(time, setting.tick_ms));
    gui::Widget& eyes = needed(page_, "Eyes");
    eyes.set_text(viewer ? screen_.assets().text_for("Observer:EyesOf") + " " + printable(setting.player(*viewer)->name)
                         : screen_.assets().text_for("Observer:AllEyes"));
    eyes.set_text_color(viewer ? legible(setting.player(*viewer)->color) : opaque(0xA4ACB4));
    fill("Players",
         player_rows(setting, known_stats(moment.frame, viewer, moment.chronicle), viewer, !topic_.is_orders));
}

void Panels::show_unit(const Moment& moment) {
    const SeenUnit* const unit = moment.chosen ? moment.seen.unit_to_follow(*moment.chosen) : nullptr;
    needed(page_, "Unit").show(unit != nullptr);
    portrait_.clear();
    if (unit == nullptr) { return; }
    if (!portraits_) { portraits_.emplace(renderer_.data(), renderer_.waits_for_art(), renderer_.warn()); }
    portrait_ = portraits_->of(*unit->type, unit->color, screen_.assets());
    needed(page_, "Portrait").set_image(generals::enabled_state, 0, portrait_);
    needed(page_, "UnitName").set_text(printable(fmt::format("{} #{}", unit->type->label, unit->id)));
    Rows rows = unit_rows(moment.frame.setting, moment.seen, *unit);
    // Of a blueprint, only its owner is known.
    if (topic_.is_orders) { rows.resize(unit->owner == neutral ? 0 : 1); }
    fill("Facts", std::move(rows));
}

void Panels::show_review(const Moment& moment) {
    const Chronicle& chronicle = *moment.chronicle;
    const Setting& setting = moment.frame.setting;
    auto& stats = needed<gui::ComboBox>(page_, "Stat");
    if (const std::pair now(moment.seen.viewer, chronicle.changes()); std::exchange(reviewed_, now) != now) {
        fights_ = notable_fights(chronicle);
        fill("Fights", fight_rows(setting, fights_));
        for (const Series& series : chronicle.series()) {
            const bool is_moot = topic_.is_orders && std::ranges::count(counted_stats, series.name) != 0;
            if (is_moot || std::ranges::count(stat_names_, series.name) != 0) { continue; }
            stat_names_.push_back(series.name);
            stats.add_choice(stat_title(series.name));
            if (stats.choice() < 0 || series.name == "army") { stats.choose(static_cast<int>(stat_names_.size()) - 1); }
        }
    }
    graph_.show({stats.choice() < 0 ? "" : stat_names_[stats.choice()], moment.timeline->first(),
                 moment.timeline->last(), needed(page_, "Graph").area(), moment.seen.viewer, chronicle.changes()},
                chronicle, setting, moment.seen.time);
}

std::span<const DrawItem> Panels::items_for(const Moment& moment) {
    tick_ms_ = moment.frame.setting.tick_ms;
    const bool has_past = moment.chronicle != nullptr && moment.timeline != nullptr;
    const bool reviews = shows_review_ && has_past;
    if (use_ != Use::notices) { show_bars(moment); }
    show_unit(moment);
    needed(page_, "Review").show(reviews);
    if (reviews) { show_review(moment); }
    fill("Messages", message_rows(moment.frame.setting, topic_.messages, moment.seen.time));
    needed(page_, "Chat").show(!rows_["Messages"].empty());
    if (screen_.needs_drawing()) {
        int top = needed(page_, "Bars").area().top;
        stack("Bars", "Players", top);
        stack("Orders", "", top);
        stack("Chat", "Messages", top);
    }

    const std::span<const DrawItem> items = screen_.items();
    items_.assign(items.begin(), items.end());
    if (reviews && screen_.popup() == nullptr) {
        items_.insert(items_.end(), graph_.items().begin(), graph_.items().end());
    }
    return items_;
}

} // namespace craterline::observer
