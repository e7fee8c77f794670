#include "art/sources/clip_source.hpp"

#include <ranges>

#include <fmt/core.h>

#include "base/text.hpp"
#include "draw/mesh/sprite_camera.hpp"

namespace craterline {
namespace {

// What is drawn one way from above faces south whatever its heading, and its low art counts directions from there.
bool turns(const SpriteSet& from_above) {
    return std::ranges::any_of(from_above.clip(ClipName::idle)->layers, [](const ClipLayer& layer) {
        return !layer.turret && layer.mode != LayerMode::shadow && layer.directions > 1;
    });
}

// With its headings counted from the line of sight.
Stance as_seen(Stance stance, const SpriteSet& from_above, const Viewpoint& viewpoint) {
    const float bearing = viewpoint.bearing_to(stance.at);
    stance.heading = std::fmod((turns(from_above) ? stance.heading : 0) - bearing, 360.0F);
    stance.turret_heading = std::fmod(stance.turret_heading - bearing, 360.0F);
    return stance;
}

Appearance rising_over(const SeenUnit& unit) {
    return {.opacity = std::min(2 * unit.burrow, appearance_of(unit, 0).opacity)};
}

PosedImage& add_layer(const ClipLayer& layer, int step, float heading, const Appearance& appearance,
                      PosedSprites& out) {
    PosedImage& image = out.add_image();
    image.image = layer.image;
    image.choice = layer.frame_for(step, heading);
    image.reach = layer.reach;
    image.mode = layer.mode;
    image.appearance = appearance;
    return image;
}

// Where a turret that is not in the middle of its hull is drawn, from the unit's position.
MapPosition turret_offset(const SpriteSet& sprites, float heading) {
    if (sprites.turret_pivot == MapPosition{}) { return {}; }
    const MapPosition ahead =
        way_of(models::SpriteCamera::facing(turns(sprites) ? heading : default_heading).heading * 180 / pi);
    const MapPosition at = ahead * sprites.turret_pivot.y + MapPosition{-ahead.y, ahead.x} * sprites.turret_pivot.x;
    return {at.x, at.y * std::sin(models::overhead_elevation)};
}

// With `is_still`, only the first pose of the model shows, whatever the set's own images do.
PosedModel model_of(const SeenUnit& unit, const TypeArt& art, const SpriteSet& sprites, const Pose& pose,
                    bool is_still) {
    const bool moves = !is_still && pose.clip->steps > 1;
    return {.unit = &unit,
            .sprites = &sprites,
            .clip = pose.clip->of_model,
            .step = moves ? static_cast<float>(pose.step) + pose.between : 0,
            .ticks_per_step = moves ? pose.clip->ticks_per_step : 0,
            .scale = art.scale * unit.scale,
            .tint = art.tint,
            .appearance = appearance_of(unit, pose.warp),
            .staging = art.staging};
}

} // namespace

TypeArt ClipSource::adopt(const std::string& name, Result<SpriteSet> sprites, std::size_t layer) {
    if (!sprites) {
        sprites.error().cause += fmt::format("; \"{}\" is drawn as a marker", name);
        warn_(sprites.error());
        return {};
    }
    SpriteSet& kept = sprite_sets_.emplace_back(std::move(*sprites));
    kept.name = name;
    kept.layer = layer;
    return {.source = this, .sprites = &kept, .reach = ceil_div(kept.reach, hd_texels_per_pixel)};
}

const SpriteSet* ClipSource::from_eye_level(const SpriteSet& from_above) {
    const auto [known, added] = from_eye_level_.try_emplace(&from_above);
    if (!added) { return known->second; }
    // Art that has been laid over a type must not be seen as that type's from eye level.
    const TypeArt* low = find_art_("low/" + from_above.name);
    if (low != nullptr && low->sprites != nullptr && low->sprites->layer >= from_above.layer) {
        known->second = low->sprites;
    }
    return known->second;
}

// It may be misspelt.
void ClipSource::check_clip(const SeenUnit& unit, const SpriteSet& sprites) {
    const std::string& name = unit.clip->name;
    if (sprites.clip(name) != nullptr || std::ranges::count(carrying_clips, name) != 0) { return; }
    if (!missing_clips_.emplace(&sprites, name).second) { return; }
    warn_(error_in(sprites.name, fmt::format("its art has no clip \"{}\", so the action is left out; it has {}",
                                             excerpt(name), join_text(sprites.names_of_clips(), ", "))));
}

void ClipSource::pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) {
    const SpriteSet* upright = viewpoint.eye ? from_eye_level(*art.sprites) : nullptr;
    const SpriteSet& sprites = upright ? *upright : *art.sprites;
    if (unit.clip) { check_clip(unit, *art.sprites); }
    const Pose pose = pose_of(unit, sprites);
    if (!pose.clip) { return; }
    if (unit.burrow > 0 && viewpoint.eye) { pose_solid_mound(unit, out); }
    if (viewpoint.eye && sprites.model) { out.add_model(model_of(unit, art, sprites, pose, upright != nullptr)); }
    if (!viewpoint.eye || !sprites.model || upright != nullptr) {
        pose_images(unit, art, sprites, pose, viewpoint, out);
    }
}

