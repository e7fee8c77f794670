#pragma once

#include "view/look_book.hpp"
#include "view/pose.hpp"

namespace craterline {

// One picture of an effect.
struct StagedEffect {
    Pose pose;
    MapPosition at;   // on the ground
    float height = 0; // map pixels above it
    float heading = 0;
    float scale = 1;
    Pixel tint = 0;
    const UnitTraits* marker = nullptr; // in place of a pose, when the effect has no art
};

// From above, what is one map pixel up is drawn this much further north.
constexpr float rise_per_height = 0.63F;

// The feed's effects, and those that units show by themselves: shots, hits, wounds and deaths. All that may show in
// `area` is listed, and what is listed does not depend on the area. It is as pure as a pose.
void stage_effects(const Snapshot& seen, LookBook& looks, MapRect area, std::vector<StagedEffect>& staged);

} // namespace craterline
