#include "bake/effects/billows.hpp"

#include "bake/effects/box3.hpp"

namespace craterline::effects {

// A dome around a random point in each of `across` cubed cells; the highest wins.
std::vector<float> Billows::lump_field(int across) {
    std::vector<float> field(std::size_t{side} * side * side);
    const float spacing = float{side} / static_cast<float>(across);
    Dice dice(across);
    Box3{{}, ivec3(across)}.for_each([&](ivec3 cell) {
        const vec3 centre = (vec3(cell) + dice.roll3()) * spacing;
        Box3::around(centre, spacing).for_each([&](ivec3 at) {
            const vec3 away = (vec3(at) - centre) / spacing;
            float& value = field[index_of(at.x, at.y, at.z)];
            value = std::max(value, 1 - glm::dot(away, away));
        });
    });
    return field;
}

Billows::Billows() : pairs_(std::size_t{side} * side * side) {
    std::vector<float> height = lump_field(lumps);
    const std::vector<float> medium = lump_field(2 * lumps + 1);
    const std::vector<float> fine = lump_field(4 * lumps + 1);
    for (std::size_t i = 0; i < height.size(); ++i) {
        // A dome field averages about 0.7.
        height[i] = saturate(0.5F + (height[i] - 0.7F) * 0.85F + (medium[i] - 0.7F) * 0.42F + (fine[i] - 0.7F) * 0.16F);
    }
    const auto value = [&](int x, int y, int z) {
        const auto at = [&](int dx, int dy, int dz) { return height[index_of(x + dx, y + dy, z + dz)]; };
        return vec2(at(0, 0, 0), (at(1, 1, 0) - at(-1, -1, 0) + at(0, 1, 1) - at(0, -1, -1)) * 3);
    };
    Box3{{}, ivec3(side)}.for_each([&](ivec3 at) {
        pairs_[index_of(at.x, at.y, at.z)] = vec4(value(at.x, at.y, at.z), value(at.x + 1, at.y, at.z));
    });
}

} // namespace craterline::effects
