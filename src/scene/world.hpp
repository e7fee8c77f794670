#pragma once

#include <deque>

#include "scene/fog.hpp"
#include "scene/scar_rules.hpp"

namespace craterline {

// Keeps a Frame up to date from a simulation's reports. They wait in a queue, so that units can be drawn on their way
// to the next one that lists them. What a frame shows at its own tick never depends on a later report.
class World {
public:
    explicit World(Setting setting, std::span<const TilePoint> creep = {});
    // Goes on from a frame of a simulation that gives its own sight.
    explicit World(Frame frame);

    const Frame& frame() const { return frame_; }

    // Ticks do not fall, and tiles lie on the map. A report of the same tick as the last in the queue joins that one.
    void expect(TickReport report);
    std::optional<Tick> next_tick() const { return queue_.empty() ? std::nullopt : std::optional(queue_.front().tick); }
    Tick last_tick() const { return queue_.empty() ? frame_.tick : queue_.back().tick; }
    // Whether nothing in the queue tells yet where the units go. To play on regardless is to stop them until then.
    bool awaits_units() const;
    // Puts into the frame where the units are going.
    void look_ahead();
    void play_next();

    // Plays a report at once, ahead of the queue.
    void advance(const TickReport& report);

private:
    void take_units(const TickReport& report);
    std::size_t take_deaths(const TickReport& report);
    void take_effects(const TickReport& report);
    void take_scars(const TickReport& report, std::span<const PastUnit> deaths);
    TileGrid<PlayerMask> visible_after(std::size_t reports, std::span<const UnitId> dead);

    Frame frame_;
    std::deque<TickReport> queue_;
    std::size_t queued_with_units_ = 0;
    bool has_looked_ahead_ = false;
    SightTally sight_;
    bool sight_is_given_ = false; // by the simulation, instead of worked out from the units
    Footsteps footsteps_;
    ScarNews scar_news_;
    std::vector<Unit> before_; // the units of the tick before
};

} // namespace craterline
