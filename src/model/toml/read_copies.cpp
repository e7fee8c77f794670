#include "model/toml/read_copies.hpp"

#include <bit>

#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

// Replaces the copies by `count` sets of them, the nth moved by `transform(n)`.
template <class Transform>
void multiply(std::vector<Copy>& copies, const TomlValue& where, double count, float lag, Transform transform) {
    if (count < 1 || count != std::floor(count) || count * static_cast<double>(copies.size()) > most_parts) {
        where.refuse("needs a whole count, which makes from 1 to " + std::to_string(most_parts) + " copies in all");
        return;
    }
    std::vector<Copy> more;
    for (int n = 0; n < count; ++n) {
        const mat4 moved = transform(static_cast<float>(n));
        for (const Copy& copy : copies) { more.push_back({moved * copy.transform, copy.phase + lag * n}); }
    }
    copies = std::move(more);
}

void add_rows(std::vector<Copy>& copies, const TomlValue& table, vec3 anchor, float lag) {
    const TomlValue repeat = table["repeat"];
    std::vector<TomlValue> rows = repeat.items();
    if (repeat.present() && (rows.empty() || !rows[0].is_list())) { rows = {repeat}; }
    const float shrink = read_number(table["shrink"], 0.1, 1, 1);
    for (const TomlValue& row : rows) {
        const auto numbers = row.numbers(4, -longest_length, longest_length);
        const vec3 step(numbers[1], numbers[2], numbers[3]);
        multiply(copies, row, numbers[0], lag,
                 [&](float n) { return translation(step * n) * about(anchor, scaling(vec3(std::pow(shrink, n)))); });
    }
}

void add_ring(std::vector<Copy>& copies, const TomlValue& table, float lag) {
    constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
    const TomlValue ring = table["ring"];
    if (!ring.present()) { return; }
    const vec2 numbers = read_vec2(ring, -360, 360);
    vec3 step(0);
    step[static_cast<int>(table["ring_axis"].choice(axes, 2))] = ring.is_list() ? numbers.y : 360 / numbers.x;
    const vec3 centre = read_vec3(table["about"]);
    multiply(copies, ring, numbers.x, lag, [&](float n) { return about(centre, rotation(step * n)); });
}

void add_mirrors(std::vector<Copy>& copies, const TomlValue& table) {
    constexpr std::array<std::string_view, 3> names{"x", "y", "xy"};
    const TomlValue mirror = table["mirror"];
    const float phase = read_number(table["phase"], -1, 1, 0);
    if (!mirror.is_text() && !mirror.flag(false)) { return; }
    const std::string_view axes = mirror.is_text() ? names[mirror.choice(names)] : "x";
    for (const char axis : axes) {
        const vec3 flip = axis == 'x' ? vec3(-1, 1, 1) : vec3(1, -1, 1);
        multiply(copies, mirror, 2, phase, [&](float n) { return n == 0 ? mat4(1) : scaling(flip); });
    }
}

} // namespace

std::vector<Copy> read_copies(const TomlValue& table, vec3 anchor) {
    std::vector<Copy> copies(1);
    const float lag = read_number(table["lag"], -1, 1, 0);
    add_rows(copies, table, anchor, lag);
    add_ring(copies, table, lag);
    add_mirrors(copies, table);
    if (table["jitter"].present()) {
        const auto jitter = table["jitter"].numbers(3, 0, 180);
        const vec3 most(jitter[0], jitter[1], std::min(jitter[2], 0.9));
        // Seeded by place, so that editing other parts leaves these as they are.
        auto seed = std::bit_cast<std::uint32_t>(dot(anchor, vec3(1, 37, 101)));
        for (Copy& copy : copies) {
            seed = scramble(seed + 1);
            const mat4 change = rotation(scatter(seed, 1) * most.y) * scaling(vec3(1 + scatter(seed, 2).x * most.z));
            copy.transform *= translation(scatter(seed, 0) * vec3(most.x, most.x, 0)) * about(anchor, change);
        }
    }
    return copies;
}

} // namespace craterline::models
