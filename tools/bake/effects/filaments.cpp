#include "bake/effects/filaments.hpp"

#include "bake/effects/maths.hpp"
#include "base/grid.hpp"
#include "base/math/noise.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline::effects {
namespace {

constexpr int samples_across = 3;

struct Web {
    int cells = 1;
    float width = 1, wander = 0, brightness = 1;
    int seed = 0;
};

// `place` runs from 0 to 1 across the texture.
float tiled_noise(vec2 place, int cells, int seed) {
    constexpr float strength = 0.7F;
    return strength * gradient_noise(place * static_cast<float>(cells) + 0.37F, {cells, cells}, seed);
}

// How far a place is from the nearest border between random cells, in cells.
float distance_to_border(vec2 place, const Web& web) {
    const vec2 at = place * static_cast<float>(web.cells);
    const auto wrapped = [&](int cell) { return cell - floor_div(cell, web.cells) * web.cells; };
    float nearest = 9;
    float second = 9;
    for_each_point(TexelRect::at({floor_to_int(at.x) - 1, floor_to_int(at.y) - 1}, {3, 3}), [&](TexelPoint cell) {
        const vec2 inside = Dice(hash_position(wrapped(cell.x), wrapped(cell.y), web.seed)).roll3();
        const float distance = glm::distance(at, vec2(cell.x, cell.y) + 0.1F + 0.8F * inside);
        second = std::min(second, std::max(nearest, distance));
        nearest = std::min(nearest, distance);
    });
    return (second - nearest) / 2;
}

float web_light(vec2 place, const Web& web, int side) {
    vec2 bent = place;
    for (const int octave : {1, 2, 5}) {
        const int cells = web.cells * octave;
        bent += vec2(tiled_noise(place, cells, web.seed + 1), tiled_noise(place, cells, web.seed + 2)) *
                (web.wander / static_cast<float>(cells));
    }
    const float widths =
        distance_to_border(bent, web) * static_cast<float>(side) / static_cast<float>(web.cells) / web.width;
    const float pulse = square(saturate(0.65F + 1.1F * tiled_noise(place, web.cells, web.seed + 3)));
    return web.brightness * pulse * (std::exp(-square(widths)) + 0.3F / (1 + square(widths / 2.5F)));
}

vec3 read_color(const TomlValue& value) {
    const std::vector<double> parts = value.numbers(3, 0, 1);
    return to_linear({parts[0], parts[1], parts[2]});
}

} // namespace

Result<Image> paint_filaments(const File& source) {
    const TomlValue root = TomlValue::parse(source);
    root.allow_only({"side", "background", "color", "webs"});
    const int side = root["side"].integer(4, 1024);
    if (side % 4 != 0) { root["side"].refuse("must be a multiple of 4"); }
    const vec3 background = read_color(root["background"]);
    const vec3 color = read_color(root["color"]);
    std::vector<Web> webs;
    for (const TomlValue& table : root["webs"].items()) {
        table.allow_only({"cells", "width", "wander", "brightness"});
        webs.push_back({table["cells"].integer(1, 48), static_cast<float>(table["width"].number(0.1, 64)),
                        static_cast<float>(table["wander"].number(0, 2, 0.3)),
                        static_cast<float>(table["brightness"].number(0, 100)), static_cast<int>(webs.size()) * 7});
    }
    if (root.error()) { return fail(*root.error()); }

    Image image({side, side});
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint texel) {
        vec3 sum{};
        for_each_point(TexelRect::of({samples_across, samples_across}), [&](TexelPoint sample) {
            const vec2 place =
                (vec2(texel.x, texel.y) + vec2(sample.x, sample.y) / float{samples_across}) / static_cast<float>(side);
            float light = 0;
            for (const Web& web : webs) { light += web_light(place, web, side); }
            sum += exposed(background + color * light);
        });
        image.at(texel.x, texel.y) = to_pixel(sum / square(samples_across), 1);
    });
    return image;
}

} // namespace craterline::effects
