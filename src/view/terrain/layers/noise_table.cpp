#include "view/terrain/layers/noise_table.hpp"

#include <cstring>

#include "base/math/hash.hpp"

namespace craterline::paint {
namespace {

void add_octave(CellGrid<float>& table, int wavelength, float strength) {
    const int knots = table.size().width / wavelength;
    const int shift = wavelength * 3 / 8; // keeps the knots of different octaves apart
    const int wrap = table.size().width - 1;
    const auto eased = [&](int step) {
        const float t = static_cast<float>(step) / wavelength;
        return t * t * (3 - 2 * t);
    };
    for_each_point(Rect<Cells>::of({knots, knots}), [&](CellPoint knot) {
        // Slopes as well as values, because values alone make blotches that are square to the tiles.
        struct Knot {
            float value, east, south;
        };
        const auto knot_at = [&](int dx, int dy) {
            const auto pick = [&](int seed) {
                const std::uint32_t bits =
                    hash_position((knot.x + dx) % knots, (knot.y + dy) % knots, wavelength + seed);
                return strength * (2 * unit_fraction(bits) - 1);
            };
            return Knot{0.75F * pick(0), 1.5F * pick(100) / wavelength, 1.5F * pick(200) / wavelength};
        };
        const std::array corners{knot_at(0, 0), knot_at(1, 0), knot_at(0, 1), knot_at(1, 1)};
        for_each_point(Rect<Cells>::of({wavelength, wavelength}), [&](CellPoint step) {
            const CellPoint at{(knot.x * wavelength + step.x + shift) & wrap,
                               (knot.y * wavelength + step.y + shift) & wrap};
            const auto from = [&](int dx, int dy) {
                const Knot corner = corners[2 * dy + dx];
                return corner.value + corner.east * (step.x - dx * wavelength) +
                       corner.south * (step.y - dy * wavelength);
            };
            table[at] += mix(mix(from(0, 0), from(0, 1), eased(step.y)), mix(from(1, 0), from(1, 1), eased(step.y)),
                             eased(step.x));
        });
    });
}

} // namespace

NoiseTable::NoiseTable(int wavelength) : table_(wavelength > 8 ? Size{256, 256} : Size{128, 128}) {
    float strength = 0.8F;
    for (int octave = wavelength; octave >= std::max(2, wavelength / 8); octave /= 2) {
        add_octave(table_, octave, strength);
        strength *= 0.6F;
    }
}

Lattice NoiseTable::around(TilePoint tile, std::uint32_t seed, CellPoint offset) const {
    const int wrap = table_.size().width - 1;
    const CellPoint shift =
        offset + CellPoint{static_cast<int>(scramble(seed) & 255), static_cast<int>(scramble(seed) >> 8 & 255)};
    const CellPoint first = cell_at(corner_of(tile)) + shift - CellPoint{1, 1};
    const CellPoint corner{first.x & wrap, first.y & wrap};
    if (std::max(corner.x, corner.y) + lattice_side <= wrap) {
        Lattice lattice;
        for (int y = 0; y < lattice_side; ++y) {
            std::memcpy(&lattice[std::size_t{lattice_side} * y], &table_[corner + CellPoint{0, y}],
                        lattice_side * sizeof(float));
        }
        return lattice;
    }
    return lattice_of(tile, [&](CellPoint at) { return table_[{(at.x + shift.x) & wrap, (at.y + shift.y) & wrap}]; });
}

} // namespace craterline::paint
