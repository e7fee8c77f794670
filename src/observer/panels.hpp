#pragma once

#include "gui/own_layouts.hpp"
#include "observer/graph.hpp"
#include "observer/panel_rows.hpp"
#include "observer/portraits.hpp"

namespace craterline::observer {

// What the panels say of a game, besides its frames.
struct Topic {
    bool is_orders = false;
    std::vector<ChatMessage> messages;

    static Topic of(const Input& input) { return {input.kind == InputKind::orders, input.messages}; }
};

struct Moment {
    const Frame& frame;
    const Snapshot& seen;
    const Chronicle* chronicle = nullptr; // of the same viewer; none for a game that keeps no past
    const Timeline* timeline = nullptr;
    std::optional<UnitId> chosen = {};
};

// Where a click asks to go.
struct Destination {
    Tick tick = 0;
    std::optional<MapPosition> at;
};

// Observer.wnd: the players' bars, chat, the chosen unit, and the review of graphs and fights.
class Panels {
public:
    enum class Use : std::uint8_t { notices, picture, window }; // each shows more than the one before

    static Result<std::unique_ptr<Panels>> open(Renderer& renderer, Use use, Topic topic);
    Panels(Renderer& renderer, std::shared_ptr<gui::Assets> assets, std::shared_ptr<const generals::Layout> layout,
           Use use, Topic topic);

    void resize(Size window);
    // For pointer events. Whether a panel has taken it.
    bool handle(const InputEvent& event) { return screen_.handle(event); }
    bool covers(ScreenPoint point) const;
    std::optional<Destination> take_destination() { return std::exchange(destination_, std::nullopt); }
    void toggle_review() { shows_review_ = !shows_review_; }
    bool shows_review() const { return shows_review_; }
    bool is_provisional() const { return Portraits::is_a_draft(portrait_); }

    // What to draw over the game, which is valid until the next call.
    std::span<const DrawItem> items_for(const Moment& moment);

    const gui::Page& page() const { return page_; }

private:
    void fill(const std::string& name, Rows rows);
    void stack(const std::string& panel, const std::string& list, int& top);
    void hear(const gui::Message& message);
    void show_bars(const Moment& moment);
    void show_unit(const Moment& moment);
    void show_review(const Moment& moment);

    Renderer& renderer_;
    Use use_;
    Topic topic_;
    gui::Screen screen_;
    gui::Page& page_;
    Graph graph_;
    std::optional<Portraits> portraits_;
    std::string portrait_;
    std::map<std::string, Rows> rows_; // that each list has
    std::vector<std::string> stat_names_;
    std::vector<Fight> fights_;
    std::optional<std::pair<std::optional<PlayerId>, std::size_t>> reviewed_; // the viewer, and the chronicle's changes
    double tick_ms_ = 42;
    bool shows_review_ = false;
    std::optional<Destination> destination_;
    std::vector<DrawItem> items_;
};

} // namespace craterline::observer
