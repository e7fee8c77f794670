#pragma once

#include "base/workers.hpp"
#include "draw/solid/tile_passes.hpp"

namespace craterline::solid {

// Draws a scene on the CPU. The pixels depend on neither the threads nor the instruction set.
class Renderer {
public:
    // A lens that is smaller than `target` is enlarged.
    void draw(const Scene& scene, ImageView target, Workers& workers);

private:
    std::array<ClusterBins, 4> bins_; // of the two shadow maps, what is opaque and what is translucent
    std::array<AlignedBuffer<float>, 2> shadows_;
    AlignedBuffer<Pixel> picture_;
};

// As a Survey has them.
void survey(const Lens& lens, std::span<const MeshDraw> draws, std::span<const Pixel> labels, ImageView labelled,
            BasicImageView<float> depths, Workers& workers);
// What the depth buffer would hold at a pixel.
Hit hit_at(const Lens& lens, std::span<const MeshDraw> draws, ScreenPoint pixel);

} // namespace craterline::solid
