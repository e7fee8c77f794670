#pragma once

#include "game/save/settings.hpp"
#include "game/sim/command.hpp"
#include "game/sim/making.hpp"

namespace craterline {

// Something that the selection can be told to do.
struct CardButton {
    sim::Command command;
    bool needs_place = false;
    std::optional<Hotkey> key;
    std::string name = {};                 // of its icon and its label, unless it makes something
    std::optional<sim::Refusal> lack = {}; // why it cannot be done now
    std::optional<int> needs = {};         // a kind of building

    bool makes() const { return name.empty(); }
};

// Four across and three down.
using CommandCard = std::array<std::optional<CardButton>, 12>;

CommandCard card_for(std::span<const sim::Entity* const> selection, const sim::Rules& rules, const sim::State& state);

} // namespace craterline
