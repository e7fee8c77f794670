#pragma once

#include <limits>
#include <memory>

#include "base/grid.hpp"
#include "scene/ground.hpp"
#include "scene/things.hpp"

namespace craterline {

constexpr Tick long_ago = std::numeric_limits<Tick>::min() / 2;
// Deaths and effects are kept this long. The art decides how much of it they use.
constexpr Tick longest_animation = 120;
constexpr float default_flight_speed = 16; // map pixels a tick

struct Stance {
    MapPosition at;
    float heading = 180, turret_heading = 180;

    friend bool operator==(const Stance&, const Stance&) = default;
};

// A unit with everything worked out.
struct Unit {
    UnitReport report;
    Stance now, next; // at the frame's tick, and at its next one
    Action action = Action::idle;
    Tick action_since = 0, cloak_since = long_ago, burrow_since = long_ago;
    PlayerMask seen_by = 0, detected_by = 0; // shared sight included
    bool shots_are_given = false;            // the simulation has sent one as an effect, so none need be made up

    UnitId id() const { return report.id; }
    bool flying() const { return report.flying.value_or(report.type->flyer); }
    int sight() const { return report.sight.value_or(report.type->sight); }
    int elevation() const;
    TileRect tiles() const;

    friend bool operator==(const Unit&, const Unit&) = default;
};

// A unit as it was at some tick: when it died, or when the players in `known_to` last saw it.
struct PastUnit {
    Unit unit;
    Tick tick = 0;
    PlayerMask known_to = 0;

    friend bool operator==(const PastUnit&, const PastUnit&) = default;
};

// What does not change during a game.
struct Setting {
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<UnitTypes> types;
    std::vector<Player> players;
    double tick_ms = 42;

    const Player* player(int id) const;
    // Those, and all who share the sight of one of them.
    PlayerMask with_watchers(PlayerMask seers) const;
};

// Everything at one tick, including what each player remembers.
struct Frame {
    Setting setting;
    Tick tick = 0, next_tick = 0;
    std::vector<Unit> units; // by rising id
    std::vector<PastUnit> dying;
    std::vector<Effect> effects;
    std::vector<RawSprite> sprites;
    std::vector<Shape> shapes;
    Ground ground;
    TileGrid<std::uint8_t> creep;

    TileGrid<PlayerMask> visible, explored, creep_seen;
    std::array<ScarMap, limits::players> scars_seen; // each tile as it was when the player last saw it
    std::vector<PastUnit> remembered;

    // Bare ground that nobody has seen.
    static Frame before_game(Setting setting);
    const Unit* unit(UnitId id) const;
    PlayerMask seeing_any(TileRect tiles) const;
};

Tick duration_of(const Effect& effect);
float heading_towards(MapPosition from, MapPosition to);
// One map pixel along a heading.
MapPosition way_of(float heading);

} // namespace craterline
