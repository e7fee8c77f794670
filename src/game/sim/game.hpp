#pragma once

#include "game/sim/command.hpp"
#include "game/sim/game_map.hpp"
#include "game/sim/movement/path_finder.hpp"
#include "game/sim/movement/spatial_grid.hpp"
#include "game/sim/placement.hpp"
#include "scene/sight.hpp"

namespace craterline::sim {

// What a player may be told of, or may hear if they see the place.
struct Event {
    enum class Kind : std::uint8_t { shot, blast, death, stomp, attacked, finished, refused, wave, hit };

    Kind kind;
    Spot at;
    PlayerId player = neutral;
    int value = 0; // the kind of entity, a blast's radius, the Refusal, or 1 for a wave with a monster
    // A hit is told only when one of these two is being steered. It is `at` its source, and `value` is its damage.
    Id victim = 0, source = 0;
};

// A game in progress, as its systems share it. Only `state`, the ground, the creep and the sight are saved.
class Game {
public:
    // From the frame of the state's tick, or for a new game from a bare one. The frame's types are the rules' kinds.
    Game(std::shared_ptr<const Rules> game_rules, State saved, const Frame& frame);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const Kind& kind_of(const Entity& entity) const { return rules.kinds[entity.kind]; }
    const Bonus& bonus_of(PlayerId owner, const Kind& kind) const {
        static constexpr Bonus none;
        return owner == neutral || kind.role != Role::fighter ? none : state.side[owner].bonus;
    }
    // Null once it is dead.
    Entity* find(Id id);
    int roll(int below);
    Spot kept_on_map(Spot at) const;
    // Between their edges, and at least 0.
    int gap(const Entity& from, const Entity& to) const;
    // On the edge of one that stands, and otherwise its middle.
    Spot nearest_spot(const Entity& of, Spot from) const;
    bool sees(PlayerId player, const Entity& entity) const;
    Site site() const;

    // It joins `state.entities` at the end of the tick. One that moves comes to the nearest open ground.
    Entity& spawn(int kind, PlayerId owner, Spot at);
    void add_scar(const Scar& scar);
    void add_effect(std::string_view name, Spot at);
    void refuse(PlayerId player, Refusal why, Spot at) {
        events.push_back({Event::Kind::refused, at, player, static_cast<int>(why)});
    }
    // Takes in the born, and takes out the dead.
    void settle_entities();

    std::shared_ptr<const Rules> shared_rules;
    const Rules& rules;
    Setting setting;
    State state;
    Ground ground;
    TileGrid<std::uint8_t> creep;
    TileGrid<PlayerMask> visible;

    Passability passability;
    PathFinder paths;
    SpatialGrid crowd;
    Sight sight;

    // Of the tick being played.
    TickReport report;
    std::vector<Event> events;
    std::vector<TileRect> changed_ground;

private:
    void occupy(const Entity& entity, bool standing);
    void bury(const Entity& entity);

    std::deque<Entity> born_;
};

} // namespace craterline::sim
