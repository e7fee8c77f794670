#include "art/sources/sheet_source.hpp"

#include <ranges>

#include <fmt/core.h>

#include "art/pose.hpp"

namespace craterline {
namespace {

std::string sheet_path(const std::string& name) { return fmt::format("art/{}.toml", name); }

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

} // namespace

bool SheetSource::has(const std::string& name) { return files_.contains(sheet_path(name)); }

Result<ArtImage*> SheetSource::image(const std::string& path) {
    std::unique_ptr<ArtImage>& known = images_[path];
    if (!known) {
        CRL_TRY(const File file, files_.read(path));
        CRL_TRY(known, ArtImage::open(file));
    }
    return known.get();
}

const SpriteSet* SheetSource::sprite_set(const std::string& name) {
    const auto [known, added] = sprite_sets_.try_emplace(name);
    if (added) {
        const auto find_image = [this](const std::string& image_name) { return image("art/" + image_name); };
        Result<SpriteSet> parsed = files_.read(sheet_path(name)).and_then([&](const File& file) {
            return parse_sprite_set(file, find_image);
        });
        if (parsed) {
            known->second.emplace(std::move(*parsed)).stem = name;
        } else {
            parsed.error().cause += fmt::format("; \"{}\" is drawn as a marker", name);
            warn_(parsed.error());
        }
    }
    return known->second ? &*known->second : nullptr;
}

const SpriteSet* SheetSource::from_eye_level(const SpriteSet& from_above) {
    const auto [known, added] = from_eye_level_.try_emplace(&from_above);
    if (!added) { return known->second; }
    // Art that has been laid over a type must not be seen as that type's from eye level.
    const std::string name = "low/" + from_above.stem;
    if (files_.find_all(sheet_path(name)).size() >= files_.find_all(sheet_path(from_above.stem)).size()) {
        known->second = sprite_set(name);
    }
    return known->second;
}

TypeArt SheetSource::open(const std::string& name) {
    const SpriteSet* sprites = sprite_set(name);
    if (!sprites) { return {}; }
    return {.source = this, .sprites = sprites, .reach = ceil_div(sprites->reach, hd_texels_per_pixel)};
}

void SheetSource::pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) {
    const SpriteSet* upright = viewpoint.eye ? from_eye_level(*art.sprites) : nullptr;
    const SpriteSet& sprites = upright ? *upright : *art.sprites;
    Pose pose = pose_of(unit, sprites);
    if (!pose.clip) { return; }

    float heading = unit.stance.heading;
    float turret_heading = unit.stance.turret_heading;
    if (viewpoint.eye) {
        const float bearing = viewpoint.bearing_to(unit.stance.at);
        heading = std::fmod((turns(*art.sprites) ? heading : 0) - bearing, 360.0F);
        turret_heading = std::fmod(turret_heading - bearing, 360.0F);
        if (pose.clip->loops) { pose.step = coarser_step(pose.step, length_of(unit.stance.at - *viewpoint.eye)); }
    }

    const Appearance appearance = appearance_of(unit, pose.warp);
    const bool is_burrowed = unit.burrow > 0;
    // From above, a turret is sorted by itself, so that it is over the hulls beside its own.
    const bool has_turret = sprites.has_turret && !viewpoint.eye;
    const auto add_part = [&](bool is_turret) {
        PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
        sprite.part = is_turret ? PosedSprite::Part::turret : PosedSprite::Part::body;
        sprite.is_over_body = is_turret;
        sprite.carries_bar = is_turret == has_turret && (!is_burrowed || viewpoint.eye);
        sprite.scale = art.scale;
        sprite.tint = art.tint;
        sprite.sunk = unit.burrow;
        sprite.sprites = &sprites;
        sprite.is_upright = upright != nullptr;
        for (const ClipLayer& layer : std::views::reverse(pose.clip->layers)) {
            // A turret's shadow falls on the ground, not on the hull.
            const bool is_shadow = layer.mode == LayerMode::shadow;
            if ((has_turret && layer.turret && !is_shadow) != is_turret || (is_shadow && is_burrowed)) { continue; }
            add_layer(layer, pose.step, layer.turret ? turret_heading : heading, appearance, out);
        }
    };
    add_part(false);
    if (has_turret) { add_part(true); }
    if (is_burrowed) { pose_mound(unit, viewpoint, has_turret, out); }
}

void SheetSource::pose_mound(const SeenUnit& unit, const Viewpoint& viewpoint, bool is_over_body, PosedSprites& out) {
    PosedSprite& sprite = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
    sprite.part = PosedSprite::Part::mound;
    sprite.is_over_body = is_over_body;
    sprite.carries_bar = !viewpoint.eye;

    const SpriteSet* mound = sprite_set("mound");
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
