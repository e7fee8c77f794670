#include "base/math/noise_volume.hpp"

#include <array>
#include <vector>

#include "base/math/dice.hpp"

namespace craterline {
namespace {

constexpr int volume_side = 32;
constexpr int volume_cells = volume_side * volume_side * volume_side;

constexpr int volume_cell(int x, int y, int z) {
    return (x & (volume_side - 1)) + volume_side * ((y & (volume_side - 1)) + volume_side * (z & (volume_side - 1)));
}
constexpr int neighbour(int index, int axis, int by) {
    return volume_cell(index + (axis == 0 ? by : 0), index / volume_side + (axis == 1 ? by : 0),
                       index / (volume_side * volume_side) + (axis == 2 ? by : 0));
}

// Compilers keep this in one vector register, which they do not manage with a vec4.
struct alignas(16) Lanes {
    std::array<float, 4> values;
};

Lanes mix_lanes(const Lanes& a, const Lanes& b, float t) {
    Lanes mixed{};
    for (int i = 0; i < 4; ++i) { mixed.values[i] = a.values[i] + (b.values[i] - a.values[i]) * t; }
    return mixed;
}

std::vector<Lanes> make_volume() {
    std::vector<float> values(volume_cells);
    for (int i = 0; i < volume_cells; ++i) { values[i] = chance(7, i) - 0.5F; }
    for (int pass = 0; pass < 6; ++pass) {
        const std::vector<float> rough = values;
        for (int i = 0; i < volume_cells; ++i) {
            values[i] = 2.6F * rough[i] + rough[neighbour(i, pass % 3, -1)] + rough[neighbour(i, pass % 3, 1)];
        }
    }
    double energy = 0;
    for (const float value : values) { energy += value * value; }
    const auto scale = static_cast<float>(std::sqrt(volume_cells / energy));
    std::vector<Lanes> volume(volume_cells);
    for (int i = 0; i < volume_cells; ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            volume[i].values[axis] = (values[neighbour(i, axis, 1)] - values[neighbour(i, axis, -1)]) * scale / 2;
        }
        volume[i].values[3] = values[i] * scale;
    }
    return volume;
}

} // namespace

vec4 volume_noise(vec3 at) {
    static const std::vector<Lanes> volume = make_volume();
    at += 8192.0F; // truncation then rounds down
    const glm::ivec3 low(at);
    const vec3 t = at - vec3(low);
    const auto line = [&](int y, int z) {
        return mix_lanes(volume[volume_cell(low.x, y, z)], volume[volume_cell(low.x + 1, y, z)], t.x);
    };
    const auto sheet = [&](int z) { return mix_lanes(line(low.y, z), line(low.y + 1, z), t.y); };
    const auto [x, y, z, value] = mix_lanes(sheet(low.z), sheet(low.z + 1), t.z).values;
    return {x, y, z, value};
}

} // namespace craterline
