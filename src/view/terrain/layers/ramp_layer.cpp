#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {

RampLayer::RampLayer(const TileJob& job) : job_(job) {
    const Landscape& landscape = job.map.landscape;
    const Lattice ramp = job.lattice(landscape.ramp);
    if (most_of(ramp) <= 0) { return; }
    constexpr float tread_rise = level_height / 5; // so that level ground lies in the middle of a tread
    const auto treads = [&](CellPoint at) {
        return 8.5F + landscape.paths.nearest(at) / (height_steps_per_pixel * tread_rise);
    };
    const auto pitch = [&](CellPoint at) {
        const float east = treads(at + CellPoint{1, 0}) - treads(at - CellPoint{1, 0});
        const float south = treads(at + CellPoint{0, 1}) - treads(at - CellPoint{0, 1});
        return 0.5F * std::sqrt(east * east + south * south) + 0.01F;
    };
    ramp_.emplace(ramp, job.spline);
    treads_.emplace(lattice_of(job.tile, treads), job.spline);
    pitch_.emplace(lattice_of(job.tile, pitch), job.spline);
}

CRATERLINE_ALSO_FOR_AVX2 void RampLayer::apply(Scanline& strip, int y) const {
    if (!ramp_) { return; }
    const int count = job_.side();
    const float pixels_per_cell = static_cast<float>(count) / cells_per_tile;
    const float contrast = saturate(count / 8.0F - 0.3F); // treads finer than a pixel would shimmer
    const Row ramp = ramp_->row(y);
    const Row pitch = pitch_->row(y);
    Row light = treads_->row(y);
    for (int x = 0; x < count; ++x) {
        // Counting in cells from the step's edge keeps a riser as crisp on a gentle slope as on a steep one.
        const float shifted = light[x] + 0.5F; // always positive, so a cast rounds it down
        const float up = light[x] - static_cast<float>(static_cast<int>(shifted));
        const float past = up / pitch[x] + 0.12F * (strip.relief[x] - 0.5F);
        const float upper = saturate(past * pixels_per_cell + 0.5F);
        const float apart = saturate(4 - 8 * std::abs(up));
        const float riser = (1 - upper) * saturate(1.35F + past * 1.5F);
        const float nosing = upper * saturate(1.1F - past * 1.4F);
        const float steps = apart * contrast * (0.3F * nosing - 0.45F * riser);
        light[x] = 1 + saturate(ramp[x] * 3 - 1) * (0.12F + saturate(pitch[x] * 6 - 0.3F) * (0.06F + steps));
    }
    brighten(strip, light, count);
}

} // namespace craterline::paint
