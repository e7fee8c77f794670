#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

// Low ground is cool and high ground warm, which tells them apart where their materials differ in brightness.
Lattice warmth_of(const TileJob& job) {
    Lattice warmth = job.map.broad.around(job.tile, 2);
    constexpr float per_step = 1.1F / (height_steps_per_pixel * level_height);
    const Lattice raised = scaled_lattice(job.tile, job.map.landscape.heights, per_step);
    for (std::size_t i = 0; i < warmth.size(); ++i) { warmth[i] += raised[i] - 0.5F; }
    return warmth;
}

// No value that reaches it is negative.
unsigned to_channel(float value) { return static_cast<int>(255.5F - positive(255 - value)); }

} // namespace

LightLayer::LightLayer(const TileJob& job)
    : job_(job),
      light_(scaled_lattice(job.tile, job.map.landscape.light, light_span / 255), job.spline),
      warmth_(warmth_of(job), job.spline),
      shadow_(job.lattice(job.map.landscape.shadow), job.spline) {}

CRATERLINE_ALSO_FOR_AVX2 void LightLayer::finish(const Scanline& strip, int y, Pixel* out) const {
    const int count = job_.side();
    const Row light = light_.row(y);
    const Row warmth = warmth_.row(y);
    const Row shadow = shadow_.row(y);
    for (int x = 0; x < count; ++x) {
        const float shade = saturate((shadow[x] - 0.5F) * (shadow_span / 4) + 0.9F * (0.5F - strip.relief[x]) + 0.5F);
        // What the sun does not reach is lit by the blue sky.
        const float red = strip.red[x] * light[x] * (1 + 0.035F * warmth[x]) * (1 - 0.39F * shade);
        const float green = strip.green[x] * light[x] * (1 - 0.34F * shade);
        const float blue = strip.blue[x] * light[x] * (1 - 0.035F * warmth[x]) * (1 - 0.23F * shade);
        out[x] = rgba(to_channel(red), to_channel(green), to_channel(blue));
    }
}

} // namespace craterline::paint
