// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_OPEN_SKY) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_OPEN_SKY
#undef CRATERLINE_SOLID_OPEN_SKY
#else
#define CRATERLINE_SOLID_OPEN_SKY
#endif

#include "draw/solid/shaders/sky.hpp"
#include "draw/solid/shaders/surfaces.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// A tile of nothing but clouds has nothing sharp in it, so it is shaded at every fourth pixel and spread out.

inline bool has_only_clouds(const Scene& scene, ScreenRect tile) {
    const auto is_high = [&](int x, int y) { return normalize(scene.lens.ray_at(vec2(x, y))).z > highest_hills; };
    return scene.air.stars == 0 && is_high(tile.left, tile.bottom) && is_high(tile.right, tile.bottom) &&
           is_high(tile.left, tile.top) && is_high(tile.right, tile.top);
}

HWY_FLATTEN inline void draw_clouds(const Scene& scene, ScreenPoint corner, TileValues<Pixel>& pixels) {
    constexpr int apart = 4;
    constexpr int side = tile_pixels / apart + 1;
    constexpr float of_side = 1.0F / side;
    std::array<std::int32_t, side * side + lane_count> samples{};
    const vec3 sun = towards_sun();
    for (int first = 0; first < side * side; first += lane_count) {
        const Floats index = lane_numbers() + static_cast<float>(first);
        const Floats row = floats(truncated((index + 0.5F) * of_side));
        const Triple way = normalised(rays_at(scene.lens, corner, (index - row * side) * apart, row * apart));
        store_words(pixels_of(sky_at(scene.air, sun, way, cloud_thickness(scene.air, way))), &samples[first]);
    }
    const auto spread = [](Ints from, Ints to) HWY_ATTR {
        const Ints middle = average(from, to);
        return Fours{from, average(from, middle), middle, average(middle, to)};
    };
    for (int y = 0; y < tile_pixels; y += apart) {
        for (int x = 0; x < tile_pixels; x += apart * lane_count) {
            const std::int32_t* const first = &samples[y / apart * side + x / apart];
            const Fours left = spread(load_words(first), load_words(first + side));
            const Fours right = spread(load_words(first + 1), load_words(first + side + 1));
            const auto put = [&](int down, const Fours& row) HWY_ATTR {
                hn::StoreInterleaved4(row.first, row.second, row.third, row.fourth, IntTag(),
                                      reinterpret_cast<std::int32_t*>(&pixels[(y + down) * tile_pixels + x]));
            };
            put(0, spread(left.first, right.first));
            put(1, spread(left.second, right.second));
            put(2, spread(left.third, right.third));
            put(3, spread(left.fourth, right.fourth));
        }
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
