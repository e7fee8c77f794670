#pragma once

#include "art/pose.hpp"
#include "view/visuals/type_art_table.hpp"

namespace craterline {

// One picture of an effect.
struct StagedEffect {
    Pose pose;
    MapPosition at;   // on the ground
    float height = 0; // map pixels above it
    float heading = 0;
    float scale = 1;
    Pixel tint = 0;
    float aloft = 0;                    // 1 when `height` counts from where flyers fly, 0 when from the ground
    const UnitTraits* marker = nullptr; // in place of a pose, when the effect has no art
};

// From above, what is one map pixel up is drawn this much further north.
constexpr float rise_per_height = 0.63F;

constexpr int widest_effect = 160; // map pixels from its position
constexpr int marker_reach = 160;  // the same, with its label

// The feed's effects, and those that units show by themselves: shots, hits, wounds and deaths. All that may show in the
// area is listed, and what is listed does not depend on the area. It is as pure as a pose. From above a heading is the
// way that a thing seems to go, and from the ground the way that it goes on the map.
void stage_effects(const Snapshot& seen, TypeArtTable& types, const PosedSprites& posed, const Viewpoint& viewpoint,
                   std::vector<StagedEffect>& staged);

} // namespace craterline
