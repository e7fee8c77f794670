// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_CLIFF_EDGE_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_CLIFF_EDGE_LAYER
#undef CRATERLINE_CLIFF_EDGE_LAYER
#else
#define CRATERLINE_CLIFF_EDGE_LAYER
#endif

#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// The floor of high ground, laid again over the top of its cliff, so that the rock hangs below it in its shade.
// Lengths are in cells.
class CliffEdgeLayer {
public:
    explicit CliffEdgeLayer(const TileJob& job) : job_(job) {
        constexpr float farthest = 4;
        constexpr float margin = 0.3F;
        const Landscape& landscape = job.map.landscape;
        Lattice inside = job.lattice(landscape.cliff_edge);
        if (most_of(inside) < 0.5F - farthest / cliff_edge_span || !is_near_rock()) { return; }

        const Lattice push = job.noise(job.map.ragged, 42);
        for (std::size_t i = 0; i < inside.size(); ++i) { inside[i] = (inside[i] - 0.5F) * cliff_edge_span + push[i]; }
        reaches_ = rows_above(inside, -shade_reach - margin);
        inside_.emplace(inside, job.spline);
        rock_.emplace(job.lattice(landscape.rock), job.spline);
    }

    bool shows(int y) const { return reaches_[job_.cell_row(y)]; }

    void apply(Scanline& line, const Scanline& floor, int y) const {
        constexpr float roughness = 0.55F;
        constexpr float edge_sharpness = 0.7F;
        constexpr float sheerness_per_rock = 2.5F;
        constexpr float shade = 0.55F;
        constexpr float rim_light = 0.3F;
        constexpr float rim_reach = 1.2F;
        constexpr float rim_fade = 2.6F;
        constexpr float shade_behind_rim = 0.1F;
        const int count = job_.side();
        const float pixels_per_cell = job_.pixels_per_cell();
        const Row inside = inside_->row(y);
        const Row rock = rock_->row(y);
        for (int x = 0; x < count; ++x) {
            const float in = inside[x] + roughness * (floor.relief[x] - 0.5F);
            // The same line goes on across ramps, where it must not show.
            const float sheer = saturate(rock[x] * sheerness_per_rock);
            const float opacity = coverage(in * pixels_per_cell * edge_sharpness);
            const float under = saturate(1 + in / shade_reach);
            const float below = (1 - opacity) * (1 - shade * sheer * under * under);
            const float rim = rim_light * saturate(rim_reach - rim_fade * in) - shade_behind_rim;
            const float above = opacity * (1 + sheer * rim);
            line.red[x] = line.red[x] * below + floor.red[x] * above;
            line.green[x] = line.green[x] * below + floor.green[x] * above;
            line.blue[x] = line.blue[x] * below + floor.blue[x] * above;
        }
    }

private:
    static constexpr float shade_reach = 2.8F; // below the edge

    // A cliff's rocks reach a tile beyond it.
    bool is_near_rock() const {
        const auto cells = Rect<Cells>::at(cell_at(corner_of(job_.tile)), {cells_per_tile, cells_per_tile}).grown(3);
        unsigned any_rock = 0;
        for (int y = cells.top; y < cells.bottom; y += 3) {
            for (int x = cells.left; x < cells.right; x += 3) { any_rock |= job_.map.landscape.rock.nearest({x, y}); }
        }
        return any_rock != 0;
    }

    const TileJob& job_;
    CellRows reaches_{};
    std::optional<SplineField> inside_, rock_;
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
