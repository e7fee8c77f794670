#pragma once

#include "game/game_context.hpp"
#include "game/hud/bar/command_card.hpp"
#include "game/hud/bar/tooltip.hpp"
#include "game/sim/match.hpp"

namespace craterline {

// Pictures and words for the things of a game, as one player knows them.
class Descriptions {
public:
    Descriptions(GameContext& context, const sim::Match& match, PlayerId player)
        : context_(context), match_(match), player_(player) {}

    std::string text(const std::string& name) const { return context_.text(name); }
    std::string picture_of(const sim::Kind& kind, PlayerId owner) const;
    // A few lines on a unit. Of another's it tells only what the snapshot has.
    std::string stats_of(const SeenUnit& unit) const;
    Tip tip_for(const SeenUnit& unit) const;
    Tip tip_for(const CardButton& button) const;
    // Why it cannot be pressed now, or nothing.
    std::string lack_of(const CardButton& button) const;
    // "Stop (S)"
    std::string with_key(const std::string& title, std::optional<Hotkey> key) const;

private:
    std::string price_of(const sim::Kind& kind) const;
    std::string range_of(const sim::Entity& known) const;
    std::string arms_of(int index, PlayerId owner) const;
    std::string facts_of(int index) const;

    GameContext& context_;
    const sim::Match& match_;
    PlayerId player_;
};

} // namespace craterline
