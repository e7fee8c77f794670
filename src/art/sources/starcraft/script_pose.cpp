#include "art/sources/starcraft/script_pose.hpp"

#include "art/pose.hpp"
#include "base/math/hash.hpp"

namespace craterline::starcraft {
namespace {

constexpr int variants = 4;
constexpr int warp_rift_image = 211;
constexpr float warps_in_from = 0.98F; // of its progress

int direction_of(float heading) {
    const float turns = heading / 360 - std::floor(heading / 360);
    return floor_to_int(turns * direction_count + 0.5F);
}

// Each race builds in its own way, and the scripts tell which this is.
AnimationRequest unfinished_building(const SeenUnit& unit, const UnitArt& art, Install& install, float& warp) {
    const auto is_there = [&](int image) { return install.images().image(image) != nullptr; };
    const int finished = art.sprite.image;
    const int site = art.row.construction_image != 0 ? art.row.construction_image : finished;
    const bool warps = install.has_animation(finished, Animation::warp_in);
    if (warps && is_there(warp_rift_image)) {
        if (unit.progress < warps_in_from) { return {warp_rift_image}; }
        warp = (1 - unit.progress) / (1 - warps_in_from);
        return {finished};
    }
    if (warps || !is_there(site)) {
        warp = 1 - unit.progress;
        return {finished};
    }
    const bool grows = site != finished && install.has_animation(site, Animation::almost_built);
    const int stage = floor_to_int(unit.progress * (grows ? 4.0F : 5.0F));
    if (stage >= 3 && !grows) { return {.image = finished, .animation = Animation::almost_built}; }
    constexpr std::array stages{Animation::init, Animation::special_1, Animation::special_2};
    return {.image = site, .animation = stages[std::clamp(stage, 0, 2)]};
}

// A field shrinks at 750, 500 and 250 of the usual 1,500.
Animation mineral_field(float left) {
    constexpr std::array sizes{Animation::special_1, Animation::special_2, Animation::almost_built, Animation::init};
    return sizes[std::clamp(floor_to_int(left * 6), 0, 3)];
}

Animation animation_of(const SeenUnit& unit, const UnitArt& art) {
    const UnitRow& row = art.row;
    if (unit.presence == Presence::dying) { return Animation::death; }
    if (art.is_mineral_field) { return mineral_field(unit.health); }
    if (unit.burrow > 0) { return Animation::burrow; }
    if (row.building && unit.flying) { return Animation::init; }
    switch (unit.action) {
        case Action::move: return Animation::walking;
        case Action::attack: return Animation::ground_attack;
        case Action::gather:
        case Action::build:
            if (row.worker) { return Animation::almost_built; }
            return row.building ? Animation::working : Animation::init;
        case Action::idle: break;
    }
    return Animation::init;
}

} // namespace

ScriptPose script_pose_of(const SeenUnit& unit, const TypeArt& type_art, Install& install, float bearing) {
    const UnitArt& art = *install.unit(type_art.id);
    ScriptPose pose;
    AnimationRequest request{art.sprite.image, art.row.building, art.row.add_on, art.row.building && unit.flying,
                             animation_of(unit, art)};
    if (unit.progress < 1 && art.row.building) {
        request = unfinished_building(unit, art, install, pose.warp);
    } else {
        pose.warp = 1 - unit.progress;
    }
    const bool attacks = request.animation == Animation::ground_attack;
    request.attack_period = attacks ? round_to_int(type_art.ticks_between_shots()) : 1;
    request.variant = static_cast<int>(unit.id & (variants - 1));

    const auto keyframe_of = [&](AnimationRequest asked, float heading) {
        asked.direction = direction_of(heading - bearing);
        const Keyframes& keyframes = install.keyframes(asked);
        if (asked.animation != Animation::burrow) {
            return &keyframes.at(attacks ? attack_age(unit) : unit.action_age);
        }
        // Coming up is going down played backwards.
        return &keyframes.at(unit.burrow * static_cast<float>(keyframes.loop_start) +
                             (unit.burrow < 1 ? 0 : unit.action_age));
    };
    if (art.turret_image && unit.presence != Presence::dying) {
        AnimationRequest turret = request;
        turret.image = *art.turret_image;
        pose.turret = keyframe_of(turret, unit.stance.turret_heading);
        if (attacks) { request.animation = Animation::init; }
    }
    pose.body = keyframe_of(request, unit.stance.heading);
    return pose;
}

const Keyframe& script_pose_of(const Decoration& decoration, double time, Install& install) {
    const auto variant = static_cast<int>(hash_position(decoration.at.x, decoration.at.y) % variants);
    return install.keyframes({.image = install.tables().sprites[decoration.sprite].image, .variant = variant}).at(time);
}

} // namespace craterline::starcraft
