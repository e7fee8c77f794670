#pragma once

#include "io/replay/orders.hpp"
#include "scene/things.hpp"

namespace craterline::replays {

// The buildings that the orders so far would give. Nothing says that one was destroyed.
class Blueprints {
public:
    // Their ids rise from `first_id`.
    Blueprints(UnitTypes& types, Size map_pixels, UnitId first_id)
        : types_(types), map_(MapRect::of(map_pixels)), next_id_(first_id) {}

    // One that stands from the start.
    void found(const BuildingKind& building, int slot, MapPoint at);
    void follow(const Order& order);

    bool is_growing(Tick tick) const { return tick <= last_finish_; }
    void add_to(TickReport& report, std::span<const Player> players) const;

private:
    struct Blueprint {
        UnitId id = 0;
        const BuildingKind* kind = nullptr;
        int slot = 0;
        MapPoint at;
        std::optional<Tag> tag; // a drone keeps its own as a building
        std::optional<Tick> ordered, lifted;
        const BuildingKind* was = nullptr; // before a morph

        bool is_unfinished(Tick tick) const { return ordered && tick - *ordered < kind->build_frames; }
    };
    void place(const Blueprint& blueprint);
    void start(Blueprint& blueprint, const Order& order);
    void morph(const Order& order);
    void land(const Order& order);
    void cancel(const Order& order);

    UnitTypes& types_;
    MapRect map_;
    UnitId next_id_;
    std::vector<Blueprint> all_; // by rising id
    Tick last_finish_ = -1;
};

} // namespace craterline::replays
