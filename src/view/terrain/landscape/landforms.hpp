#pragma once

#include "scene/terrain.hpp"
#include "view/terrain/landscape/field.hpp"
#include "view/terrain/material.hpp"

namespace craterline::paint {

enum class Form : std::uint8_t { open, ramp, obstacle, liquid, bank, cliff, wall };

// A cell as the painter understands it.
struct Site {
    Form form = Form::open;
    std::uint8_t level = 0;
    Look ground = Look::dirt; // a soil or a paving
    Look liquid = Look::none;
};
using Survey = CellGrid<Site>;

// Whether the map's borders are StarCraft's steps of two tiles by one, which stand for diagonals.
inline bool is_isometric(const Terrain& terrain) { return !terrain.tile_ids.empty(); }

Survey survey_terrain(const Terrain& terrain);

// 1 where the site passes the test, else 0.
template <class Test>
Field mask_of(const Survey& survey, Test test) {
    return transformed(survey, [&](Site site) { return test(site) ? 1.0F : 0.0F; });
}

// Cells to the nearest site that passes the test.
template <class Test>
Field distances_to(const Survey& survey, Test test) {
    return distances(transformed(survey, [&](Site site) { return test(site) ? 0.0F : far_away; }));
}

} // namespace craterline::paint
