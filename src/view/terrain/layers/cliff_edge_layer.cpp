#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

constexpr float shade_reach = 2.8F; // cells below the brink

} // namespace

CliffEdgeLayer::CliffEdgeLayer(const TileJob& job) : job_(job) {
    const Landscape& landscape = job.map.landscape;
    Lattice inside = job.lattice(landscape.cliff_edge);
    if (most_of(inside) < 0.5F - 4 / cliff_edge_span) { return; }
    // A cliff's rocks reach a tile beyond it.
    const auto cells = Rect<Cells>::at(cell_at(corner_of(job.tile)), {cells_per_tile, cells_per_tile});
    unsigned any_rock = 0;
    for (int y = cells.top - 3; y <= cells.bottom + 2; y += 3) {
        for (int x = cells.left - 3; x <= cells.right + 2; x += 3) { any_rock |= landscape.rock.nearest({x, y}); }
    }
    if (any_rock == 0) { return; }
    const Lattice push = job.map.ragged.around(job.tile, 42);
    for (std::size_t i = 0; i < inside.size(); ++i) {
        inside[i] = (inside[i] - 0.5F) * cliff_edge_span + 1.0F * push[i];
    }
    reaches_ = rows_above(inside, -shade_reach - 0.3F);
    inside_.emplace(inside, job.spline);
    rock_.emplace(job.lattice(landscape.rock), job.spline);
}

CRATERLINE_ALSO_FOR_AVX2 void CliffEdgeLayer::apply(Scanline& strip, const Scanline& floor, int y) const {
    const int count = job_.side();
    const float pixels_per_cell = static_cast<float>(count) / cells_per_tile;
    const Row inside = inside_->row(y);
    const Row rock = rock_->row(y);
    for (int x = 0; x < count; ++x) {
        const float in = inside[x] + 0.55F * (floor.relief[x] - 0.5F);
        // The same line goes on across ramps, where it must not show.
        const float sheer = saturate(rock[x] * 2.5F);
        const float opacity = saturate(in * pixels_per_cell * 0.7F + 0.5F);
        const float under = saturate(1 + in / shade_reach);
        const float below = (1 - opacity) * (1 - 0.55F * sheer * under * under);
        const float above = opacity * (1 + sheer * (0.3F * saturate(1.2F - 2.6F * in) - 0.1F));
        strip.red[x] = strip.red[x] * below + floor.red[x] * above;
        strip.green[x] = strip.green[x] * below + floor.green[x] * above;
        strip.blue[x] = strip.blue[x] * below + floor.blue[x] * above;
    }
}

} // namespace craterline::paint
