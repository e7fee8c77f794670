// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_RAMP_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_RAMP_LAYER
#undef CRATERLINE_RAMP_LAYER
#else
#define CRATERLINE_RAMP_LAYER
#endif

#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Treads across a ramp. They are contours of its height, so they follow any shape of ramp.
class RampLayer {
public:
    explicit RampLayer(const TileJob& job) : job_(job) {
        const Landscape& landscape = job.map.landscape;
        const Lattice ramp = job.lattice(landscape.ramp);
        if (most_of(ramp) <= 0) { return; }

        constexpr float tread_rise = level_height / 5;
        constexpr float ground_tread = 8.5F; // level ground lies in the middle of one, and none is negative
        constexpr float least_pitch = 0.01F;
        const auto treads = [&](CellPoint at) {
            return ground_tread + landscape.paths.nearest(at) / (height_steps_per_pixel * tread_rise);
        };
        const auto pitch = [&](CellPoint at) {
            const float east = treads(at + CellPoint{1, 0}) - treads(at - CellPoint{1, 0});
            const float south = treads(at + CellPoint{0, 1}) - treads(at - CellPoint{0, 1});
            return std::sqrt(east * east + south * south) / 2 + least_pitch;
        };
        ramp_.emplace(ramp, job.spline);
        treads_.emplace(lattice_of(job.tile, treads), job.spline);
        pitch_.emplace(lattice_of(job.tile, pitch), job.spline);
    }

    // Counting in cells from a step's edge keeps a riser as crisp on a gentle slope as on a steep one.
    void apply(Scanline& line, int y) const {
        if (!ramp_) { return; }
        constexpr float roughness = 0.12F;
        constexpr float riser_depth = 1.35F;
        constexpr float riser_fade = 1.5F;
        constexpr float riser_shade = 0.45F;
        constexpr float nosing_depth = 1.1F;
        constexpr float nosing_fade = 1.4F;
        constexpr float nosing_light = 0.3F;
        constexpr float ramp_light = 0.12F;
        constexpr float slope_light = 0.06F;
        constexpr float steepness_per_pitch = 6;
        constexpr float flattest = 0.3F;
        // treads finer than a pixel would shimmer
        constexpr float crisp_side = 8;
        constexpr float contrast_lost = 0.3F;
        const int count = job_.side();
        const float pixels_per_cell = job_.pixels_per_cell();
        const float contrast = saturate(count / crisp_side - contrast_lost);
        const Row ramp = ramp_->row(y);
        const Row pitch = pitch_->row(y);
        Row light = treads_->row(y);
        for (int x = 0; x < count; ++x) {
            const float shifted = light[x] + 0.5F; // always positive, so a cast rounds it down
            const float up = light[x] - static_cast<float>(static_cast<int>(shifted));
            const float past = up / pitch[x] + roughness * (line.relief[x] - 0.5F);
            const float upper = coverage(past * pixels_per_cell);
            const float apart = saturate(4 - 8 * std::abs(up));
            const float riser = (1 - upper) * saturate(riser_depth + past * riser_fade);
            const float nosing = upper * saturate(nosing_depth - past * nosing_fade);
            const float steps = apart * contrast * (nosing_light * nosing - riser_shade * riser);
            const float steep = saturate(pitch[x] * steepness_per_pitch - flattest);
            light[x] = 1 + saturate(ramp[x] * 3 - 1) * (ramp_light + steep * (slope_light + steps));
        }
        brighten(line, light, count);
    }

private:
    const TileJob& job_;
    std::optional<SplineField> ramp_, treads_, pitch_; // `pitch_` is in treads to a cell
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
