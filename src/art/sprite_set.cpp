#include "art/sprite_set.hpp"

#include <fmt/core.h>

#include "formats/text/toml_reader.hpp"

namespace craterline {
namespace {

constexpr std::array<std::string_view, 3> mode_names{"normal", "shadow", "additive"};
constexpr int most_frames = 65535;
constexpr int most_steps = 1024;

ClipLayer layer_from(const TomlValue& entry, int clip_steps, const ImageFinder& find_image) {
    entry.allow_only({"image", "first", "steps", "directions", "mode", "turret"});
    ClipLayer layer{.first = entry["first"].integer(0, most_frames, 0),
                    .steps = entry["steps"].integer(1, most_steps, clip_steps),
                    .directions = entry["directions"].integer(1, 256, 1),
                    .mode = static_cast<LayerMode>(entry["mode"].choice(mode_names, 0)),
                    .turret = entry["turret"].flag(false)};
    const Result<ArtImage*> image = find_image(entry["image"].text());
    if (!image) {
        entry["image"].refuse("cannot be used: " + image.error().message());
        return layer;
    }
    layer.image = *image;
    const std::size_t needed = layer.first + layer.steps * layer.directions;
    if (needed > layer.image->frame_count()) {
        entry["image"].refuse(
            fmt::format("has {} frames, and this layer needs {}", layer.image->frame_count(), needed));
    } else {
        layer.reach = layer.image->reach_of(layer.first, needed - layer.first);
    }
    return layer;
}

Clip clip_from(const TomlValue& table, const ImageFinder& find_image) {
    table.allow_only({"steps", "ticks_per_step", "loops", "layers"});
    Clip clip{.steps = table["steps"].integer(1, most_steps, 1),
              .ticks_per_step = static_cast<float>(table["ticks_per_step"].number(0.1, 1000, 1)),
              .loops = table["loops"].flag(true)};
    for (const TomlValue& entry : table["layers"].items()) {
        clip.layers.push_back(layer_from(entry, clip.steps, find_image));
    }
    return clip;
}

} // namespace

const Clip* SpriteSet::clip(std::string_view clip_name) const {
    if (const auto other = other_clips.find(clip_name); other != other_clips.end()) { return &other->second; }
    const auto own = std::ranges::find(clip_names, clip_name);
    return own == clip_names.end() ? nullptr : clip(static_cast<ClipName>(own - clip_names.begin()));
}

std::vector<std::string> SpriteSet::names_of_clips() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (clips[i]) { names.emplace_back(clip_names[i]); }
    }
    for (const auto& other : other_clips) { names.push_back(other.first); }
    return names;
}

void SpriteSet::add(std::string_view clip_name, Clip added) {
    for (const ClipLayer& each : added.layers) {
        reach = std::max(reach, each.reach);
        has_turret = has_turret || each.turret;
    }
    if (const auto own = std::ranges::find(clip_names, clip_name); own != clip_names.end()) {
        clips[own - clip_names.begin()] = std::move(added);
    } else {
        other_clips.emplace(clip_name, std::move(added));
    }
}

// By area, in sixteenths, so that types of nearly one size share their sprites.
float scale_to(Size size, const SpriteSet& sprites) {
    const double exact = std::sqrt(static_cast<double>(size.area()) / static_cast<double>(sprites.footprint.area()));
    return static_cast<float>(round_to_int(std::clamp(exact, least_art_scale, most_art_scale) * 16)) / 16;
}

Result<SpriteSet> parse_sprite_set(const File& file, const ImageFinder& find_image, const ModelFinder& find_model) {
    const TomlValue root = TomlValue::parse(file);
    root.allow_only({"footprint", "density", "model", "clips"});
    const std::vector<double> footprint = root["footprint"].numbers(2, 1, 4096);
    SpriteSet sprites{.footprint = {round_to_int(footprint[0]), round_to_int(footprint[1])},
                      .density = static_cast<float>(root["density"].number(0.25, 64, hd_texels_per_pixel))};
    for (const TomlValue& table : root["clips"].entries()) { sprites.add(table.key(), clip_from(table, find_image)); }
    if (root["model"].present() && find_model) {
        const auto model = find_model(root["model"].text());
        if (!model) { root["model"].refuse("cannot be used: " + model.error().message()); }
        sprites.model = model.value_or(nullptr);
    }
    if (!sprites.clip(ClipName::idle)) { root["clips"].refuse("needs a clip named idle"); }
    if (root.error()) { return fail(*root.error()); }
    return sprites;
}

} // namespace craterline
