// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_LIGHT_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_LIGHT_LAYER
#undef CRATERLINE_LIGHT_LAYER
#else
#define CRATERLINE_LIGHT_LAYER
#endif

#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Slopes, cast shadows and the slow tint that hides repetition. It is the last layer, and gives pixels.
class LightLayer {
public:
    explicit LightLayer(const TileJob& job)
        : job_(job),
          light_(scaled_lattice(job.tile, job.map.landscape.light, light_span / 255), job.spline),
          warmth_(warmth_of(job), job.spline),
          shadow_(job.lattice(job.map.landscape.shadow), job.spline) {}

    void finish(const Scanline& line, int y, Pixel* out) const {
        constexpr float penumbra = 4; // map pixels of height
        constexpr float roughness = 0.9F;
        constexpr float warm_tint = 0.035F;
        constexpr Color lost_in_shade{0.39F, 0.34F, 0.23F}; // what the sun does not reach is lit by the blue sky
        const int count = job_.side();
        const Row light = light_.row(y);
        const Row warmth = warmth_.row(y);
        const Row shadow = shadow_.row(y);
        for (int x = 0; x < count; ++x) {
            const float shade =
                coverage((shadow[x] - 0.5F) * (shadow_span / penumbra) + roughness * (0.5F - line.relief[x]));
            const float red = line.red[x] * light[x] * (1 + warm_tint * warmth[x]) * (1 - lost_in_shade.red * shade);
            const float green = line.green[x] * light[x] * (1 - lost_in_shade.green * shade);
            const float blue = line.blue[x] * light[x] * (1 - warm_tint * warmth[x]) * (1 - lost_in_shade.blue * shade);
            out[x] = rgba(to_channel(red), to_channel(green), to_channel(blue));
        }
    }

private:
    // Low ground is cool and high ground warm, which tells them apart where their materials differ in brightness.
    static Lattice warmth_of(const TileJob& job) {
        constexpr float per_level = 1.1F;
        constexpr float at_level_0 = -0.5F;
        Lattice warmth = job.noise(job.map.broad, 2);
        const Lattice raised =
            scaled_lattice(job.tile, job.map.landscape.heights, per_level / (height_steps_per_pixel * level_height));
        for (std::size_t i = 0; i < warmth.size(); ++i) { warmth[i] += raised[i] + at_level_0; }
        return warmth;
    }

    // Rounded, and at most 255. No value that reaches it is negative.
    static HWY_INLINE unsigned to_channel(float value) { return static_cast<int>(255.5F - positive(255 - value)); }

    const TileJob& job_;
    SplineField light_, warmth_, shadow_;
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
