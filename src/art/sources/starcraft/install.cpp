#include "art/sources/starcraft/install.hpp"

#include "art/sources/starcraft/script_recorder.hpp"
#include "art/sources/starcraft/summary.hpp"
#include "art/sources/starcraft/tilesets.hpp"
#include "base/limits.hpp"

namespace craterline::starcraft {
namespace {

constexpr std::size_t most_keyframe_bytes = 24 * limits::mebibyte;

} // namespace

Install::Install(const FileTree& files, const Warn& warn)
    : warn_(warn), tables_(load_tables(files, warn)), images_(files, tables_, warn) {
    if (const std::optional<std::string> gaps = summary_of_gaps(files, tables_, images_)) {
        warn(error_in("--data", *gaps));
    }
}

const UnitArt* Install::unit(int id) {
    if (!tables_.can_pose() || id < 0 || id >= unit_count) { return nullptr; }
    const auto [known, added] = units_.try_emplace(id);
    if (added) {
        UnitArt art{tables_.units[id], tables_.sprite_of_unit(id), id >= 176 && id <= 178};
        if (art.row.turret) { art.turret_image = tables_.sprite_of_unit(*art.row.turret).image; }
        if (images_.image(art.sprite.image) != nullptr &&
            (!art.turret_image || images_.image(*art.turret_image) != nullptr)) {
            known->second = art;
        }
    }
    return known->second ? &*known->second : nullptr;
}

bool Install::has_animation(int image, Animation animation) const {
    return tables_.scripts->address_of(tables_.images[image].script, animation) != 0;
}

const Keyframes& Install::recorded(const AnimationRequest& request) {
    const auto [known, added] = keyframes_.try_emplace(request);
    if (!added) { return known->second; }
    ScriptRunner runner(tables_, images_, tileset_, request);
    known->second = record_animation(runner, request);
    if (runner.fault() && !std::exchange(has_warned_of_scripts_, true)) { warn_(*runner.fault()); }
    keyframe_bytes_ += sizeof(*known);
    for (const Keyframe& keyframe : known->second.frames) {
        keyframe_bytes_ += 2 * sizeof(Keyframe) + std::span(keyframe.images).size_bytes();
    }
    return known->second;
}

const Keyframes& Install::keyframes(const AnimationRequest& request) {
    AnimationRequest first = request;
    first.variant = 0;
    const Keyframes& plain = recorded(first);
    return plain.rolls_dice && request.variant != 0 ? recorded(request) : plain;
}

void Install::use_tileset(int tileset) {
    if (std::exchange(tileset_, tileset) == tileset) { return; }
    images_.use_palette_of(tileset_names[tileset]);
    keyframes_.clear();
    keyframe_bytes_ = 0;
}

void Install::make_room() {
    if (keyframe_bytes_ < most_keyframe_bytes) { return; }
    keyframes_.clear();
    keyframe_bytes_ = 0;
}

} // namespace craterline::starcraft
