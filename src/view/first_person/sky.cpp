#include "view/first_person/sky.hpp"

#include <numbers>

#include "base/math/hash.hpp"
#include "base/math/noise.hpp"
#include "base/math/scalar.hpp"
#include "formats/text/toml_reader.hpp"
#include "view/terrain/landscape/field.hpp"

namespace craterline {
namespace {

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

// About a half, give or take a half.
float clouds_at(MapPosition at, int octaves, std::uint32_t seed) {
    constexpr float first_weight = 0.3F;
    constexpr float persistence = 0.52F;
    constexpr float waves_a_unit = 0.65F;
    constexpr Size period{4096, 4096};
    // each octave is turned, and about twice as fine
    constexpr float cosine = 1.7F;
    constexpr float sine = 1.2F;
    float sum = 0.5F;
    float weight = first_weight;
    for (int octave = 0; octave < octaves; ++octave, weight *= persistence) {
        sum += weight * gradient_noise(vec2(at.x, at.y) * waves_a_unit, period, seed + octave);
        at = MapPosition{cosine * at.x + sine * at.y, cosine * at.y - sine * at.x};
    }
    return sum;
}

// Mist and clouds lie on planes, so they crowd together towards the horizon. `slope` is the ray's.
Pixel mist_at(const Weather& weather, MapPosition way, float slope) {
    constexpr float scale = 1.6F;
    constexpr float horizon_margin = 0.1F;
    constexpr float most_cover = 0.6F;
    constexpr float fade = 3;
    const float mist = clouds_at(way * (scale / (horizon_margin - slope)), 3, 20);
    return mixed(weather.haze, mixed(weather.hills, weather.cloud, 2 * mist - 0.5F),
                 most_cover * smoothstep(-fade * slope - horizon_margin));
}

Pixel air_at(const Weather& weather, MapPosition way, float slope) {
    if (slope < 0) { return mist_at(weather, way, slope); }
    constexpr float haze_height = 0.16F;
    constexpr float haze_falloff = 0.8F;
    constexpr float scale = 1.3F;
    constexpr float horizon_margin = 0.13F;
    constexpr float shade_per_thickness = 1.6F;
    constexpr float unshaded = 0.15F;
    constexpr float most_cover = 0.9F;
    constexpr float cover_per_thickness = 4.5F;
    constexpr float fade = 7;
    constexpr float clear_horizon = 0.15F;
    const Pixel clear = mixed(weather.haze, weather.zenith, slope / (haze_height + haze_falloff * slope));
    const float thickness = clouds_at(way * (scale / (horizon_margin + slope)), 5, 10) + weather.cover - 1;
    const Pixel cloud = mixed(weather.cloud, weather.hills, shade_per_thickness * thickness - unshaded);
    return mixed(clear, cloud,
                 most_cover * smoothstep(cover_per_thickness * thickness) * smoothstep(fade * slope - clear_horizon));
}

struct HillRange {
    float height, foot, waves, clearness;
    int octaves;
    std::uint32_t seed;
};
constexpr std::array<HillRange, 2> hill_ranges{{{0.2F, 0.2F, 3.5F, 0.55F, 6, 30}, {0.13F, 0.25F, 5, 1, 5, 40}}};

void paint_column(const Weather& weather, int x, ImageView out) {
    constexpr float star_share = 0.004F;
    constexpr float star_light = 200;
    constexpr float star_fade = 6;
    constexpr float haze_at_feet = 0.07F;
    const float angle = 2 * pi * static_cast<float>(x % columns) / columns;
    const MapPosition way{std::sin(angle), -std::cos(angle)};
    std::array<float, hill_ranges.size()> tops{};
    std::ranges::transform(hill_ranges, tops.begin(), [&](const HillRange& range) {
        return range.height * (clouds_at(way * range.waves, range.octaves, range.seed) - range.foot);
    });
    for (int y = 0; y < out.height; ++y) {
        const float slope = static_cast<float>(rows_above - y) / rows_per_slope;
        Pixel color = air_at(weather, way, slope);
        const float star = unit_fraction(hash_position(x % columns, y));
        if (star < star_share * weather.stars) {
            color = mixed(color, white, star_light * star * smoothstep(star_fade * std::abs(slope)));
        }
        for (std::size_t i = 0; i < tops.size() && weather.stars == 0 && slope > 0; ++i) {
            const Pixel hill =
                mixed(weather.haze, weather.hills, hill_ranges[i].clearness * smoothstep(slope / haze_at_feet));
            color = mixed(color, hill, (tops[i] - slope) * rows_per_slope + 0.5F);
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
