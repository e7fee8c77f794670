#include "art/sources/clip_source.hpp"

#include <ranges>

#include <fmt/core.h>

#include "art/pose.hpp"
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

// Far off, every step of every clip would be art that nobody can make out.
int coarser_step(int step, float distance) {
    constexpr float distance_per_skipped_step = 420; // map pixels
    return step - step % (1 + static_cast<int>(distance / distance_per_skipped_step));
}

// With its headings counted from the line of sight.
Stance as_seen(Stance stance, const SpriteSet& from_above, const Viewpoint& viewpoint, Pose& pose) {
    const float bearing = viewpoint.bearing_to(stance.at);
    stance.heading = std::fmod((turns(from_above) ? stance.heading : 0) - bearing, 360.0F);
    stance.turret_heading = std::fmod(stance.turret_heading - bearing, 360.0F);
    if (pose.clip->loops) { pose.step = coarser_step(pose.step, length_of(stance.at - *viewpoint.eye)); }
    return stance;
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
MapPosition turret_offset(const SpriteSet& sprites, const SpriteSet& from_above, float heading, bool is_from_above) {
    if (sprites.turret_pivot == MapPosition{}) { return {}; }
    if (is_from_above && !turns(from_above)) { heading = default_heading; }
    const float turn = is_from_above ? models::SpriteCamera::facing(heading).heading * 180 / pi : heading;
    const MapPosition ahead = way_of(turn);
    const MapPosition at = ahead * sprites.turret_pivot.y + MapPosition{-ahead.y, ahead.x} * sprites.turret_pivot.x;
    return {at.x, is_from_above ? at.y * std::sin(models::overhead_elevation) : 0};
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
    Pose pose = pose_of(unit, sprites);
    if (!pose.clip) { return; }

    const Stance stance = viewpoint.eye ? as_seen(unit.stance, *art.sprites, viewpoint, pose) : unit.stance;
    const float heading = stance.heading;
    const float turret_heading = stance.turret_heading;

    const Appearance appearance = appearance_of(unit, pose.warp);
    const bool is_burrowed = unit.burrow > 0;
    // From above, a turret is sorted by itself, so that it is over the hulls beside its own.
    const bool has_turret = sprites.has_turret && !viewpoint.eye;
    const MapPosition pivot = turret_offset(sprites, *art.sprites, heading, !viewpoint.eye);
    const auto add_part = [&](bool is_turret) {
        PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
        sprite.part = is_turret ? PosedSprite::Part::turret : PosedSprite::Part::body;
        sprite.is_over_body = is_turret;
        sprite.carries_bar = is_turret == has_turret && (!is_burrowed || viewpoint.eye);
        sprite.scale = scale_of(unit, art);
        sprite.tint = art.tint;
        sprite.sunk = unit.burrow;
        sprite.sprites = &sprites;
        sprite.is_upright = upright != nullptr;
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
    if (is_burrowed) { pose_mound(unit, viewpoint, has_turret, out); }
}

void ClipSource::pose_mound(const SeenUnit& unit, const Viewpoint& viewpoint, bool is_over_body, PosedSprites& out) {
    PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
    sprite.part = PosedSprite::Part::mound;
    sprite.is_over_body = is_over_body;
    sprite.carries_bar = !viewpoint.eye;

    const TypeArt* art = find_art_("mound");
    const SpriteSet* mound = art ? art->sprites : nullptr;
    if (mound != nullptr && viewpoint.eye) { mound = from_eye_level(*mound); }
    if (!mound) { return; }
    sprite.scale = scale_to(unit.type->size, *mound);
    sprite.sprites = mound;
    sprite.is_upright = viewpoint.eye.has_value();
    const Appearance rising{.opacity = std::min(2 * unit.burrow, appearance_of(unit, 0).opacity)};
    for (const ClipLayer& layer : std::views::reverse(mound->clip(ClipName::idle)->layers)) {
        add_layer(layer, 0, 0, rising, out).clickable = false;
    }
}

} // namespace craterline
