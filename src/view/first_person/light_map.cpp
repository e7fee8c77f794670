#include "view/first_person/light_map.hpp"

#include "view/first_person/land/height_field.hpp"
#include "view/top_down/fog_light.hpp"

namespace craterline {
namespace {

void add_light(const PointLight& light, solid::LightMap& map) {
    constexpr float least_reach = 50;
    constexpr float farthest_reach = 260;
    const float area = std::max({light.power.r, light.power.g, light.power.b});
    const float reach = std::min(least_reach + 3.2F * std::sqrt(area), farthest_reach);
    const vec3 color = light.power / area;
    const vec3 core = color * color * (std::min(0.4F * std::sqrt(std::sqrt(area)), 2.4F) / solid::LightMap::brightest);
    const vec2 middle = light.at - map.corner;
    const TileRect lit = tiles_under(MapRect::at(pixel_at({middle.x, middle.y}), {}).grown(static_cast<int>(reach)));
    for_each_point(lit.grown(1).clipped(TileRect::of(map.texels.size())), [&](TilePoint corner) {
        const float share =
            saturate(1 - distance(vec2(corner.x, corner.y) * static_cast<float>(tile_side), middle) / reach);
        Pixel& texel = map.texels.at(corner.x, corner.y);
        texel = add_saturated(texel, solid::packed_color(core * (share * share)));
    });
}

} // namespace

solid::LightMap light_map_of(const Snapshot& seen, std::span<const TileRect> shown,
                             std::span<const PointLight> lights) {
    if (shown.empty() || (seen.sight.empty() && lights.empty())) { return {}; }
    TileRect all = shown.front();
    for (const TileRect tiles : shown) { all = all.joined(tiles); }
    all = all.grown(1);
    solid::LightMap map{vec2(all.left, all.top) * static_cast<float>(tile_side),
                        Image({all.width() + 1, all.height() + 1}, black)};
    if (!seen.sight.empty()) {
        const Size tiles = seen.sight.size();
        const auto mirrored_corners = [](int first, int count, int map_side) {
            std::vector<int> corners(count);
            for (int& corner : corners) {
                const int folded = floor_mod(first++, 2 * map_side);
                corner = folded <= map_side ? folded : 2 * map_side - folded;
            }
            return corners;
        };
        const std::vector columns = mirrored_corners(all.left, map.texels.width(), tiles.width);
        const std::vector rows = mirrored_corners(all.top, map.texels.height(), tiles.height);
        const TileRect used{std::ranges::min(columns), std::ranges::min(rows), std::ranges::max(columns),
                            std::ranges::max(rows)};
        std::vector<std::uint8_t> corners;
        light_corners(seen.sight, used, corners);
        for (int y = 0; y < map.texels.height(); ++y) {
            const std::uint8_t* const row = &corners[static_cast<std::size_t>(rows[y] - used.top) * (used.width() + 1)];
            std::ranges::transform(columns, &map.texels.at(0, y),
                                   [&](int x) { return Pixel{row[x - used.left]} << 24; });
        }
    }
    for (const PointLight& light : lights) { add_light(light, map); }
    return map;
}

} // namespace craterline
