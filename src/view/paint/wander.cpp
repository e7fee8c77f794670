#include "view/paint/wander.hpp"

#include <cstring>

#include "base/hash.hpp"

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
        const auto value = [&](int dx, int dy) {
            return strength *
                   (2 * unit_fraction(hash_position((knot.x + dx) % knots, (knot.y + dy) % knots, wavelength)) - 1);
        };
        const std::array corners{value(0, 0), value(1, 0), value(0, 1), value(1, 1)};
        for_each_point(Rect<Cells>::of({wavelength, wavelength}), [&](CellPoint step) {
            const CellPoint at{(knot.x * wavelength + step.x + shift) & wrap,
                               (knot.y * wavelength + step.y + shift) & wrap};
            table[at] += mix(mix(corners[0], corners[2], eased(step.y)), mix(corners[1], corners[3], eased(step.y)),
                             eased(step.x));
        });
    });
}

} // namespace

Wander::Wander(int wavelength) : table_(wavelength > 8 ? Size{256, 256} : Size{128, 128}) {
    float strength = 0.8F;
    for (int octave = wavelength; octave >= std::max(2, wavelength / 8); octave /= 2) {
        add_octave(table_, octave, strength);
        strength *= 0.6F;
    }
}

Lattice Wander::around(TilePoint tile, std::uint32_t seed, CellPoint offset) const {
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
