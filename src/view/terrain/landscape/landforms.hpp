#pragma once

#include "scene/terrain.hpp"
#include "view/terrain/landscape/field.hpp"
#include "view/terrain/material.hpp"

namespace craterline::paint {

enum class Landform : std::uint8_t { open, ramp, obstacle, liquid, bank, cliff, wall };

// A cell as the painter understands it.
struct CellForm {
    Landform form = Landform::open;
    std::uint8_t level = 0;
    Material ground = Material::dirt; // a soil or a paving
    Material liquid = Material::none;
};
constexpr std::array<CellPoint, 4> cell_sides{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};

constexpr bool is_walked(CellForm site) { return site.form <= Landform::ramp; }

using LandformGrid = CellGrid<CellForm>;

// Whether the map's borders are steps of two tiles by one, which stand for diagonals.
inline bool is_isometric(const Terrain& terrain) { return !terrain.tile_ids.empty(); }

LandformGrid classify_terrain(const Terrain& terrain);

// 1 where the site passes the test, else 0.
template <class Test>
FloatField mask_of(const LandformGrid& landforms, Test test) {
    return transformed(landforms, [&](CellForm site) { return test(site) ? 1.0F : 0.0F; });
}

// Cells to the nearest site that passes the test.
template <class Test>
FloatField distances_to(const LandformGrid& landforms, Test test) {
    return distances(transformed(landforms, [&](CellForm site) { return test(site) ? 0.0F : far_away; }));
}

} // namespace craterline::paint
