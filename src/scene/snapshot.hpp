#pragma once

#include "scene/frame.hpp"

namespace craterline {

enum class TileSight : std::uint8_t { unexplored, explored, visible };

enum class Presence : std::uint8_t {
    plain,
    undetected, // cloaked, and only a shimmer to this viewer
    remembered, // a building as last seen
    dying,
};

struct SeenUnit {
    UnitId id = 0;
    const UnitTraits* type = nullptr;
    Stance stance;
    Pixel color = neutral_color;
    PlayerId owner = neutral;
    Presence presence = Presence::plain;
    Action action = Action::idle;
    std::uint8_t elevation = ground_elevation;
    float action_age = 0; // ticks since the action, or the death, began
    float health = 1, progress = 1;
    std::optional<float> shields;
    float cloak = 0, burrow = 0; // how far each has come, from 0 to 1
    bool flying = false;
    bool hallucination = false; // as far as the viewer knows
    bool shots_are_given = false;
    bool has_changed_type = false; // when its action began
    bool names_target = false;     // so none need be guessed, even if the viewer does not see it
    float scale = 1;
    Pixel tint = 0;
    const NamedClip* clip = nullptr;
    std::optional<UnitId> target; // only one that is plainly seen
    std::optional<float> energy;  // only on the viewer's own side

    friend bool operator==(const SeenUnit&, const SeenUnit&) = default;
};

struct SeenEffect {
    const UnitTraits* type = nullptr;
    MapPosition at;
    float heading = 0;
    float age = 0;        // ticks
    bool lasts = false;   // has a duration of its own, so its art repeats
    MapPosition from, to; // the part of its way that is in sight, for a beam

    friend bool operator==(const SeenEffect&, const SeenEffect&) = default;
};

struct SeenSprite {
    RawSprite sprite; // without `seen_by`
    Pixel color = neutral_color;

    friend bool operator==(const SeenSprite&, const SeenSprite&) = default;
};

// All that one viewer knows at one moment. Views read nothing else, so none of them can show more.
struct Snapshot {
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const UnitTypes> types;
    std::optional<PlayerId> viewer; // none sees everything
    double time = 0;                // in ticks
    double tick_ms = 42;
    TileGrid<TileSight> sight; // empty when there is no fog
    TileGrid<std::uint8_t> creep;
    ScarMap scars;
    std::vector<SeenUnit> units; // the living by rising id, then the dying, then the remembered
    std::vector<SeenEffect> effects;
    std::vector<SeenSprite> sprites;
    std::vector<Shape> shapes;
    std::vector<UnitNote> notes; // the labels of what is plainly seen, and the info of the viewer's own side
    PlayerMask players = 0;      // all of the game's

    // One that is alive and plainly seen.
    const SeenUnit* unit(UnitId id) const;
    // Or else one whose death is playing out.
    const SeenUnit* unit_to_follow(UnitId id) const;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

// Before it glides on, as far as the viewer knows which way it faces.
Stance stance_at_rest(const Unit& unit, std::optional<PlayerId> viewer);

// A pure function. `time` is the frame's tick or later; units stop when it reaches the next one.
Snapshot seen_by(const Frame& everything, std::optional<PlayerId> viewer, double time);

} // namespace craterline
