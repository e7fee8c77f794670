#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/players.hpp"
#include "scene/unit_types.hpp"

// What a simulation reports. Headings are degrees clockwise from north, and distances are map pixels.
namespace craterline {

using UnitId = std::int64_t;

enum class Action : std::uint8_t { idle, move, attack, gather, build };
constexpr std::array<std::string_view, 5> action_names{"idle", "move", "attack", "gather", "build"};

// A health or a progress, within the rounding of a simulation's own division.
constexpr bool is_share(double value) { return value >= -1e-3 && value <= 1 + 1e-3; }
// Games overheal, and start timers below zero. Further out, it is more likely to be a count of hit points.
constexpr bool is_near_a_share(double value) { return value > -1 && value < 2; }

// What is left out is worked out: heading and action from movement, the rest from the type and from sight.
struct UnitReport {
    UnitId id = 0;
    const UnitTraits* type = nullptr;
    MapPosition at;
    PlayerId owner = neutral;
    std::optional<Action> action;
    std::optional<float> heading, turret_heading;
    float health = 1, progress = 1;
    std::optional<float> shields;
    std::optional<bool> flying;
    bool cloaked = false, burrowed = false, hallucination = false;
    bool jump = false; // got here without crossing the ground between
    std::optional<std::int16_t> sight;
    std::optional<std::uint8_t> elevation;
    std::optional<PlayerMask> seen_by, detected_by;
    const NamedClip* clip = nullptr; // plays in place of its action's, if its art has it
    float z = 0;                     // above the ground
    float scale = 1;
    Pixel tint = 0;               // multiplies its colours; 0 for none
    std::optional<UnitId> target; // that it aims at
    std::optional<float> energy;

    friend bool operator==(const UnitReport&, const UnitReport&) = default;
};

inline bool walks_to(MapPosition from, const UnitReport& report) { return !report.jump && report.at != from; }

struct Effect {
    const UnitTraits* type = nullptr;
    MapPosition at;
    std::optional<MapPosition> to;
    Tick ticks = 0; // how long it lasts; 0 for as long as its art plays, or its flight takes
    Tick since = 0;

    friend bool operator==(const Effect&, const Effect&) = default;
};

// An image of StarCraft's, by its id in images.dat, with that game's number for its draw mode.
struct RawImage {
    std::int32_t id = 0, frame = 0;
    MapPoint offset;
    std::uint8_t mode = 0;
    bool flip = false;

    friend bool operator==(const RawImage&, const RawImage&) = default;
};

// From a simulation that does its own posing, as OpenBW does.
struct RawSprite {
    std::optional<UnitId> unit;
    MapPosition at;
    PlayerId owner = neutral;
    std::uint8_t elevation = ground_elevation;
    bool turret = false;
    std::optional<PlayerMask> seen_by;
    std::vector<RawImage> images; // front first

    friend bool operator==(const RawSprite&, const RawSprite&) = default;
};

// Recordings store the numbers.
enum class ShapeKind : std::uint8_t { line, box, circle, text };

// A bot author's drawing over the world.
struct Shape {
    ShapeKind kind = ShapeKind::line;
    MapPosition at, to; // a line's ends or a box's corners; a circle's or a text's middle is `at`
    float radius = 0;
    std::string text;
    Pixel color = white;
    std::optional<PlayerId> player; // who alone sees it

    friend bool operator==(const Shape&, const Shape&) = default;
};

// An entry of a unit's info, or with no name its label. These lie apart, so that a unit stays quick to copy.
struct UnitNote {
    UnitId unit = 0;
    std::string name, text;

    friend bool operator==(const UnitNote&, const UnitNote&) = default;
};

// A number that a simulation keeps for a player, such as its minerals.
struct Stat {
    PlayerId player = 0;
    std::string name;
    double value = 0;

    friend bool operator==(const Stat&, const Stat&) = default;
};
// In the place of the player's stat of that name, or else at the end.
inline void set_stat(std::vector<Stat>& stats, const Stat& stat) {
    const auto own = std::ranges::find_if(
        stats, [&](const Stat& old) { return old.player == stat.player && old.name == stat.name; });
    (own == stats.end() ? stats.emplace_back() : *own) = stat;
}

struct TileChange {
    TilePoint tile;
    std::uint32_t value = 0; // creep: 0 or 1; vision: a PlayerMask

    friend bool operator==(const TileChange&, const TileChange&) = default;
};

// One tick's news. An absent list leaves things as they were.
struct TickReport {
    Tick tick = 0;
    std::optional<std::vector<UnitReport>> units; // by rising id
    std::optional<std::vector<RawSprite>> sprites;
    std::vector<UnitId> deaths;
    std::vector<TileChange> creep;
    std::optional<std::vector<TileChange>> vision;
    std::vector<Effect> effects;
    std::vector<Scar> scars;
    bool has_all_scars = false; // so deaths and monsters make none by themselves
    std::optional<std::vector<Shape>> shapes;
    std::vector<UnitNote> notes; // of `units`
    std::vector<Stat> stats;     // each holds until it is given again

    friend bool operator==(const TickReport&, const TickReport&) = default;
};

} // namespace craterline
