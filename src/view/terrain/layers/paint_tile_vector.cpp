// Paints one ground tile, a row at a time, in layers from the floor up to the light.
//
// Each layer first reads the landscape's fields at the tile's cells and the ring around them, and does nothing more on
// a tile that has none of it. It spreads those values over the pixels with a B-spline, and shifts its edges by noise
// and by the relief of the materials. All of that depends on the place on the map alone, so tiles meet without a seam
// and can be painted in any order.
//
// Highway compiles the layers once for each instruction set, and the compiler vectorises their plain loops. All give
// the same bits, since none fuses or reorders arithmetic.
#include <cstring>
#include <variant>

#include "base/math/hash.hpp"
#include "view/terrain/layers/diamonds.hpp"
#include "view/terrain/layers/tile_job.hpp"

// The others gain too little over the baseline to pay for their build time.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/terrain/layers/paint_tile_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

#include "view/terrain/layers/cliff_edge_layer.hpp"
#include "view/terrain/layers/cliff_rock_layer.hpp"
#include "view/terrain/layers/creep_layer.hpp"
#include "view/terrain/layers/floor_layer.hpp"
#include "view/terrain/layers/light_layer.hpp"
#include "view/terrain/layers/liquid_layer.hpp"
#include "view/terrain/layers/prop_layer.hpp"
#include "view/terrain/layers/ramp_layer.hpp"
#include "view/terrain/layers/wall_layer.hpp"

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

void paint_ground(const TileJob& job, const CreepLayer* creep, ImageView out) {
    const RampLayer ramps(job);
    const CliffRockLayer rock(job);
    const LiquidLayer liquids(job);
    std::optional<FloorLayer> floor;
    if (!liquids.hides_floor()) { floor.emplace(job); }
    const WallLayer walls(job);
    const PropLayer props(job);
    const CliffEdgeLayer cliff_edge(job);
    const LightLayer light(job);

    Scanline bare;
    for (int y = 0; y < out.height; ++y) {
        Scanline line = floor ? floor->row(y) : Scanline{};
        ramps.apply(line, y);
        if (cliff_edge.shows(y)) { copy_scanline(line, bare, out.width); }
        rock.apply(line, y);
        liquids.apply(line, y);
        props.apply(PropLayer::Tier::cliff, line, y);
        if (cliff_edge.shows(y)) { cliff_edge.apply(line, bare, y); }
        walls.apply(line, y);
        props.apply(PropLayer::Tier::rest, line, y);
        if (creep) { creep->apply(line, y); }
        light.finish(line, y, out.row(y));
    }
}

void paint_layers(const TileJob& job, CreepNeighbours neighbours, ImageView out) {
    if (neighbours.none()) { return paint_ground(job, nullptr, out); }
    const CreepLayer creep(job, neighbours);
    if (!neighbours.all()) { return paint_ground(job, &creep, out); }
    const LightLayer light(job);
    for (int y = 0; y < out.height; ++y) { light.finish(creep.row(y), y, out.row(y)); }
}

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline::paint {

HWY_EXPORT(paint_layers);

void paint_tile(const PaintedMap& map, TilePoint tile, CreepNeighbours creep, Props props, ImageView out) {
    HWY_DYNAMIC_DISPATCH(paint_layers)({map, tile, Spline(out.width), props}, creep, out);
}

} // namespace craterline::paint
#endif
// NOLINTEND(readability-identifier-naming)
