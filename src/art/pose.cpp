#include "art/pose.hpp"

namespace craterline {
namespace {

int steps_played(const Clip& clip, float age) {
    return static_cast<int>(std::clamp(age / clip.ticks_per_step, 0.0F, 1e9F));
}

float share_of_step(const Clip& clip, float age) {
    return std::clamp(age / clip.ticks_per_step - static_cast<float>(steps_played(clip, age)), 0.0F, 1.0F);
}

Pose played_once(const Clip* clip, float age) {
    if (clip == nullptr || steps_played(*clip, age) >= clip->steps) { return {}; }
    return {clip, steps_played(*clip, age), 0, share_of_step(*clip, age)};
}

const Clip* first_of(const SpriteSet& sprites, std::initializer_list<ClipName> names) {
    for (const ClipName name : names) {
        if (const Clip* clip = sprites.clip(name)) { return clip; }
    }
    return nullptr;
}

const Clip* clip_for_action(const SeenUnit& unit, const SpriteSet& sprites) {
    const Clip* attack = unit.action == Action::attack ? sprites.clip(ClipName::attack) : nullptr;
    if (attack) { return attack; }
    if (unit.health < damaged_below && sprites.clip(ClipName::damaged) != nullptr) {
        return sprites.clip(ClipName::damaged);
    }
    switch (unit.action) {
        case Action::move: return first_of(sprites, {ClipName::move, ClipName::idle});
        case Action::gather:
        case Action::build: return first_of(sprites, {ClipName::gather, ClipName::working, ClipName::idle});
        case Action::attack:
        case Action::idle: break;
    }
    return sprites.clip(ClipName::idle);
}

} // namespace

Pose pose_of(const SeenUnit& unit, const SpriteSet& sprites) {
    if (unit.presence == Presence::dying) {
        return played_once(first_of(sprites, {ClipName::death, ClipName::collapse}), unit.action_age);
    }
    if (unit.progress < 1) {
        const Clip* rising = sprites.clip(ClipName::construction);
        if (!rising) { return {sprites.clip(ClipName::idle), 0, 1 - unit.progress}; }
        const float risen = unit.progress * static_cast<float>(rising->steps);
        const int step = std::min(static_cast<int>(risen), rising->steps - 1);
        return {rising, step, 0, risen - static_cast<float>(step)};
    }
    const Pose arriving = unit.has_changed_type ? played_once(sprites.clip("arrive"), unit.action_age) : Pose();
    if (arriving.clip) { return arriving; }
    const Clip* named = unit.clip ? sprites.clip(unit.clip->name) : nullptr;
    const Clip& clip = named ? *named : *clip_for_action(unit, sprites);
    const float age = unit.action == Action::attack ? attack_age(unit) : unit.action_age;
    const int step = steps_played(clip, age);
    return {&clip, clip.loops ? step % clip.steps : std::min(step, clip.steps - 1), 0, share_of_step(clip, age)};
}

Pose effect_pose(const SpriteSet& sprites, float age, bool loops) {
    const Clip* clip = sprites.clip(ClipName::idle);
    return loops ? Pose{clip, steps_played(*clip, age) % clip->steps} : played_once(clip, age);
}

} // namespace craterline
