#include "view/first_person/sky.hpp"

#include <numbers>

#include "base/math/hash.hpp"
#include "formats/text/toml_reader.hpp"
#include "view/terrain/landscape/field.hpp"

namespace craterline {
namespace {

using paint::mix;
using paint::saturate;

constexpr int columns = 2048;
constexpr float rows_per_slope = 240;
constexpr int rows_above = 350, rows_below = 150;

struct Weather {
    Pixel zenith, haze, cloud, hills;
    float cover, stars;
};

Pixel mixed(Pixel from, Pixel to, float share) {
    const auto weight = static_cast<unsigned>(saturate(share) * 255 + 0.01F);
    return opaque(add_saturated(scale(from, 255 - weight), scale(to, weight)));
}

float eased(float share) {
    const float t = saturate(share);
    return t * t * (3 - 2 * t);
}

float noise_at(MapPosition at, std::uint32_t seed) {
    const MapPoint cell = pixel_at(at);
    const auto along = [&](int y) {
        return mix(unit_fraction(hash_position(cell.x, y, seed)), unit_fraction(hash_position(cell.x + 1, y, seed)),
                   eased(at.x - static_cast<float>(cell.x)));
    };
    return mix(along(cell.y), along(cell.y + 1), eased(at.y - static_cast<float>(cell.y)));
}

// About a half, give or take a half.
float billows_at(MapPosition at, int octaves, std::uint32_t seed) {
    float sum = 0.5F;
    float weight = 0.55F;
    for (int octave = 0; octave < octaves; ++octave, weight *= 0.52F) {
        sum += weight * (noise_at(at, seed + octave) - 0.5F);
        at = MapPosition{1.7F * at.x + 1.2F * at.y, 1.7F * at.y - 1.2F * at.x};
    }
    return sum;
}

// Clouds and mist lie on planes, so they crowd together towards the horizon.
Pixel air_at(const Weather& weather, MapPosition way, float slope) {
    if (slope < 0) {
        const float mist = billows_at(way * (1.6F / (0.1F - slope)), 3, 20);
        return mixed(weather.haze, mixed(weather.hills, weather.cloud, 2 * mist - 0.5F),
                     0.6F * eased(-3 * slope - 0.1F));
    }
    const Pixel clear = mixed(weather.haze, weather.zenith, slope / (0.16F + 0.8F * slope));
    const float thickness = billows_at(way * (1.3F / (0.13F + slope)), 5, 10) + weather.cover - 1;
    const Pixel cloud = mixed(weather.cloud, weather.hills, 1.6F * thickness - 0.15F);
    return mixed(clear, cloud, 0.9F * eased(4.5F * thickness) * eased(7 * slope - 0.15F));
}

void paint_column(const Weather& weather, int x, ImageView out) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(x % columns) / columns;
    const MapPosition way{std::sin(angle), -std::cos(angle)};
    const std::array ranges{0.2F * (billows_at(way * 3.5F, 6, 30) - 0.2F),
                            0.13F * (billows_at(way * 5, 5, 40) - 0.25F)};
    for (int y = 0; y < out.height; ++y) {
        const float slope = static_cast<float>(rows_above - y) / rows_per_slope;
        Pixel color = air_at(weather, way, slope);
        const float star = unit_fraction(hash_position(x % columns, y));
        if (star < 0.004F * weather.stars) { color = mixed(color, white, 200 * star * eased(6 * std::abs(slope))); }
        for (float nearness = 0.55F; const float top : ranges) {
            // Their feet are lost in the haze.
            const Pixel hill = mixed(weather.haze, weather.hills, nearness * eased(slope / 0.07F));
            if (weather.stars == 0 && slope > 0) { color = mixed(color, hill, (top - slope) * rows_per_slope + 0.5F); }
            nearness = 1;
        }
        out.at(x, y) = color;
    }
}

Result<Weather> read_weather(Mood mood, const FileTree& data) {
    CRL_TRY(const File file, data.read("ground/skies.toml"));
    const TomlValue root = TomlValue::parse(file);
    const TomlValue entry = root[mood_names[static_cast<std::size_t>(mood)]];
    entry.allow_only({"zenith", "haze", "cloud", "hills", "cover", "stars"});
    const Weather weather{entry["zenith"].color(),
                          entry["haze"].color(),
                          entry["cloud"].color(),
                          entry["hills"].color(),
                          static_cast<float>(entry["cover"].number(0, 1, 0)),
                          static_cast<float>(entry["stars"].number(0, 1, 0))};
    return root.error() ? fail(*root.error()) : Result<Weather>(weather);
}

} // namespace

Result<SkyPainting> SkyPainting::paint(Mood mood, const FileTree& data, Workers& workers) {
    CRL_TRY(const Weather weather, read_weather(mood, data));
    SkyPainting painting;
    painting.haze_ = weather.haze;
    painting.panorama_ = Image({columns + 1, rows_above + rows_below});
    workers.for_each(columns + 1,
                     [&](std::size_t x) { paint_column(weather, static_cast<int>(x), painting.panorama_.view()); });
    return painting;
}

Sky SkyPainting::sky() const { return {panorama_.view(), rows_above, rows_per_slope, haze_}; }

} // namespace craterline
