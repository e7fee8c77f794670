#include "game/hud/command_card.hpp"

namespace craterline {
namespace {

using Asked = sim::Command::Kind;

void add_makes(CommandCard& card, std::size_t slot, const sim::Kind& maker, const sim::Rules& rules,
               const sim::Side& side) {
    for (int index = 0; const int made : maker.makes) {
        const sim::Kind& kind = rules.kinds[made];
        const auto key =
            index < 5 ? std::optional(static_cast<Hotkey>(static_cast<int>(Hotkey::make_1) + index++)) : std::nullopt;
        if (slot == card.size()) { return; }
        card[slot++] = {{.kind = kind.stands() ? Asked::build : Asked::train, .value = made},
                        kind.stands(),
                        key,
                        {},
                        side.ore >= kind.ore && side.gas >= kind.gas};
    }
}

} // namespace

CommandCard card_for(std::span<const sim::Entity* const> selection, const sim::Rules& rules, const sim::State& state) {
    CommandCard card;
    if (selection.empty()) { return card; }
    const sim::Entity& first = *selection.front();
    const sim::Kind& kind = rules.kinds[first.kind];
    const sim::Side& side = state.side[first.owner];
    if (kind.stands()) {
        if (first.ticks_left == 0) { add_makes(card, 0, kind, rules, side); }
        if (!kind.makes.empty()) { card[8] = {{Asked::use}, true, Hotkey::move, "Rally"}; }
        if (first.ticks_left > 0 || !first.queue.empty()) {
            card[11] = {
                {.kind = Asked::cancel, .value = static_cast<int>(first.queue.size()) - 1}, false, {}, "Cancel"};
        }
        return card;
    }
    card[0] = {{Asked::move}, true, Hotkey::move, "Move"};
    card[1] = {{Asked::attack}, true, Hotkey::attack, "Attack"};
    card[2] = {{Asked::stop}, false, Hotkey::stop, "Stop"};
    card[3] = {{Asked::hold}, false, Hotkey::hold, "Hold"};
    card[4] = {{Asked::patrol}, true, Hotkey::patrol, "Patrol"};
    if (std::ranges::all_of(selection, [&](const sim::Entity* unit) { return unit->kind == first.kind; })) {
        add_makes(card, 7, kind, rules, side);
    }
    for (const sim::Entity* unit : selection) {
        const sim::Kind& its = rules.kinds[unit->kind];
        if (its.weapon.scar) { card[5] = {{Asked::bombard}, true, Hotkey::bombard, "Bombard"}; }
        if (its.ability == sim::Ability::none) { continue; }
        const bool cloaks = its.ability == sim::Ability::cloak;
        std::optional<CardButton>& button = card[cloaks ? 7 : 6];
        button = CardButton{{.kind = Asked::ability, .value = static_cast<int>(its.ability)},
                            false,
                            Hotkey::ability,
                            cloaks ? "Cloak" : "Hallucinate",
                            state.tick >= unit->ability_ready || (button && button->available)};
    }
    return card;
}

} // namespace craterline
