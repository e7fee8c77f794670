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
constexpr Tick cloak_fade_ticks = 32, burrow_ticks = 12;
constexpr float default_heading = 180;

TileRect tiles_of(const UnitTraits& type, MapPosition at);
PlayerMask seeing_any(const TileGrid<PlayerMask>& visible, TileRect tiles);

struct Stance {
    MapPosition at;
    float heading = default_heading, turret_heading = default_heading;
    float z = 0;

    friend bool operator==(const Stance&, const Stance&) = default;
};

// What the simulation left out, so that it follows from how the unit moves.
struct Inferred {
    bool action = false, heading = false, turret_heading = false;

    friend bool operator==(const Inferred&, const Inferred&) = default;
};

// For each part of a unit that has a history, the players who did not see it come about. They are shown a stand-in.
struct Missed {
    PlayerMask heading = 0, action = 0; // the step that these were inferred from
    PlayerMask action_start = 0, cloak_start = 0, burrow_start = 0;
    PlayerMask shots = 0; // the one that set `shots_are_given`
    PlayerMask next = 0;  // where it is going, which is out of their sight
    PlayerMask death = 0; // and never find the wreck

    friend bool operator==(const Missed&, const Missed&) = default;
};

// A unit with everything worked out.
struct Unit {
    UnitReport report;
    Stance now, next; // at the frame's `units_tick`, and at its `next_tick`
    Action action = Action::idle;
    Tick action_since = 0, cloak_since = long_ago, burrow_since = long_ago;
    PlayerMask seen_by = 0, detected_by = 0; // shared sight included
    bool shots_are_given = false;            // the simulation has sent one as an effect, so none need be made up
    bool has_changed_type = false;           // at `action_since`
    Inferred inferred;
    Missed missed;

    UnitId id() const { return report.id; }
    bool flying() const { return report.flying.value_or(report.type->flyer); }
    int sight() const { return report.sight.value_or(report.type->sight); }
    int elevation() const;
    TileRect tiles() const { return tiles_of(*report.type, now.at); }
    // Who is shown it, if only as a shimmer.
    PlayerMask in_sight_of() const { return seen_by & (report.burrowed ? detected_by : everyone); }

    friend bool operator==(const Unit&, const Unit&) = default;
};

// Those who would not see the unit even if they saw its tiles, and so must not find its traces either.
inline PlayerMask kept_from(const Unit& unit) {
    return (unit.report.seen_by ? ~unit.seen_by : 0) | (unit.report.burrowed ? ~unit.detected_by : 0);
}

// A unit as it was at some tick: when it died, or when the players in `known_to` lost sight of it.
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
    PlayerMask side_of(PlayerId owner) const { return with_watchers(mask_of(owner)); }
    PlayerMask all_players() const;
    // Whether the viewer knows what the owner knows. With no viewer, everything is known.
    bool confides(PlayerId owner, std::optional<PlayerId> viewer) const {
        return !viewer || (side_of(owner) & mask_of(*viewer)) != 0;
    }
};

// Everything at one tick, including what each player remembers.
struct Frame {
    Setting setting;
    Tick tick = 0;
    Tick units_tick = 0, next_tick = 0; // units glide from the one to the other, through ticks that hold only events
    std::vector<Unit> units;            // by rising id
    std::vector<PastUnit> dying;
    std::vector<Effect> effects;
    std::vector<RawSprite> sprites;
    std::vector<Shape> shapes;
    std::vector<UnitNote> notes;
    std::vector<Stat> stats;
    Ground ground;
    TileGrid<std::uint8_t> creep;

    TileGrid<PlayerMask> visible, explored, creep_seen;
    std::array<ScarMap, limits::players> scars_seen; // each tile as it was when the player last saw it
    std::vector<PastUnit> remembered;

    // Bare ground that nobody has seen.
    static Frame before_game(Setting setting);
    const Unit* unit(UnitId id) const;
};

Tick duration_of(const Effect& effect);
float heading_towards(MapPosition from, MapPosition to);
// One map pixel along a heading.
MapPosition way_of(float heading);

} // namespace craterline
