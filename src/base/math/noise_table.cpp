#include "base/math/noise_table.hpp"

#include <array>

#include "base/math/hash.hpp"
#include "base/math/scalar.hpp"

namespace craterline {

NoiseTable::NoiseTable(int wavelength) : table_(wavelength > 8 ? Size{256, 256} : Size{128, 128}) {
    constexpr float first_strength = 0.8F;
    constexpr float persistence = 0.6F;
    float strength = first_strength;
    for (int octave = wavelength; octave >= std::max(2, wavelength / 8); octave /= 2) {
        add_octave(octave, strength);
        strength *= persistence;
    }
}

// Value-gradient noise: each knot of a grid has a height and a slope. Values alone make blotches that are square to the
// tiles, and gradients alone are 0 at every knot, which would show in the veins that are drawn along the zeros.
[[gnu::flatten]] void NoiseTable::add_octave(int wavelength, float strength) {
    constexpr float value_strength = 0.75F;
    constexpr float slope_strength = 1.5F;
    struct Knot {
        float value, east, south;
    };
    const int knots = side() / wavelength;
    const auto knot_at = [&](CellPoint knot) {
        const auto pick = [&](int seed) {
            return strength * (2 * unit_fraction(hash_position(knot.x % knots, knot.y % knots, wavelength + seed)) - 1);
        };
        return Knot{value_strength * pick(0), slope_strength * pick(100) / wavelength,
                    slope_strength * pick(200) / wavelength};
    };

    const int shift = wavelength * 3 / 8; // keeps the knots of different octaves apart
    std::vector<float> fades(wavelength);
    for (int step = 0; step < wavelength; ++step) { fades[step] = smoothstep(static_cast<float>(step) / wavelength); }
    Grid<Knot, Cells> all({knots + 1, knots + 1});
    for_each_point(all.bounds(), [&](CellPoint knot) { all[knot] = knot_at(knot); });
    const int last = side() - 1;
    for_each_point(Rect<Cells>::of({knots, side()}), [&](CellPoint run) {
        const int down = run.y % wavelength;
        const Knot* const above = &all[{run.x, run.y / wavelength}];
        const std::array corners{above[0], above[1], above[knots + 1], above[knots + 2]};
        float* const row = &table_[{0, (run.y + shift) & last}];
        for (int across = 0; across < wavelength; ++across) {
            const auto from = [&](int dx, int dy) {
                const Knot corner = corners[2 * dy + dx];
                return corner.value + corner.east * (across - dx * wavelength) +
                       corner.south * (down - dy * wavelength);
            };
            row[(run.x * wavelength + across + shift) & last] +=
                mix(mix(from(0, 0), from(0, 1), fades[down]), mix(from(1, 0), from(1, 1), fades[down]), fades[across]);
        }
    });
}

} // namespace craterline
