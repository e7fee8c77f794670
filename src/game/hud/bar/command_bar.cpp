#include "game/hud/bar/command_bar.hpp"

#include <fmt/core.h>

#include "gui/widgets/combo_box.hpp"
#include "io/clock_text.hpp"

namespace craterline {

CommandBar::CommandBar(GameContext& context, const sim::Match& match, PlayerId player)
    : context_(context), match_(match), player_(player), page_(context.open_page("ControlBar")) {
    window("SandboxPanel").show(match.state().sandbox);
    auto& units = needed<gui::ComboBox>(page_, "SandboxUnit");
    auto& owners = needed<gui::ComboBox>(page_, "SandboxOwner");
    auto& bombs = needed<gui::ComboBox>(page_, "SandboxBomb");
    for (int index = 0; index < std::ssize(match.rules().kinds); ++index) {
        const sim::Kind& kind = match.rules().kinds[index];
        if (kind.role == sim::Role::upgrade) { continue; }
        sandbox_kinds_.push_back(index);
        units.add_choice(kind.traits.label);
        if (units.choice() < 0 || kind.traits.name == "tank") { units.choose(units.list().row_count() - 1); }
    }
    for (const char* owner : {"Mine", "Enemys"}) { owners.add_choice(context.text(owner)); }
    for (const sim::Bomb& bomb : match.rules().bombs) { bombs.add_choice(bomb.label); }
    owners.choose(0);
    bombs.choose(std::min(1, static_cast<int>(match.rules().bombs.size()) - 1));
    if (!context.renderer->waits_for_art()) { order_portraits(); }
}

// Of all that the player can make, so that they are done in the background before a button needs them.
void CommandBar::order_portraits() const {
    const sim::Rules& rules = match_.rules();
    std::vector<int> kinds{rules.factions[match_.state().side[player_].faction].base};
    for (std::size_t next = 0; next < kinds.size(); ++next) {
        const sim::Kind& kind = rules.kinds[kinds[next]];
        descriptions_.picture_of(kind, player_);
        for (const int made : kind.makes) {
            if (std::ranges::count(kinds, made) == 0) { kinds.push_back(made); }
        }
    }
}

gui::Widget& CommandBar::window(const std::string& name, std::optional<std::size_t> number) const {
    return needed(page_, number ? name + std::to_string(*number) : name);
}

ScreenRect CommandBar::minimap_area() const {
    const ScreenRect room = window("Minimap").area();
    const Size size = fitted_into(room.size(), match_.frame().creep.size());
    return ScreenRect::at(
        room.corner() + ScreenPoint{(room.width() - size.width) / 2, (room.height() - size.height) / 2}, size);
}

sim::Command CommandBar::sandbox_command(bool is_bomb) const {
    const auto choice = [&](const char* name) { return needed<gui::ComboBox>(page_, name).choice(); };
    return {.kind = is_bomb ? sim::Command::Kind::bomb : sim::Command::Kind::place,
            .target = choice("SandboxOwner"),
            .value = is_bomb ? choice("SandboxBomb") : sandbox_kinds_[std::max(choice("SandboxUnit"), 0)]};
}

std::string CommandBar::siege_text() const {
    const sim::State& state = match_.state();
    const auto until = [&](Tick tick) {
        return clock_text(std::max(tick - state.tick, 0), match_.frame().setting.tick_ms);
    };
    const bool hero_is_due = state.siege.hero == 0;
    return fmt::format("{} {}    {} {}    {} {}", context_.text("Score"), state.siege.score, context_.text("Wave"),
                       state.siege.wave, context_.text(hero_is_due ? "HeroReturns" : "NextWave"),
                       until(hero_is_due ? state.siege.hero_returns : state.siege.next_wave));
}

// Of their commonest kind.
std::string CommandBar::picture_of(std::span<const UnitId> units) const {
    std::vector<int> counts(match_.rules().kinds.size());
    for (const UnitId id : units) { ++counts[match_.state().entity(id)->kind]; }
    return descriptions_.picture_of(match_.rules().kinds[std::ranges::max_element(counts) - counts.begin()], player_);
}

void CommandBar::show_groups(const Selection& selection) {
    for (std::size_t number = 0; number < selection.groups().size(); ++number) {
        const std::vector<UnitId>& group = selection.groups()[number];
        gui::Widget& tab = window("Group", number);
        tab.show(!group.empty());
        if (group.empty()) { continue; }
        const std::string digit = std::to_string((number + 1) % 10);
        cameos_.show(tab, {.picture = picture_of(group),
                           .key = digit,
                           .count = std::to_string(group.size()),
                           .is_current = std::ranges::is_permutation(group, selection.ids())});
        tooltip_.offer(tab, [&] {
            return Tip{.title = context_.text("Group") + " " + digit, .hint = context_.text("GroupHint")};
        });
    }
}

void CommandBar::show_shortcut(const std::string& name, Hotkey key, std::span<const UnitId> units) {
    gui::Widget& button = window(name);
    button.show(!units.empty());
    if (units.empty()) { return; }
    cameos_.show(button, {picture_of(units), context_.key_name(key), std::to_string(units.size())});
    tooltip_.offer(button, [&] {
        return Tip{.title = descriptions_.with_key(context_.text(name), key), .hint = context_.text(name + "Hint")};
    });
}

void CommandBar::show_card(const CommandCard& card) {
    for (std::size_t slot = 0; slot < card.size(); ++slot) {
        gui::Widget& button = window("Command", slot);
        button.show(card[slot].has_value());
        if (!card[slot]) { continue; }
        const CardButton& offer = *card[slot];
        cameos_.show(button,
                     {offer.makes() ? descriptions_.picture_of(match_.rules().kinds[offer.command.value], player_)
                                    : "Icon" + offer.name,
                      offer.key ? context_.key_name(*offer.key) : ""});
        tooltip_.offer(button, [&] { return descriptions_.tip_for(offer); });
        // It stays enabled, so that a click can say what is lacking.
        button.set_dimmed(offer.lack.has_value());
    }
}

void CommandBar::show_panels(bool informing, bool ordering) const {
    for (const auto& root : page_.roots()) {
        constexpr std::array for_orders{"SelectionPanel", "CommandPanel", "SandboxPanel",
                                        "Groups",         "Shortcuts",    "Tooltip"};
        const std::string_view name = root->name();
        const bool is_wanted = name != "SandboxPanel" || match_.state().sandbox;
        root->show(is_wanted && (std::ranges::count(for_orders, name) != 0 ? ordering : informing));
    }
}

void CommandBar::show(const Snapshot& seen, const Selection& selection, const CommandCard& card,
                      const std::string& message) {
    const sim::Side& side = match_.state().side[player_];
    window("Ore").set_text(std::to_string(side.ore));
    window("Gas").set_text(std::to_string(side.gas));
    window("Supply").set_text(fmt::format("{}/{}", side.supply_used, side.supply));
    window("Supply").set_text_color(opaque(side.supply_used >= side.supply ? 0xFF6850 : 0xE8E4D8));
    window("Clock").set_text(clock_text(match_.state().tick, match_.frame().setting.tick_ms));
    window("Message").set_text(message);
    window("Score").set_text(match_.state().siege.is_on ? siege_text() : "");

    panel_.show(seen, selection);
    show_groups(selection);
    show_shortcut("IdleWorker", Hotkey::idle_worker, selection.all_of(sim::Role::worker, true));
    show_shortcut("Army", Hotkey::army, selection.all_of(sim::Role::fighter));
    show_card(card);
    tooltip_.settle();
}

} // namespace craterline
