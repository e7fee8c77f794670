#include "art/sources/starcraft/starcraft_source.hpp"

#include <ranges>
#include <set>

#include "art/sources/starcraft/script_pose.hpp"

namespace craterline {

void InstallSprites::begin(const Snapshot& seen, MapRect area, bool from_beside) {
    area_ = area.grown(reach);
    sprites_.clear();
    pieces_.clear();
    art_.make_room();
    find_fed_units(seen);
    add_decorations(seen);
    for (const SeenSprite& shown : seen.sprites) {
        if (!from_beside || !shown.sprite.unit) { add_fed(shown); }
    }
}

void InstallSprites::find_fed_units(const Snapshot& seen) {
    fed_units_.clear();
    feed_has_art_ = false;
    for (const SeenSprite& shown : seen.sprites) {
        const auto is_body = [&](const RawImage& raw) {
            return raw.mode != starcraft::shadow_mode && art_.install().images().image(raw.id) != nullptr;
        };
        if (std::ranges::none_of(shown.sprite.images, is_body)) { continue; }
        feed_has_art_ = true;
        if (shown.sprite.unit && !shown.sprite.turret) { fed_units_[*shown.sprite.unit] = nullptr; }
    }
    if (fed_units_.empty()) { return; }
    for (const SeenUnit& unit : seen.units) {
        const auto fed = fed_units_.find(unit.id);
        if (fed != fed_units_.end() && unit.presence != Presence::remembered && unit.presence != Presence::dying) {
            fed->second = &unit;
        }
    }
}

void InstallSprites::add_piece(int id, std::size_t frame, Piece piece) {
    starcraft::Install& install = art_.install();
    piece.image = install.images().image(id);
    if (piece.image == nullptr || frame >= piece.image->frame_count()) { return; }
    piece.choice.frame = frame;
    piece.clickable = install.tables().images.empty() || install.tables().images[id].clickable;
    pieces_.push_back(piece);
    ++sprites_.back().count;
}

void InstallSprites::add_fed(const SeenSprite& shown) {
    const RawSprite& sprite = shown.sprite;
    const auto fed = sprite.unit ? fed_units_.find(*sprite.unit) : fed_units_.end();
    // Without art for its body, the unit is posed as if the feed had no sprites.
    if (sprite.unit && fed == fed_units_.end()) { return; }
    const SeenUnit* unit = sprite.unit ? fed->second : nullptr;

    sprites_.push_back({unit, sprite.at, sprite.elevation, sprite.turret, !sprite.turret, pieces_.size()});
    for (const RawImage& raw : std::views::reverse(sprite.images)) {
        if (raw.mode == starcraft::health_bar_mode) { continue; }
        RawMode mode = raw_mode(raw.mode, shown.color);
        // One feed serves every viewer, so its mode cannot know who detects the unit.
        if (unit != nullptr && (unit->cloak > 0 || unit->presence == Presence::undetected)) {
            mode.appearance = appearance_of(*unit, 0);
        }
        add_piece(raw.id, raw.frame, {.choice = {.mirrored = raw.flip}, .offset = raw.offset, .mode = mode});
    }
}

void InstallSprites::add_decorations(const Snapshot& seen) {
    if (seen.terrain->decorations.empty() || !art_.install().tables().can_pose()) { return; }
    // A simulation's sprites include the decorations that are in sight.
    std::set<std::pair<int, int>> fed;
    for (const SeenSprite& shown : seen.sprites) {
        if (!shown.sprite.unit) { fed.emplace(pixel_at(shown.sprite.at).x, pixel_at(shown.sprite.at).y); }
    }
    for (const Decoration& placed : seen.terrain->decorations) {
        if (placed.sprite >= starcraft::sprite_count || !area_.contains(placed.at) ||
            fed.contains({placed.at.x, placed.at.y}) ||
            seen.sight.value_or(tile_at(placed.at), TileSight::visible) == TileSight::unexplored) {
            continue;
        }
        add_shot(script_pose_of(placed, seen.time, art_.install()),
                 {{.at = position_of(placed.at)}, {.color = placed.color}});
    }
}

void InstallSprites::add(const SeenUnit& unit, const TypeArt& look, float bearing) {
    if (!in_reach(unit.stance.at)) { return; }
    const ScriptPose pose = script_pose_of(unit, look, art_.install(), bearing);
    Wearer wearer{.sprite = {&unit, unit.stance.at, unit.elevation, false, pose.turret == nullptr},
                  .appearance = appearance_of(unit, pose.warp),
                  .hides_overlays = unit.cloak >= 1 || unit.burrow >= 1};
    add_shot(*pose.body, wearer);
    if (!pose.turret) { return; }
    wearer.sprite.turret = wearer.sprite.carries_bar = true;
    wearer.offset = {pose.body->mount_x, pose.body->mount_y};
    add_shot(*pose.turret, wearer);
}

void InstallSprites::add_shot(const starcraft::Keyframe& keyframe, const Wearer& wearer) {
    sprites_.emplace_back(wearer.sprite).first = pieces_.size();
    for (int current = 0; const starcraft::ScriptImage& posed : keyframe.images) {
        if (posed.sprite != std::exchange(current, posed.sprite)) {
            const int elevation = posed.rise == starcraft::ScriptImage::on_ground
                                      ? burrowed_elevation
                                      : std::clamp(wearer.sprite.elevation + posed.rise, 0, highest_elevation);
            sprites_.push_back({.at = wearer.sprite.at, .elevation = elevation, .first = pieces_.size()});
        }
        const starcraft::ImageRow& row = art_.install().tables().images[posed.id];
        if (wearer.hides_overlays && !row.shows_when_cloaked) { continue; }
        RawMode mode = raw_mode(row.mode, wearer.appearance.color);
        if (!mode.appearance.shimmer) { mode.appearance = wearer.appearance; }
        add_piece(posed.id, posed.frame,
                  {.choice = {.mirrored = posed.mirrored},
                   .offset = wearer.offset + MapPoint{posed.x, posed.y},
                   .mode = mode});
    }
}

} // namespace craterline
