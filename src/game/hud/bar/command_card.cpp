#include "game/hud/bar/command_card.hpp"

namespace craterline {
namespace {

using Asked = sim::Command::Kind;
using OwnUnits = std::span<const sim::Entity* const>;

constexpr std::size_t first_special_slot = 5, first_building_slot = 6, rally_slot = 8, cancel_slot = 11;

// In the first free slot from there on, if there is one.
void put_on(CommandCard& card, std::size_t from, CardButton button) {
    const auto slot = std::find_if(card.begin() + from, card.end(), [](const auto& taken) { return !taken; });
    if (slot != card.end()) { *slot = std::move(button); }
}

void add_makes(CommandCard& card, std::size_t from, const sim::Entity& maker, const sim::Rules& rules,
               const sim::State& state) {
    for (auto key = static_cast<int>(Hotkey::make_1); const int made : rules.kinds[maker.kind].makes) {
        const sim::Kind& kind = rules.kinds[made];
        const bool is_building = kind.stands() && kind.role != sim::Role::upgrade;
        put_on(
            card, from,
            {.command = {.kind = is_building ? Asked::build : Asked::train, .value = made},
             .needs_place = is_building,
             .key = key <= static_cast<int>(Hotkey::make_6) ? std::optional(static_cast<Hotkey>(key++)) : std::nullopt,
             .lack = sim::fault_in_making(rules, state, maker.owner, made),
             .needs = kind.needs});
    }
}

void add_ability(CommandCard& card, sim::Ability ability, OwnUnits selection, const sim::Rules& rules,
                 const sim::State& state) {
    constexpr std::array<const char*, sim::ability_names.size()> names{"", "Cloak", "Hallucinate", "DigIn"};
    std::vector<const sim::Entity*> able;
    std::ranges::copy_if(selection, std::back_inserter(able),
                         [&](const sim::Entity* unit) { return rules.kinds[unit->kind].ability == ability; });
    if (able.empty()) { return; }
    // Where only some have dug in, the rest join them.
    const auto is_dug_in = [&](const sim::Entity* unit) { return rules.kinds[unit->kind].is_dug_in(); };
    const bool packs_up = std::ranges::all_of(able, is_dug_in);
    if (!packs_up) { std::erase_if(able, is_dug_in); }
    CardButton button{
        .command = {.kind = Asked::ability, .value = static_cast<int>(ability)},
        .key = Hotkey::ability,
        .name = packs_up && ability == sim::Ability::siege ? "PackUp" : names[static_cast<std::size_t>(ability)],
        .needs = rules.kinds[able.front()->kind].ability_needs};
    if (!sim::has_finished(state, able.front()->owner, button.needs)) {
        button.lack = sim::Refusal::needs_building;
    } else if (std::ranges::all_of(able, [&](const sim::Entity* unit) { return state.tick < unit->ability_ready; })) {
        button.lack = sim::Refusal::not_ready;
    }
    put_on(card, first_special_slot + 1, std::move(button));
}

CommandCard card_of_buildings(OwnUnits selection, const sim::Rules& rules, const sim::State& state) {
    CommandCard card;
    const sim::Entity& first = *selection.front();
    const sim::Kind& kind = rules.kinds[first.kind];
    if (std::ranges::any_of(kind.makes, [&](int made) { return rules.kinds[made].role != sim::Role::upgrade; })) {
        card[rally_slot] = {{Asked::use}, true, Hotkey::move, "Rally"};
    }
    const sim::Entity& busiest = *std::ranges::max(selection, {}, [](const sim::Entity* building) {
        return std::pair(building->queue.size(), building->ticks_left);
    });
    if (busiest.ticks_left > 0 || !busiest.queue.empty()) {
        card[cancel_slot] = {
            {.kind = Asked::cancel, .units = {busiest.id}, .value = static_cast<int>(busiest.queue.size()) - 1},
            false,
            {},
            "Cancel"};
    }
    const auto is_ready = [&](const sim::Entity* building) {
        return building->kind == first.kind && building->ticks_left == 0;
    };
    if (std::ranges::any_of(selection, is_ready)) { add_makes(card, 0, first, rules, state); }
    return card;
}

} // namespace

CommandCard card_for(OwnUnits selection, const sim::Rules& rules, const sim::State& state) {
    CommandCard card;
    if (selection.empty()) { return card; }
    const sim::Entity& first = *selection.front();
    if (rules.kinds[first.kind].stands()) { return card_of_buildings(selection, rules, state); }
    card[0] = {{Asked::move}, true, Hotkey::move, "Move"};
    card[1] = {{Asked::attack}, true, Hotkey::attack, "Attack"};
    card[2] = {{Asked::stop}, false, Hotkey::stop, "Stop"};
    card[3] = {{Asked::hold}, false, Hotkey::hold, "Hold"};
    card[4] = {{Asked::patrol}, true, Hotkey::patrol, "Patrol"};
    if (std::ranges::any_of(selection,
                            [&](const sim::Entity* unit) { return rules.kinds[unit->kind].weapon.scar.has_value(); })) {
        card[first_special_slot] = {{Asked::bombard}, true, Hotkey::bombard, "Bombard"};
    }
    for (std::size_t ability = 1; ability < sim::ability_names.size(); ++ability) {
        add_ability(card, static_cast<sim::Ability>(ability), selection, rules, state);
    }
    if (std::ranges::all_of(selection, [&](const sim::Entity* unit) { return unit->kind == first.kind; })) {
        add_makes(card, first_building_slot, first, rules, state);
    }
    return card;
}

} // namespace craterline
