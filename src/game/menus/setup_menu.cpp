#include <charconv>

#include <fmt/core.h>

#include "game/menus/menu.hpp"
#include "game/rules_file.hpp"
#include "gui/widgets/combo_box.hpp"

namespace craterline {
namespace {

using Said = gui::Message::Kind;

class SetupMenu final : public Menu {
public:
    SetupMenu(GameContext& context, GameChoice& choice, bool hosting, std::vector<std::string> maps,
              std::function<Result<void>()> start, std::function<void()> back)
        : Menu(context, "Setup", {{"Back", std::move(back)}}),
          choice_(choice),
          maps_(std::move(maps)),
          start_(std::move(start)) {
        needed(page(), "Title")
            .set_text(context.text(std::array{"Skirmish", "Hero", "Sandbox"}[static_cast<std::size_t>(choice.mode)]));
        if (hosting) {
            needed(page(), "Title").set_text(context.text("HostTitle"));
            for (const char* name : {"EnemyFaction", "EnemyFactionLabel", "Level", "LevelLabel"}) {
                for (gui::Widget* window : page().find_all(name)) { window->show(false); }
            }
        }
        for (const std::string& map : maps_) {
            const std::filesystem::path file(map);
            combo("Map").add_choice(file.has_extension() ? file.stem().string()
                                                         : context.map_title(file.filename().string()));
        }
        combo("Map").choose(static_cast<int>(std::ranges::find(maps_, choice.map) - maps_.begin()));
        fill_factions();
        for (const std::string_view level : level_names) {
            combo("Level").add_choice(context.text(std::string(level)));
        }
        combo("Level").choose(static_cast<int>(choice.levels[1]) - static_cast<int>(sim::Level::easy));
        combo("Level").enable(choice.mode == GameMode::skirmish);
        needed(page(), "Seed").set_text(std::to_string(choice.seed));
        context.screen.callbacks.draw["MapPreview"] = [this, &context](const gui::Widget& widget,
                                                                       gui::Painter& painter) {
            painter.image(context.screen.assets().image(preview_), widget.area());
        };
        read_choice();
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        if (message.kind == Said::combo_selected || message.kind == Said::update_text) { read_choice(); }
        if (message.kind == Said::edit_done || (message.kind == Said::selected && message.gadget.name() == "Start")) {
            if (const Result<void> started = start_(); !started) { notify(started.error().message()); }
        }
    }

private:
    static constexpr std::array faction_combos{"Faction", "EnemyFaction"};
    gui::ComboBox& combo(const char* name) const { return needed<gui::ComboBox>(page(), name); }

    void fill_factions() {
        const auto rules = load_rules(context().data);
        for (const sim::Faction& faction : rules ? std::span((*rules)->factions) : std::span<const sim::Faction>()) {
            factions_.push_back(faction.name);
            for (const char* name : faction_combos) { combo(name).add_choice(faction.label); }
        }
        for (int side = 0; side < sim::fewest_sides; ++side) {
            combo(faction_combos[side]).add_choice(context().text("Random"));
            combo(faction_combos[side])
                .choose(static_cast<int>(std::ranges::find(factions_, choice_.factions[side]) - factions_.begin()));
        }
        factions_.emplace_back("random");
    }

    void read_choice() {
        const std::string& seed = needed(page(), "Seed").text();
        choice_.seed = 0;
        std::from_chars(seed.data(), seed.data() + seed.size(), choice_.seed);
        choice_.map = maps_[std::max(combo("Map").choice(), 0)];
        choice_.levels[1] =
            static_cast<sim::Level>(static_cast<int>(sim::Level::easy) + std::max(combo("Level").choice(), 0));
        for (int side = 0; side < sim::fewest_sides; ++side) {
            choice_.factions[side] = factions_[std::max(combo(faction_combos[side]).choice(), 0)];
        }

        const auto match = new_game(choice_, context().data);
        notify(match ? "" : match.error().message());
        preview_ = match ? preview_of(context(), **match, fmt::format("{} {}", choice_.seed, choice_.map)) : "";
        context().screen.changed();
    }

    GameChoice& choice_;
    std::vector<std::string> maps_, factions_;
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
