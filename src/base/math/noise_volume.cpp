#include "base/math/noise_volume.hpp"

#include <array>
#include <vector>

#include "base/math/dice.hpp"

namespace craterline {
namespace {

constexpr int volume_side = noise_volume_side;
constexpr int volume_cells = volume_side * volume_side * volume_side;

constexpr int volume_cell(int x, int y, int z) {
    return (x & (volume_side - 1)) + volume_side * ((y & (volume_side - 1)) + volume_side * (z & (volume_side - 1)));
}
constexpr int neighbour(int index, int axis, int by) {
    return volume_cell(index + (axis == 0 ? by : 0), index / volume_side + (axis == 1 ? by : 0),
                       index / (volume_side * volume_side) + (axis == 2 ? by : 0));
}

std::array<std::int32_t, volume_cells> make_volume() {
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
    std::array<std::int32_t, volume_cells> volume{};
    for (int i = 0; i < volume_cells; ++i) {
        vec4 texel(values[i]);
        for (int axis = 0; axis < 3; ++axis) {
            texel[axis] = (values[neighbour(i, axis, 1)] - values[neighbour(i, axis, -1)]) / 2;
        }
        volume[i] = signed_bytes(texel * (scale / noise_volume_step));
    }
    return volume;
}

} // namespace

const std::int32_t* noise_volume_texels() {
    static const std::array<std::int32_t, volume_cells> volume = make_volume();
    return volume.data();
}

vec4 volume_noise(vec3 at) {
    const std::int32_t* const volume = noise_volume_texels();
    at += 8192.0F; // truncation then rounds down
    const ivec3 low(at);
    const vec3 t = at - vec3(low);
    const auto texel = [&](int x, int y, int z) {
        const std::int32_t word = volume[volume_cell(x, y, z)];
        return vec4(static_cast<std::int8_t>(word), static_cast<std::int8_t>(word >> 8),
                    static_cast<std::int8_t>(word >> 16), word >> 24);
    };
    const auto line = [&](int y, int z) { return mix(texel(low.x, y, z), texel(low.x + 1, y, z), t.x); };
    const auto sheet = [&](int z) { return mix(line(low.y, z), line(low.y + 1, z), t.y); };
    return mix(sheet(low.z), sheet(low.z + 1), t.z) * noise_volume_step;
}

} // namespace craterline
