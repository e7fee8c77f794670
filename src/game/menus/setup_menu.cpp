#include <charconv>

#include <fmt/core.h>

#include "game/menus/menu.hpp"
#include "game/rules_file.hpp"
#include "gui/widgets/combo_box.hpp"
#include "view/look.hpp"

namespace craterline {
namespace {

using Said = gui::Message::Kind;

class SetupMenu final : public Menu {
public:
    SetupMenu(GameContext& context, GameChoice& choice, bool hosting, std::vector<std::string> maps,
              std::function<Result<void>()> start, std::function<void()> back)
        : Menu(context, "Setup", {{"Back", std::move(back)}}),
          choice_(choice),
          hosting_(hosting),
          maps_(std::move(maps)),
          start_(std::move(start)) {
        needed(page(), "Title")
            .set_text(context.text(std::array{"Skirmish", "Hero", "Sandbox"}[static_cast<std::size_t>(choice.mode)]));
        if (hosting) { needed(page(), "Title").set_text(context.text("HostTitle")); }
        offer_game_speeds(context, page());
        for (const char* name : {"GameSpeed", "GameSpeedLabel"}) { needed(page(), name).show(!hosting); }
        needed(page(), "TeamLabel").show(is_open_to_more());
        for (const std::string& map : maps_) {
            const std::filesystem::path file(map);
            combo("Map").add_choice(file.has_extension() ? file.stem().string()
                                                         : context.map_title(file.filename().string()));
        }
        combo("Map").choose(static_cast<int>(std::ranges::find(maps_, choice.map) - maps_.begin()));
        const auto rules = load_rules(context.data);
        if (rules) { factions_ = (*rules)->factions; }
        factions_.push_back({"random", context.text("Random")});
        for (int seat = 0; seat < sim::most_sides; ++seat) { fill_seat(seat); }
        needed(page(), "Seed").set_text(std::to_string(choice.seed));
        context.screen.callbacks.draw["MapPreview"] = [this, &context](const gui::Widget& widget,
                                                                       gui::Painter& painter) {
            painter.image(context.screen.assets().image(preview_), widget.area());
        };
        read_choice();
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        hear_game_speed(message, context().settings);
        if (message.kind == Said::combo_selected || message.kind == Said::update_text) { read_choice(); }
        if (message.kind == Said::edit_done || (message.kind == Said::selected && message.gadget.name() == "Start")) {
            if (const Result<void> started = start_(); !started) { notify(started.error().message()); }
        }
    }

private:
    gui::ComboBox& combo(const char* name) const { return needed<gui::ComboBox>(page(), name); }
    gui::ComboBox& combo(const char* name, int seat) const {
        return needed<gui::ComboBox>(page(), name + std::to_string(seat));
    }
    bool is_open_to_more() const { return choice_.mode == GameMode::skirmish && !hosting_; }

    // A seat that may be left empty has that as its last level.
    void fill_seat(int seat) {
        for (const sim::Faction& faction : factions_) { combo("Faction", seat).add_choice(faction.label); }
        const auto faction =
            std::ranges::find(factions_.begin(), factions_.end() - 1, choice_.factions[seat], &sim::Faction::name);
        combo("Faction", seat).choose(static_cast<int>(faction - factions_.begin()));
        combo("Team", seat).add_choice(context().text("Alone"));
        for (const int team : {1, 2}) {
            combo("Team", seat).add_choice(fmt::format("{} {}", context().text("Team"), team));
        }
        combo("Team", seat).choose(is_open_to_more() ? choice_.teams[seat] : 0);
        if (seat == 0) { return; }

        gui::ComboBox& levels = combo("Level", seat);
        for (const std::string_view level : level_names) { levels.add_choice(context().text(std::string(level))); }
        if (seat >= sim::fewest_sides) { levels.add_choice(context().text("Nobody"), opaque(0xA4ACB4)); }
        const bool is_taken = seat < (is_open_to_more() ? choice_.players : sim::fewest_sides);
        levels.choose(is_taken ? static_cast<int>(choice_.levels[seat]) - static_cast<int>(sim::Level::easy)
                               : static_cast<int>(level_names.size()));
        levels.enable(choice_.mode == GameMode::skirmish);
    }

    // Seats fill up in order, so only the first empty one is offered.
    void read_seats() {
        choice_.players = 0;
        for (int seat = 0; seat < sim::most_sides; ++seat) {
            const int level = seat == 0 ? 0 : std::max(combo("Level", seat).choice(), 0);
            const bool is_offered = seat == choice_.players && (seat < sim::fewest_sides || is_open_to_more());
            const bool is_taken = is_offered && level < std::ssize(level_names);
            const bool is_ours_to_fill = seat == 0 || !hosting_;
            needed(page(), "Seat" + std::to_string(seat)).show(is_taken && is_ours_to_fill);
            combo("Faction", seat).show(is_taken && is_ours_to_fill);
            combo("Team", seat).show(is_taken && is_open_to_more());
            if (seat != 0) { combo("Level", seat).show(is_offered && is_ours_to_fill); }
            if (!is_taken) { continue; }
            ++choice_.players;
            choice_.factions[seat] = factions_[std::max(combo("Faction", seat).choice(), 0)].name;
            choice_.teams[seat] = std::max(combo("Team", seat).choice(), 0);
            if (seat != 0) {
                choice_.levels[seat] = static_cast<sim::Level>(static_cast<int>(sim::Level::easy) + level);
            }
        }
    }

    // By their colours. The rest of a name would give a random faction away.
    void name_seats(const sim::Match& match) const {
        for (const Player& player : match.frame().setting.players) {
            gui::Widget& label = needed(page(), "Seat" + std::to_string(player.id));
            label.set_text(player.name.substr(0, player.name.find(' ')));
            label.set_text_color(legible(player.color));
        }
    }

    void read_choice() {
        const std::string& seed = needed(page(), "Seed").text();
        choice_.seed = 0;
        std::from_chars(seed.data(), seed.data() + seed.size(), choice_.seed);
        choice_.map = maps_[std::max(combo("Map").choice(), 0)];
        read_seats();

        const auto match = new_game(choice_, context().data);
        notify(match ? "" : match.error().message());
        preview_ =
            match ? preview_of(context(), **match, fmt::format("{} {} {}", choice_.players, choice_.seed, choice_.map))
                  : "";
        if (match) { name_seats(**match); }
        context().screen.changed();
    }

    GameChoice& choice_;
    bool hosting_;
    std::vector<std::string> maps_;
    std::vector<sim::Faction> factions_; // the last is by chance
    std::function<Result<void>()> start_;
    std::string preview_;
};

} // namespace

std::string preview_of(GameContext& context, const sim::Match& match, const std::string& name) {
    Snapshot seen = seen_by(match.frame(), {}, 0);
    std::erase_if(seen.units, [](const SeenUnit& unit) { return unit.owner != neutral; });
    std::ranges::fill(seen.creep.values(), 0);
    for (const MapPoint start : match.state().starts) {
        seen.shapes.push_back({.kind = ShapeKind::circle, .at = position_of(start), .radius = 90});
    }
    return context.picture_of_map(seen, name);
}

std::unique_ptr<Menu> setup_menu(GameContext& context, GameChoice& choice, bool hosting, std::vector<std::string> maps,
                                 std::function<Result<void>()> start, std::function<void()> back) {
    return std::make_unique<SetupMenu>(context, choice, hosting, std::move(maps), std::move(start), std::move(back));
}

} // namespace craterline
