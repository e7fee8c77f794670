#pragma once

#include "game/sim/game.hpp"
#include "scene/world.hpp"

namespace craterline::sim {

struct Setup {
    std::array<int, most_sides> factions{};
    std::array<Level, most_sides> levels{Level::human, Level::normal, Level::normal, Level::normal};
    std::uint32_t seed = 0;
    bool sandbox = false;
    bool hero = false; // the first side's faction must have one
    int players = fewest_sides;
    std::array<int, most_sides> teams{}; // 0 for none
};

// A game, its computer players, and the frames that it shows.
class Match {
public:
    // Things that the rules do not know are left out.
    Match(const std::shared_ptr<const Rules>& rules, const GameMap& map, const Setup& setup);
    // Goes on from a saved state and its `settled_frame`, whose setting is `setting_for` them.
    Match(std::shared_ptr<const Rules> rules, State state, Frame frame);
    static Setting setting_for(const Rules& rules, const State& state, std::shared_ptr<const Terrain> terrain);

    // It is obeyed in the next tick.
    void submit(PlayerId player, ByteBuffer command) { submitted_.emplace_back(player, std::move(command)); }
    // From the computer.
    void take_over(PlayerId player) { game_.state.side[player].level = Level::human; }
    void step();

    // One tick behind the state, so that units can be drawn on their way to it.
    const Frame& frame() const { return world_.frame(); }
    // Of the state's own tick.
    Frame settled_frame() const;
    const Game& game() const { return game_; }
    const State& state() const { return game_.state; }
    const Rules& rules() const { return game_.rules; }
    // Of the state and the ground.
    std::uint64_t hash() const;

private:
    void begin_report();
    void show_first_tick();
    void play_tick();
    void put_out_the_beaten();
    void decide_winner();
    void publish();

    World world_;
    Game game_;
    std::vector<std::pair<PlayerId, ByteBuffer>> submitted_;
};

} // namespace craterline::sim
