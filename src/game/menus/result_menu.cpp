#include "game/menus/result_menu.hpp"

#include <fmt/core.h>

#include "io/clock_text.hpp"
#include "observer/graph.hpp"
#include "observer/panel_rows.hpp"
#include "view/look.hpp"

namespace craterline {
namespace {

// Each button, and the stat that it shows.
constexpr std::array graph_buttons{std::pair{"Army", "army"}, std::pair{"Workers", "workers"},
                                   std::pair{"Gathered", "gathered"}, std::pair{"Supply", "supply"},
                                   std::pair{"Losses", "losses"}};

class ResultMenu final : public Menu {
public:
    ResultMenu(GameContext& context, const RunningGame& game, AfterGame after)
        : Menu(context, "Result", {{"Rematch", std::move(after.rematch)}, {"Menu", std::move(after.leave)}}),
          game_(game),
          state_(game.match().state()),
          watch_(std::move(after.watch)),
          graph_(*context.renderer) {
        std::string summary = fmt::format("{}, {}", context.map_title(state_.map_name),
                                          clock_text(state_.tick, 1000.0 / sim::ticks_a_second));
        if (state_.siege.is_on) {
            summary += fmt::format("      {} {}      {} {}", context.text("Wave"), state_.siege.wave,
                                   context.text("Score"), state_.siege.score);
        }
        needed(page(), "Title").set_text(context.text(verdict()));
        needed(page(), "Summary").set_text(summary);
        fill_table();
        choose_graph(graph_buttons.front().first);
        if (const Link* link = game.link(); link != nullptr && link->fault()) {
            context.warn(*link->fault());
            needed(page(), "Title").set_text(context.text("BrokenOff"));
            show_fault(fmt::format("{} {}.\n\n{} {}", context.text("Because"), link->fault()->cause,
                                   context.text("RecordingKept"), game.recording().stem().string()));
        }
        context.mixer.play(has_won(game.player()) ? Sound::victory : Sound::defeat);
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        if (message.kind != gui::Message::Kind::selected) { return; }
        choose_graph(message.gadget.name());
        if (message.gadget.name() != "Watch") { return; }
        if (const Result<void> opened = watch_(); !opened) { show_fault(opened.error().message()); }
    }

    void draw_over(const RenderTarget& target) override {
        graph_.show({stat_, game_.first_tick(), state_.tick, needed(page(), "Graph").area()}, game_.chronicle(),
                    game_.match().frame().setting, std::nullopt);
        context().renderer->draw({.items = {graph_.items().begin(), graph_.items().end()}}, target);
    }

private:
    bool has_won(PlayerId player) const { return state_.winner >= 0 && state_.are_allies(player, state_.winner); }

    const char* verdict() const {
        if (state_.siege.is_on) { return "Overrun"; }
        if (state_.winner == sim::drawn) { return "Draw"; }
        return has_won(game_.player()) ? "Victory" : "Defeat";
    }

    std::string outcome_of(PlayerId player) const {
        const sim::Side& side = state_.side[player];
        if (side.resigned) { return context().text("HasResigned"); }
        if (has_won(player)) { return context().text("HasWon"); }
        return context().text(side.is_out ? "IsBeaten" : "PlaysOn");
    }

    void fill_table() const {
        auto& table = needed<gui::ListBox>(page(), "Players");
        gui::ListRow heading;
        for (const char* name : {"Player", "Team", "Outcome", "Gathered", "Made", "Lost"}) {
            heading.push_back({context().text(name), opaque(0xA4ACB4)});
        }
        table.add_row(std::move(heading));
        for (const Player& player : game_.match().frame().setting.players) {
            const sim::Side& side = state_.side[player.id];
            table.add_row({{"■ " + printable(player.name), legible(player.color)},
                           {side.team == 0 ? "–" : std::to_string(side.team)},
                           {outcome_of(player.id)},
                           {std::to_string(side.gathered)},
                           {std::to_string(side.made)},
                           {std::to_string(side.lost)}});
        }
    }

    void choose_graph(std::string_view button) {
        for (const auto& [name, stat] : graph_buttons) {
            if (name == button) { stat_ = stat; }
        }
        for (const auto& [name, stat] : graph_buttons) { needed(page(), name).select(stat == stat_); }
    }

    void show_fault(const std::string& fault) const {
        needed(page(), "Players").show(false);
        needed(page(), "Fault").set_text(fault);
    }

    const RunningGame& game_;
    const sim::State& state_;
    std::function<Result<void>()> watch_;
    observer::Graph graph_;
    std::string stat_;
};

} // namespace

std::unique_ptr<Menu> result_menu(GameContext& context, const RunningGame& game, AfterGame after) {
    return std::make_unique<ResultMenu>(context, game, std::move(after));
}

} // namespace craterline
