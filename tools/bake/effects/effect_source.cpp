#include "bake/effects/effect_source.hpp"

#include <array>

#include <fmt/core.h>

#include "formats/text/toml_reader.hpp"

namespace craterline::effects {
namespace {

constexpr double longest = 256; // map pixels
constexpr float farthest = 500;
constexpr double latest = 1000;        // ticks
constexpr float most_loops_lived = 16; // a particle is drawn once for each
constexpr std::array<std::string_view, 8> shape_names{"puff", "spark", "chunk", "glow", "ring", "drop", "beam", "web"};

float read_number(const TomlValue& value, double least, double most, std::optional<double> fallback = {}) {
    return static_cast<float>(value.number(least, most, fallback));
}

Range read_range(const TomlValue& value, double least, double most, std::optional<Range> fallback = {}) {
    if (!value.present() && fallback) { return *fallback; }
    if (!value.is_list()) {
        const float only = read_number(value, least, most);
        return {only, only};
    }
    const std::vector<double> ends = value.numbers(2, least, most);
    if (ends[0] > ends[1]) { value.refuse("must give its smaller number first"); }
    return {static_cast<float>(ends[0]), static_cast<float>(ends[1])};
}

Curve<float> read_curve(const TomlValue& value, double most, std::vector<float> fallback) {
    if (!value.present()) { return {std::move(fallback)}; }
    if (!value.is_list()) { return {{read_number(value, 0, most)}}; }
    Curve<float> curve;
    for (const TomlValue& point : value.items()) { curve.points.push_back(read_number(point, 0, most)); }
    if (curve.points.empty()) { value.refuse("must have at least one number"); }
    return curve;
}

vec3 read_triple(const TomlValue& value, double least, double most, vec3 fallback) {
    if (!value.present()) { return fallback; }
    const std::vector<double> parts = value.numbers(3, least, most);
    return {parts[0], parts[1], parts[2]};
}

// No particle's centre gets further than this from where it is emitted.
float travel_of(const Emitter& emitter) {
    const float life = emitter.life.most;
    return glm::length(emitter.at) + glm::length(emitter.scatter) + emitter.distance.most +
           std::max(emitter.rise, 0.0F) * life + std::max(-emitter.gravity, 0.0F) * square(life) / 2;
}

// The memory that a frame takes grows with the square of its reach, and a cloud's with the cube.
void check_reach(const TomlValue& table, const Emitter& emitter, float travel, float detail) {
    const float reach = travel + emitter.size.most * std::ranges::max(emitter.growth.points);
    const float most = emitter.shape == Shape::puff ? std::min(farthest, farthest / detail) : farthest;
    if (reach > most) {
        table.refuse(fmt::format("has one that reaches {:.0f} map pixels; the limit is {:.0f}", reach, most));
    }
}

// `parent` is null except for a trail.
Emitter read_emitter(const TomlValue& table, const Emitter* parent, const ParticleSystem& effect) {
    table.allow_only({"shape",  "count", "start",   "life",       "at",     "azimuth", "elevation", "distance",
                      "ease",   "rise",  "gravity", "size",       "growth", "opacity", "heat",      "color",
                      "streak", "taper", "width",   "turbulence", "flat",   "trails",  "scatter",   "fade"});
    Emitter emitter;
    emitter.shape = static_cast<Shape>(table["shape"].choice(shape_names));
    const bool is_matter =
        emitter.shape == Shape::puff || emitter.shape == Shape::chunk || emitter.shape == Shape::drop;
    emitter.count = table["count"].integer(1, 500, 1);
    emitter.steady = effect.loops && parent == nullptr && !table["start"].present();
    emitter.start = read_range(table["start"], -latest, latest, Range{0, emitter.steady ? effect.duration() : 0});
    emitter.life = read_range(table["life"], 0.1, latest);
    if (effect.loops && emitter.life.most > most_loops_lived * effect.duration()) {
        table["life"].refuse(fmt::format("must be at most {} times the length of the loop", most_loops_lived));
    }

    emitter.at = read_triple(table["at"], -longest, longest, {});
    emitter.scatter = read_triple(table["scatter"], 0, longest, {});
    emitter.azimuth = read_range(table["azimuth"], -360, 360, Range{0, 360});
    emitter.elevation = read_range(table["elevation"], -90, 90, Range{0, 90});
    emitter.distance = read_range(table["distance"], 0, longest, Range{});
    emitter.ease = read_number(table["ease"], 0.01, latest, 3);
    emitter.rise = read_number(table["rise"], -32, 32, 0);
    emitter.gravity = read_number(table["gravity"], -8, 8, 0);

    emitter.size = read_range(table["size"], 0.05, longest);
    emitter.growth = read_curve(table["growth"], 4, {1});
    emitter.opacity = read_curve(table["opacity"], 4, {1, 0});
    emitter.heat = read_curve(table["heat"], 2, {});
    emitter.color = read_triple(table["color"], 0, 1, vec3(is_matter ? 0.3F : 1.0F));
    emitter.streak = read_number(table["streak"], 0, latest, 1);
    emitter.taper = read_number(table["taper"], -1, 1, 0.7);
    emitter.width = read_number(table["width"], 0.01, 1, 0.15);
    emitter.fade = read_number(table["fade"], 0.1, longest, 1);
    emitter.turbulence = read_number(table["turbulence"], 0, 1, 0);
    emitter.flat = table["flat"].flag(emitter.shape == Shape::ring);
    if (table.error()) { return emitter; }

    check_reach(table, emitter, travel_of(emitter) + (parent ? travel_of(*parent) : 0), effect.detail);
    if (parent != nullptr && table["trails"].present()) { table["trails"].refuse("cannot be given to a trail"); }
    for (const TomlValue& trail : table["trails"].items()) {
        emitter.trails.push_back(read_emitter(trail, &emitter, effect));
    }
    return emitter;
}

constexpr bool is_half_circle(int directions) { return directions == 5 || directions == 9 || directions == 17; }

} // namespace

float ParticleSystem::heading(int direction) const {
    const int around = is_half_circle(directions) ? 2 * (directions - 1) : directions;
    return full_turn * static_cast<float>(direction) / static_cast<float>(around);
}

Result<ParticleSystem> parse_effect(const File& file) {
    const TomlValue root = TomlValue::parse(file);
    root.allow_only({"footprint", "steps", "ticks_per_step", "directions", "seed", "detail", "billow", "bloom",
                     "shadow", "flame", "emitters", "loops", "flies"});
    ParticleSystem effect;
    const std::vector<double> footprint = root["footprint"].numbers(2, 1, longest);
    effect.footprint = {round_to_int(footprint[0]), round_to_int(footprint[1])};
    effect.steps = root["steps"].integer(1, 240);
    effect.ticks_per_step = read_number(root["ticks_per_step"], 0.1, 24, 1);
    effect.directions = root["directions"].integer(1, 64, 1);
    if (effect.directions != 1 && effect.directions % 2 != 0 && !is_half_circle(effect.directions)) {
        root["directions"].refuse("must be 1, 5, 9, 17 or an even number");
    }
    effect.seed = root["seed"].integer(0, 1'000'000, 0);
    effect.loops = root["loops"].flag(false);
    effect.flies = root["flies"].flag(false);

    effect.detail = read_number(root["detail"], 1, hd_texels_per_pixel, hd_texels_per_pixel);
    effect.billow = read_number(root["billow"], 0.1, longest, footprint[0] / 5);
    effect.bloom = read_number(root["bloom"], 0, 2, 0.45);
    effect.shadow = read_number(root["shadow"], 0, 1, effect.flies ? 0 : 0.3);
    for (const TomlValue& color : root["flame"].items()) {
        effect.flame.points.push_back(read_triple(color, 0, 1, {}));
    }
    for (const TomlValue& table : root["emitters"].items()) {
        effect.emitters.push_back(read_emitter(table, nullptr, effect));
    }
    if (effect.emitters.empty()) { root["emitters"].refuse("must have at least one emitter"); }

    if (root.error()) { return fail(*root.error()); }
    return effect;
}

} // namespace craterline::effects
