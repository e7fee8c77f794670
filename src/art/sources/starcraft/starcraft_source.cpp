#include "art/sources/starcraft/starcraft_source.hpp"

#include <charconv>
#include <ranges>
#include <set>
#include <unordered_map>

#include "art/sources/starcraft/script_pose.hpp"
#include "art/sources/starcraft/tileset.hpp"
#include "art/sources/starcraft/tilesets.hpp"

namespace craterline::starcraft {
namespace {

constexpr int image_reach = 384; // no image is further than this many map pixels from its sprite

// -1 for any other name.
int unit_id_named(std::string_view name) {
    constexpr std::string_view prefix = "starcraft:";
    if (!name.starts_with(prefix)) { return -1; }
    int id = 0;
    const char* const end = name.data() + name.size();
    const std::from_chars_result read = std::from_chars(name.data() + prefix.size(), end, id);
    return read.ec == std::errc() && read.ptr == end ? id : -1;
}

// A map with no tileset counts as the first.
int tileset_of(Mood mood) {
    static_assert(std::ranges::equal(std::span(mood_names).subspan(1), tileset_names));
    return std::max(static_cast<int>(mood) - 1, 0);
}

// By the number that the game has for a draw mode.
PosedImage image_in_mode(int mode, Pixel color) {
    switch (mode) {
        case 2:
        case 3:
        case 4:
        case 8: return {.appearance = {.opacity = 0, .shimmer = true}};
        case 5:
        case 6:
        case 7: return {.appearance = {.color = color, .opacity = cloaked_opacity}};
        case shadow_mode: return {.mode = LayerMode::shadow};
        case 12: return {.appearance = {.color = color, .warp = 0.5F}};
        case 16: return {.appearance = {.color = color, .hallucination = true}};
        case 17: return {.mode = LayerMode::additive};
        default: return {.appearance = {.color = color}};
    }
}

// Passes over what the install has no art for.
void add_image(Install& install, int id, FrameChoice choice, MapPoint offset, PosedImage image, PosedSprites& out) {
    image.image = install.images().image(id);
    if (image.image == nullptr || choice.frame >= image.image->frame_count()) { return; }
    image.choice = choice;
    image.offset = position_of(offset);
    image.reach = image.image->reach();
    image.clickable = install.tables().images.empty() || install.tables().images[id].clickable;
    out.add_image() = image;
}

struct KeyframeStyle {
    Appearance appearance;
    MapPoint offset;
    bool hides_overlays = false;
};

// To the sprite that was begun last. Those that its script makes, such as its remains, follow it.
void add_keyframe(Install& install, const Keyframe& keyframe, const KeyframeStyle& style, PosedSprites& out) {
    const PosedSprite owner = out.sprites().back();
    for (int current = 0; const ScriptImage& posed : keyframe.images) {
        if (posed.sprite != std::exchange(current, posed.sprite)) {
            const bool lies = posed.rise == ScriptImage::on_ground;
            out.begin_sprite(
                nullptr, owner.at,
                lies ? burrowed_elevation : std::clamp(owner.elevation + posed.rise, 0, highest_elevation));
        }
        const ImageRow& row = install.tables().images[posed.id];
        if (style.hides_overlays && !row.shows_when_cloaked) { continue; }
        PosedImage image = image_in_mode(row.mode, style.appearance.color);
        if (!image.appearance.shimmer) { image.appearance = style.appearance; }
        add_image(install, posed.id, {posed.frame, posed.mirrored}, style.offset + MapPoint{posed.x, posed.y}, image,
                  out);
    }
}

void add_given_sprite(Install& install, const SeenSprite& shown, const SeenUnit* unit, PosedSprites& out) {
    const RawSprite& given = shown.sprite;
    PosedSprite& sprite = out.begin_sprite(unit, given.at, given.elevation);
    sprite.part = given.turret ? PosedSprite::Part::turret : PosedSprite::Part::body;
    sprite.is_over_body = given.turret;
    sprite.carries_bar = !given.turret;
    for (const RawImage& raw : std::views::reverse(given.images)) {
        if (raw.mode == health_bar_mode) { continue; }
        PosedImage image = image_in_mode(raw.mode, shown.color);
        // One feed serves every viewer, so its mode cannot know who detects the unit.
        if (unit != nullptr && (unit->cloak > 0 || unit->presence == Presence::undetected)) {
            image.appearance = appearance_of(*unit, 0);
        }
        add_image(install, raw.id, {static_cast<std::size_t>(raw.frame), raw.flip}, raw.offset, image, out);
    }
}

} // namespace

Install& StarcraftSource::install() { return install_ ? *install_ : install_.emplace(files_, warn_); }

bool StarcraftSource::has(const std::string& name) {
    const int id = unit_id_named(name);
    return id >= 0 && install().unit(id) != nullptr;
}

TypeArt StarcraftSource::open(const std::string& name) {
    return {.source = this, .id = unit_id_named(name), .reach = image_reach, .is_scripted = true};
}

void StarcraftSource::use_terrain(const Terrain& terrain) {
    const int tileset = tileset_of(terrain.mood);
    if (std::exchange(tileset_, tileset) != tileset) { install().use_tileset(tileset); }
}

std::optional<TileArt> StarcraftSource::tile_art(const Terrain& terrain) {
    if (terrain.tile_ids.empty()) { return std::nullopt; }
    std::optional<Tileset> tileset =
        Tileset::open(files_, mood_names[static_cast<std::size_t>(terrain.mood)], terrain.tile_ids.values(), warn_);
    if (!tileset) { return std::nullopt; }
    TileArt art{std::move(tileset->megatiles), TileGrid<std::uint16_t>(terrain.tiles())};
    std::ranges::transform(terrain.tile_ids.values(), art.frames.values().begin(),
                           [&](std::uint16_t id) { return tileset->groups.megatile_of(id); });
    // `install` has no creep of its own.
    if (tileset->has_creep) {
        std::ranges::copy(tileset->groups.creep_megatiles(), std::back_inserter(art.creep_frames));
        art.creep_edges = std::move(tileset->creep_edges);
    }
    return art;
}

void StarcraftSource::pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) {
    if (install_) { install_->make_room(); }
    pose_decorations(seen, viewpoint.area.grown(image_reach), out);
    pose_given_sprites(seen, viewpoint, out);
}

