#include "view/terrain/layers/lattice.hpp"

#include <cstring>

#include "base/math/hash.hpp"

namespace craterline::paint {

Lattice noise_lattice(const NoiseTable& noise, TilePoint tile, std::uint32_t seed, CellPoint offset) {
    const CellPoint shift =
        offset + CellPoint{static_cast<int>(scramble(seed) & 255), static_cast<int>(scramble(seed) >> 8 & 255)};
    const CellPoint first = cell_at(corner_of(tile)) + shift - CellPoint{1, 1};
    if (floor_mod(first.x, noise.side()) + lattice_side > noise.side()) {
        return lattice_of(tile, [&](CellPoint at) { return noise.at(at + shift); });
    }
    Lattice lattice;
    for (int y = 0; y < lattice_side; ++y) {
        std::memcpy(&lattice[std::size_t{lattice_side} * y], &noise.at(first + CellPoint{0, y}),
                    lattice_side * sizeof(float));
    }
    return lattice;
}

Neighbourhood::Neighbourhood(const CellGrid<Material>& materials, TilePoint tile) {
    const CellPoint corner = cell_at(corner_of(tile)) - CellPoint{1 + widest_box / 2, 1 + widest_box / 2};
    if (materials.contains(corner) && materials.contains(corner + CellPoint{side - 1, side - 1})) {
        for (int y = 0; y < side; ++y) {
            std::memcpy(materials_[y].data(), &materials[corner + CellPoint{0, y}], side);
            // Most rows are like the one above.
            if (y > 0 && std::memcmp(materials_[y].data(), materials_[y - 1].data(), side) == 0) { continue; }
            for (const Material material : materials_[y]) { present_.add(material); }
        }
        return;
    }
    for_each_point(Rect<Cells>::of({side, side}), [&](CellPoint at) {
        const Material material = materials.nearest(corner + at);
        materials_[at.y][at.x] = material;
        present_.add(material);
    });
}

Lattice Neighbourhood::share_of(Material material, Size box) const {
    Lattice shares;
    if (present_.only(material)) {
        shares.fill(1);
        return shares;
    }
    // Twice the count in a run whose ends cut their cells in half: two runs, one cell apart.
    const auto doubled_count = [](const auto& totals, int index, int run) {
        const int centre = index + widest_box / 2;
        return totals[centre + run / 2] - totals[centre - run / 2] + totals[centre + run / 2 + 1] -
               totals[centre - run / 2 + 1];
    };
    std::array<std::array<int, side + 1>, lattice_side> down{};
    for (int y = 0; y < side; ++y) {
        std::array<int, side + 1> across{};
        for (int x = 0; x < side; ++x) { across[x + 1] = across[x] + (materials_[y][x] == material ? 1 : 0); }
        for (int x = 0; x < lattice_side; ++x) { down[x][y + 1] = down[x][y] + doubled_count(across, x, box.width); }
    }
    const float scale = 0.25F / box.area();
    for_each_point(Rect<Cells>::of({lattice_side, lattice_side}), [&](CellPoint at) {
        shares[at.y * lattice_side + at.x] = doubled_count(down[at.x], at.y, box.height) * scale;
    });
    return shares;
}

Spline::Spline(int pixels) : side(pixels) {
    const int run = side / cells_per_tile;
    for (int x = 0; x < side; ++x) {
        const float t = (x % run + 0.5F) / run;
        before[x] = 0.5F * (1 - t) * (1 - t);
        after[x] = 0.5F * t * t;
        nearest[x] = 1 - before[x] - after[x];
    }
}

SplineField::SplineField(const Lattice& lattice, const Spline& spline) : spline_(&spline) {
    const int run = spline.side / cells_per_tile;
    for (int cell = 0; cell < cells_per_tile; ++cell) {
        for (int x = cell * run; x < (cell + 1) * run; ++x) {
            for (int y = 0; y < lattice_side; ++y) {
                const float* const near = &lattice[y * lattice_side + cell];
                rows_[y][x] = near[0] * spline.before[x] + near[1] * spline.nearest[x] + near[2] * spline.after[x];
            }
        }
    }
}

} // namespace craterline::paint
