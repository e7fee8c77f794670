#pragma once

#include <functional>

#include "sheet.hpp"

namespace craterline::ground {

struct HeightTexel {
    float height = 0; // texels
    Pigment pigment;
    float gloss = 0; // how much of the accent colour a highlight adds
};

// A square of ground before it is lit. It wraps round, so whatever is drawn on it is seamless.
class HeightCanvas {
public:
    // `side` is a power of two.
    explicit HeightCanvas(const std::function<HeightTexel(vec2)>& spot_at, int side = noise_period);

    // A faceted stone, half sunk in what is there.
    void add_stone(vec2 centre, float radius, Pigment pigment, Dice& dice);
    // A tapering blade or leaf that bends from `root` by way of `bend` to `tip`, which stands `rise` above the root.
    struct Blade {
        vec2 root{}, bend{}, tip{};
        float width = 1, base = 0, rise = 0;
        Pigment pigment;
    };
    void add_blade(const Blade& blade);

    // Under the sun, with cast shadows and dark hollows. Level open ground keeps its pigment.
    MaterialImage lit() const;

private:
    TexelPoint wrapped(TexelPoint at) const { return {at.x & (side_ - 1), at.y & (side_ - 1)}; }
    float height(TexelPoint at) const { return spots_[wrapped(at)].height; }
    float sunlight_reaching(TexelPoint at) const;
    float openness(TexelPoint at) const;

    int side_;
    Grid<HeightTexel, Texels> spots_;
};

// Strews stones of the accent colour in drifts. Small ones are commoner than large.
void strew_stones(HeightCanvas& surface, int count, float least_radius, float most_radius, std::uint32_t seed);

} // namespace craterline::ground
