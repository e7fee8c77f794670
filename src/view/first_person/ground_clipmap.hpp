#pragma once

#include "draw/cpu_backend.hpp"
#include "draw/perspective/perspective.hpp"
#include "view/top_down/ground_layer.hpp"
#include "view/top_down/shape_layer.hpp"
#include "view/top_down/sprite_layer.hpp"

namespace craterline {

constexpr float farthest_depth = 1900; // map pixels

// How much of what is that deep is lost in the haze, from 0 to 1.
float haze_at(float depth);
// `lift` is the eye's height above the ground.
std::vector<Slice> cut_slices(const Projection& projection, float lift);
// The tiles that a projection looks over up to a depth, those off the map included.
TileRect tiles_in_view(const Projection& projection, float depth);

// The ground's colours for the first-person view: small top-down pictures of what lies ahead, each half as fine as the
// one before and reaching farther. So scars, creep, fog, shadows and selection circles are simply there.
class GroundClipmap {
public:
    GroundClipmap(Symbols& symbols, ArtCache& cache);

    // Pins their art. `lift` is what `view` was cut into slices with.
    void arrange(const Snapshot& seen, Visuals& visuals, std::span<const UnitId> selected, float lift,
                 GroundTiles& ground, Perspective& view);
    // Once the cache has filled its orders.
    void draw(CpuBackend& backend, Perspective& view);

private:
    struct Level {
        Camera camera;
        GroundLayer ground;
        SpriteLayer marks;
        DrawList list;
        AlignedBuffer<Pixel> texels;
    };

    std::vector<Level> levels_;
};

} // namespace craterline
