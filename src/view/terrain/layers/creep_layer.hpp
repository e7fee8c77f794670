#pragma once

#include <optional>

#include "view/terrain/creep_neighbours.hpp"
#include "view/terrain/layers/material_blend.hpp"

namespace craterline::paint {

// Flesh, with vessels that wander over the whole map and reach out beyond its edge.
class CreepLayer {
public:
    CreepLayer(const TileJob& job, CreepNeighbours around);

    // For a tile with creep all round, where no other coat shows.
    Scanline row(int y) const;
    // For any other.
    void apply(Scanline& strip, int y) const;

private:
    // They run where a noise is 0, so that they never repeat or end at a tile's border.
    struct Vessels {
        SplineField value, width; // the two are equal at a vessel's side
        SplineField sunward;      // 1 where `value` rises straight towards the sun
        float strength;           // less where they are finer than a pixel
    };
    // `radius` is in cells.
    static Vessels trace_vessels(const TileJob& job, const NoiseTable& noise, std::uint32_t seed, float radius);
    // Adds to `bulk` where the vessels are.
    void swell(const Vessels& vessels, Scanline& flesh, Row& bulk, int y) const;
    Scanline flesh_row(Row& bulk, int y) const;

    const TileJob& job_;
    MaterialBlend flesh_;
    Vessels arteries_, veins_;
    SplineField flush_, mounds_;
    std::optional<SplineField> growth_; // 0 on bare ground, and about 1 deep in the creep
};

} // namespace craterline::paint
