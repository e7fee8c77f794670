#pragma once

#include "formats/starcraft/replay.hpp"
#include "io/replay/order_tables.hpp"
#include "io/replay/selection.hpp"
#include "scene/unit_types.hpp"

namespace craterline::replays {

// A wish of a player's. The game may not have obeyed it.
struct Order {
    enum class Kind : std::uint8_t {
        build,
        train,
        morph,
        research,
        upgrade,
        morph_of_building, // up to here, they are steps of a build order
        lift,
        land,
        cancel,
        move,
        attack,
        spell,
        ping,
        chat,
        leave,
    };

    Kind kind = Kind::build;
    int frame = 0;
    int slot = 0;
    int id = 0;                             // of the unit's type, the research, the upgrade or the spell
    MapPoint at;                            // for a building, its centre
    std::optional<Tag> tag;                 // of the one unit that was selected, unless that is a worker who stays one
    std::string text;                       // of chat
    const BuildingKind* building = nullptr; // that it builds, lands or morphs into

    bool is_a_step() const { return kind <= Kind::morph_of_building; }
    std::string_view step_name() const;
    // Of what a step makes.
    std::string product_name(const UnitTypes& types) const;
    MapRect footprint() const;
};

MapRect footprint_at(MapPoint centre, const BuildingKind& building);

// By frame, without the repeats that a hurried hand gives.
std::vector<Order> orders_of(const Replay& replay);

// Of the player in that slot.
std::string name_in(const Replay& replay, int slot);

} // namespace craterline::replays
