#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {

CliffRockLayer::CliffRockLayer(const TileJob& job) : job_(job) {
    const Lattice rock = job.lattice(job.map.landscape.rock);
    if (most_of(rock) <= 0) { return; }
    reaches_ = rows_above(rock, 0);
    crag_.emplace(job, Material::crag);
    rock_.emplace(rock, job.spline);
}

CRATERLINE_ALSO_FOR_AVX2 void CliffRockLayer::apply(Scanline& strip, int y) const {
    if (!reaches_[job_.cell_row(y)]) { return; }
    const int count = job_.side();
    const float edge = 1 + 14 * job_.sharpness();
    const Scanline crag = crag_->row(y);
    const Row rock = rock_->row(y);
    Row opacity;
    Row foot;
    for (int x = 0; x < count; ++x) {
        const float above = rock[x] * (1 + 1.2F * (crag.relief[x] - strip.relief[x])) - 0.55F;
        opacity[x] = saturate(above * edge + 0.5F);
        foot[x] = 1 - 0.3F * saturate(above * 2.2F + 1.1F);
    }
    brighten(strip, foot, count);
    cover(strip, crag, opacity, count);
}

} // namespace craterline::paint
