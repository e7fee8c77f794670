#pragma once

#include "game/sim/match.hpp"

namespace craterline::scenes {

// The built-in game on ground of one's own, with units put where they are wanted and nobody to command them.
class Field {
public:
    // The two bases stand in the northern corners.
    Field(const std::shared_ptr<const sim::Rules>& rules, const TileGrid<TerrainKind>& kinds,
          const TileGrid<std::uint8_t>& levels = {}, std::array<int, sim::most_sides> factions = {});

    // In rows, each `columns` long. It takes a tick.
    std::vector<sim::Id> place(std::string_view kind, PlayerId owner, MapPoint first, int count = 1, int columns = 10,
                               int spacing = 30);
    // Ends the sandbox: fog falls, and nothing more can be placed.
    void lower_fog();
    void resume_from(sim::State state);
    void order(PlayerId player, const sim::Command& command) { match_->submit(player, encode(command)); }
    void play(int ticks);

    sim::Match& match() const { return *match_; }
    // Null once it is dead.
    const sim::Entity* find(sim::Id id) const;

private:
    std::unique_ptr<sim::Match> match_;
};

} // namespace craterline::scenes