void ClipSource::pose_images(const SeenUnit& unit, const TypeArt& art, const SpriteSet& sprites, const Pose& pose,
                             const Viewpoint& viewpoint, PosedSprites& out) {
    const Stance stance = viewpoint.eye ? as_seen(unit.stance, *art.sprites, viewpoint) : unit.stance;
    const float heading = stance.heading;
    const float turret_heading = stance.turret_heading;

    const Appearance appearance = appearance_of(unit, pose.warp);
    const bool is_burrowed = unit.burrow > 0;
    // From above, a turret is sorted by itself, so that it is over the hulls beside its own.
    const bool has_turret = sprites.has_turret && !viewpoint.eye;
    const MapPosition pivot = turret_offset(sprites, heading);
    const auto add_part = [&](bool is_turret) {
        PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
        sprite.part = is_turret ? PosedSprite::Part::turret : PosedSprite::Part::body;
        sprite.is_over_body = is_turret;
        sprite.carries_bar = is_turret == has_turret && (!is_burrowed || viewpoint.eye);
        sprite.scale = scale_of(unit, art);
        sprite.tint = art.tint;
        sprite.sunk = unit.burrow;
        sprite.sprites = &sprites;
        sprite.is_upright = &sprites != art.sprites;
        for (const ClipLayer& layer : std::views::reverse(pose.clip->layers)) {
            // A turret's shadow falls on the ground, not on the hull.
            const bool is_shadow = layer.mode == LayerMode::shadow;
            if ((has_turret && layer.turret && !is_shadow) != is_turret || (is_shadow && is_burrowed)) { continue; }
            PosedImage& image = add_layer(layer, pose.step, layer.turret ? turret_heading : heading, appearance, out);
            if (layer.turret) { image.offset = pivot; }
        }
    };
    add_part(false);
    if (has_turret) { add_part(true); }
    if (is_burrowed && !viewpoint.eye) { pose_mound(unit, has_turret, out); }
}

const SpriteSet* ClipSource::mound() const {
    const TypeArt* art = find_art_("mound");
    return art ? art->sprites : nullptr;
}

void ClipSource::pose_mound(const SeenUnit& unit, bool is_over_body, PosedSprites& out) {
    PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
    sprite.part = PosedSprite::Part::mound;
    sprite.is_over_body = is_over_body;
    sprite.carries_bar = true;
    sprite.sprites = mound();
    if (!sprite.sprites) { return; }
    sprite.scale = scale_to(unit.type->size, *sprite.sprites);
    for (const ClipLayer& layer : std::views::reverse(sprite.sprites->clip(ClipName::idle)->layers)) {
        add_layer(layer, 0, 0, rising_over(unit), out).clickable = false;
    }
}

void ClipSource::pose_solid_mound(const SeenUnit& unit, PosedSprites& out) {
    const SpriteSet* const sprites = mound();
    if (sprites == nullptr || !sprites->model) { return; }
    out.add_model({.unit = &unit,
                   .sprites = sprites,
                   .scale = scale_to(unit.type->size, *sprites),
                   .appearance = rising_over(unit),
                   .is_mound = true});
}

} // namespace craterline
