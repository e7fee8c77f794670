#pragma once

#include <unordered_map>

#include "scene/frame.hpp"

namespace craterline {

// Makes frames that hold only what one player knows, and that show that player what the whole ones do. They are built
// up from the player's Snapshot, so a field that is added to a frame stays out until it is named here.
//
// Two things look a little different, since their looks tell of what was not seen: a scar that is found later is dated
// then, and a shot starts and ends where it is in sight.
class Knowledge {
public:
    // The last frame says how much of the map they come to know.
    Knowledge(const Frame& last, PlayerId player);

    const Setting& setting() const { return setting_; }
    // As it stands at `tick`, which is the frame's or later. Ticks do not fall.
    Frame of(const Frame& whole, Tick tick);

private:
    void learn_scars(const ScarMap& seen, Tick tick);

    Setting setting_;
    PlayerId player_;
    ScarMap scars_seen_, scars_;
    // By their numbers in the whole game, which would tell how many others there are.
    std::unordered_map<std::uint32_t, std::shared_ptr<const ScarRecord>> records_;
    std::uint32_t next_number_ = 0;
};

// Whether what is known of it may change before the next frame: something fades, flies or plays out.
bool changes_by_itself(const Frame& whole);
// Whether the later of two such frames adds nothing, so that its being there would tell only of something hidden.
bool tells_no_more(const Frame& later, const Frame& earlier, PlayerId player);

} // namespace craterline
