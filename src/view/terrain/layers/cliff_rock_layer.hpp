// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_CLIFF_ROCK_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_CLIFF_ROCK_LAYER
#undef CRATERLINE_CLIFF_ROCK_LAYER
#else
#define CRATERLINE_CLIFF_ROCK_LAYER
#endif

#include "view/terrain/layers/slabs.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// The bare rock of cliffs and banks. Their boulders and pillars are props, which landscape/prop_placement.cpp places.
class CliffRockLayer {
public:
    explicit CliffRockLayer(const TileJob& job) : job_(job) {
        const Lattice rock = job.lattice(job.map.landscape.rock);
        if (most_of(rock) <= 0) { return; }
        reaches_ = rows_above(rock, 0);
        crag_.emplace(job, Material::crag);
        rock_.emplace(rock, job.spline);
    }

    void apply(Scanline& line, int y) const {
        if (!reaches_[job_.cell_row(y)]) { return; }
        constexpr float edge_sharpness = 14;
        constexpr float relief_weight = 1.2F;
        constexpr float share_at_edge = 0.55F;
        constexpr float foot_shade = 0.3F;
        constexpr float foot_fade = 2.2F;
        constexpr float foot_reach = 1.1F;
        const int count = job_.side();
        const float sharpness = 1 + edge_sharpness * job_.sharpness();
        Scanline crag = crag_->row(y);
        // From above it is the dark between boulders. From the ground it is in plain view, and they shade it.
        constexpr float bare_brightness = 1.7F;
        for (int x = 0; x < count && job_.props == Props::shade_of_solids; ++x) {
            crag.red[x] *= bare_brightness;
            crag.green[x] *= bare_brightness;
            crag.blue[x] *= bare_brightness;
        }
        const Row rock = rock_->row(y);
        Row opacity;
        Row foot;
        for (int x = 0; x < count; ++x) {
            const float above = rock[x] * (1 + relief_weight * (crag.relief[x] - line.relief[x])) - share_at_edge;
            opacity[x] = coverage(above * sharpness);
            foot[x] = 1 - foot_shade * saturate(above * foot_fade + foot_reach);
        }
        brighten(line, foot, count);
        cover(line, crag, opacity, count);
    }

private:
    const TileJob& job_;
    std::optional<Slabs> crag_; // too little of it shows to need patches
    CellRows reaches_{};
    std::optional<SplineField> rock_;
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
