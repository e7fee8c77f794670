#include "game/hud/command_bar.hpp"

#include <fmt/core.h>

#include "gui/widgets/combo_box.hpp"
#include "gui/widgets/displays.hpp"
#include "io/clock_text.hpp"

namespace craterline {
namespace {

constexpr std::size_t unit_buttons = 12;

void set_picture(gui::Widget& widget, const std::string& image) { widget.set_image(generals::enabled_state, 0, image); }

} // namespace

CommandBar::CommandBar(GameContext& context, const sim::Match& match)
    : context_(context), match_(match), page_(context.open_page("ControlBar")) {
    window("SandboxPanel").show(match.state().sandbox);
    auto& units = needed<gui::ComboBox>(page_, "SandboxUnit");
    auto& owners = needed<gui::ComboBox>(page_, "SandboxOwner");
    auto& bombs = needed<gui::ComboBox>(page_, "SandboxBomb");
    for (const sim::Kind& kind : match.rules().kinds) { units.add_choice(kind.traits.label); }
    for (const char* owner : {"Mine", "Enemys"}) { owners.add_choice(context.text(owner)); }
    for (const sim::Bomb& bomb : match.rules().bombs) { bombs.add_choice(bomb.label); }
    units.choose(match.rules().kind_named("tank").value_or(0));
    owners.choose(0);
    bombs.choose(std::min(1, static_cast<int>(match.rules().bombs.size()) - 1));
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
            .value = choice(is_bomb ? "SandboxBomb" : "SandboxUnit")};
}

std::string CommandBar::describe(const sim::Kind& kind) const {
    std::string price = fmt::format("{} {}", kind.ore, context_.text("Crystals"));
    if (kind.gas > 0) { price += fmt::format(", {} {}", kind.gas, context_.text("GasUnit")); }
    if (kind.supply > 0) { price += fmt::format(", {} {}", kind.supply, context_.text("SupplyUnit")); }
    return fmt::format("{}, {} s\n{}", price, kind.ticks / sim::ticks_a_second, kind.hint);
}

// Of another's unit it shows only what the snapshot has.
std::string CommandBar::stats_of(const SeenUnit& unit, const sim::Entity* own) const {
    const sim::Kind& kind = match_.rules().kinds[unit.type->index];
    const auto amount = [&](const char* name, float share, int whole) {
        return fmt::format("{} {} / {}", context_.text(name), round_to_int(share * static_cast<float>(whole)), whole);
    };
    if (kind.role == sim::Role::ore || kind.role == sim::Role::vent) {
        const sim::Entity* found = match_.state().entity(unit.id);
        return found == nullptr ? "" : fmt::format("{} {}", found->amount, context_.text("Left"));
    }
    std::string stats = amount(
        "Health", own ? static_cast<float>(own->health) / static_cast<float>(kind.health) : unit.health, kind.health);
    if (unit.shields) { stats += "\n" + amount("Shields", *unit.shields, kind.shields); }
    if (kind.weapon.damage > 0) {
        stats += fmt::format("\n{} {}    {} {}", context_.text("Damage"), kind.weapon.damage, context_.text("Armour"),
                             kind.armour);
    }
    if (own != nullptr && kind.role == sim::Role::refinery) {
        stats += fmt::format("\n{} {}", own->amount, context_.text("Left"));
    }
    return stats;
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

void CommandBar::show_one(const SeenUnit& unit, const sim::Entity* own) {
    set_picture(window("Portrait"), context_.portrait(*unit.type, unit.color));
    window("UnitName").set_text(unit.type->label + (unit.hallucination ? " " + context_.text("Copy") : ""));
    window("UnitStats").set_text(stats_of(unit, own));
    const std::span<const int> queue = own ? std::span(own->queue) : std::span<const int>();
    auto& progress = needed<gui::ProgressBar>(page_, "Progress");
    progress.show(!queue.empty() || unit.progress < 1);
    progress.set_percent(queue.empty() ? round_to_int(unit.progress * 100)
                                       : 100 * own->work / match_.rules().kinds[queue.front()].ticks);
    for (std::size_t i = 0; i < sim::longest_queue; ++i) {
        gui::Widget& button = window("Queue", i);
        button.show(i < queue.size());
        if (i >= queue.size()) { continue; }
        set_picture(button, context_.portrait(match_.rules().kinds[queue[i]].traits, unit.color));
        button.set_tooltip(context_.text("CancelQueued"));
    }
}

void CommandBar::show_many(const Snapshot& seen, std::span<const UnitId> units) {
    for (std::size_t i = 0; i < unit_buttons; ++i) {
        const SeenUnit* unit = i < units.size() ? seen.unit(units[i]) : nullptr;
        gui::Widget& button = window("Unit", i);
        button.show(unit != nullptr);
        if (!unit) { continue; }
        set_picture(button, context_.portrait(*unit->type, unit->color));
        button.set_tooltip(unit->type->label);
    }
    window("More").set_text(units.size() > unit_buttons ? fmt::format("+{}", units.size() - unit_buttons) : "");
}

void CommandBar::show_card(const CommandCard& card, Pixel color) {
    for (std::size_t slot = 0; slot < card.size(); ++slot) {
        gui::Widget& button = window("Command", slot);
        button.show(card[slot].has_value());
        if (!card[slot]) { continue; }
        const CardButton& offer = *card[slot];
        const sim::Kind* kind = offer.makes() ? &match_.rules().kinds[offer.command.value] : nullptr;
        const std::string key = offer.key ? context_.key_name(*offer.key) : "";
        set_picture(button, kind ? context_.portrait(kind->traits, color)
                                 : "Icon" + (offer.name == "Bombard" ? "Attack" : offer.name));
        window("Key", slot).set_text(key);
        button.set_tooltip(fmt::format("{}{}\n{}", kind ? kind->traits.label : context_.text(offer.name),
                                       key.empty() ? "" : " (" + key + ")",
                                       kind ? describe(*kind) : context_.text(offer.name + "Hint")));
        // It stays enabled, so that a click can say what is lacking.
        button.set_dimmed(!offer.available);
    }
}

void CommandBar::show(const Snapshot& seen, const Selection& selection, const CommandCard& card,
                      const std::string& message) {
    const sim::Side& side = match_.state().side[*seen.viewer];
    window("Ore").set_text(std::to_string(side.ore));
    window("Gas").set_text(std::to_string(side.gas));
    window("Supply").set_text(fmt::format("{}/{}", side.supply_used, side.supply));
    window("Supply").set_text_color(opaque(side.supply_used >= side.supply ? 0xFF6850 : 0xE8E4D8));
    window("Clock").set_text(clock_text(match_.state().tick, match_.frame().setting.tick_ms));
    window("Message").set_text(message);
    window("Score").set_text(match_.state().siege.is_on ? siege_text() : "");

    const std::span<const UnitId> units = selection.ids();
    const std::vector<const sim::Entity*> own = selection.own_units();
    const SeenUnit* single = units.size() == 1 ? seen.unit(units.front()) : nullptr;
    window("Single").show(single != nullptr);
    window("Many").show(units.size() > 1);
    if (single) { show_one(*single, own.empty() ? nullptr : own.front()); }
    if (units.size() > 1) { show_many(seen, units); }
    show_card(card, match_.frame().setting.player(*seen.viewer)->color);
}

} // namespace craterline