void StarcraftSource::pose_decorations(const Snapshot& seen, MapRect area, PosedSprites& out) {
    if (seen.terrain->decorations.empty() || !install().tables().can_pose()) { return; }
    // A simulation's sprites include the decorations that are in sight.
    std::set<std::pair<int, int>> given;
    for (const SeenSprite& shown : seen.sprites) {
        if (!shown.sprite.unit) { given.emplace(pixel_at(shown.sprite.at).x, pixel_at(shown.sprite.at).y); }
    }
    for (const Decoration& placed : seen.terrain->decorations) {
        const bool is_explored = seen.sight.value_or(tile_at(placed.at), TileSight::visible) != TileSight::unexplored;
        if (placed.sprite < sprite_count && is_explored && area.contains(placed.at) &&
            !given.contains({placed.at.x, placed.at.y})) {
            out.begin_sprite(nullptr, position_of(placed.at), ground_elevation);
            add_keyframe(install(), script_pose_of(placed, seen.time, install()), {{.color = placed.color}}, out);
        }
    }
}

void StarcraftSource::pose_given_sprites(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) {
    // Without art for its body, a unit is posed as if the feed had no sprites.
    const auto is_body = [&](const RawImage& raw) {
        return raw.mode != shadow_mode && install().images().image(raw.id) != nullptr;
    };
    std::unordered_map<UnitId, const SeenUnit*> given; // null for one that is not seen
    for (const SeenSprite& shown : seen.sprites) {
        if (std::ranges::none_of(shown.sprite.images, is_body)) { continue; }
        out.note_given_deaths();
        if (shown.sprite.unit && !shown.sprite.turret) {
            given[*shown.sprite.unit] = nullptr;
            out.note_given(*shown.sprite.unit);
        }
    }
    for (const SeenUnit& unit : given.empty() ? std::span<const SeenUnit>() : seen.units) {
        const bool is_alive = unit.presence != Presence::remembered && unit.presence != Presence::dying;
        if (is_alive && given.contains(unit.id)) { given[unit.id] = &unit; }
    }
    for (const SeenSprite& shown : seen.sprites) {
        if (!shown.sprite.unit) {
            add_given_sprite(install(), shown, nullptr, out);
        } else if (!viewpoint.eye && given.contains(*shown.sprite.unit)) { // it is posed for a camera above it
            add_given_sprite(install(), shown, given[*shown.sprite.unit], out);
        }
    }
}

void StarcraftSource::pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) {
    const ScriptPose pose = script_pose_of(unit, art, install(), viewpoint.bearing_to(unit.stance.at));
    KeyframeStyle style{appearance_of(unit, pose.warp), {}, unit.cloak >= 1 || unit.burrow >= 1};
    PosedSprite& body = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
    body.carries_bar = pose.turret == nullptr;
    body.scale = scale_of(unit, {});
    add_keyframe(install(), *pose.body, style, out);
    if (!pose.turret) { return; }

    PosedSprite& turret = out.begin_sprite(&unit, unit.stance.at, unit.elevation);
    turret.part = PosedSprite::Part::turret;
    turret.is_over_body = true;
    turret.carries_bar = true;
    turret.scale = scale_of(unit, {});
    style.offset = {pose.body->mount_x, pose.body->mount_y};
    add_keyframe(install(), *pose.turret, style, out);
}

UnitMarks StarcraftSource::marks_of(const SeenUnit& unit, const TypeArt& art) {
    constexpr int bar_below_circle = 8;
    const UnitArt& own = *install().unit(art.id);
    ArtImage* circle = install().images().image(first_circle_image + own.sprite.circle);
    if (circle != nullptr && circle->frame_count() == 0) { circle = nullptr; }
    const int height = circle ? circle->frame_size(0).height / hd_texels_per_pixel : unit.type->size.height;
    return {circle, own.sprite.circle_y, !own.row.invincible,
            UnitMarks::BoxedBar{own.sprite.bar_width, own.sprite.circle_y + height / 2 + bar_below_circle}};
}

} // namespace craterline::starcraft
