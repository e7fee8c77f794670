#include "art/sources/starcraft/script_recorder.hpp"

#include <unordered_map>

namespace craterline::starcraft {
namespace {

constexpr int settling_ticks = 80; // the longest start is a tank's going into siege, at 64
constexpr int longest_reel = 720;
constexpr int shortest_reel_with_dice = 360; // or the first fall of the dice would be the only one

void prepare(ScriptRunner& runner, const AnimationRequest& request) {
    const auto settle = [&] {
        for (int tick = 0; tick < settling_ticks; ++tick) { runner.tick(); }
    };
    const auto go_through = [&](Animation animation) {
        runner.start(animation);
        settle();
    };
    settle();
    if (request.built) { go_through(Animation::built); }
    if (request.joined) { go_through(Animation::landing); }
    if (request.lifted) { go_through(Animation::lift_off); }
    runner.face(request.direction);
    if (request.animation != Animation::init) { runner.start(request.animation); }
}

} // namespace

Keyframes record_animation(ScriptRunner& runner, const AnimationRequest& request) {
    prepare(runner, request);
    const bool attacks = request.animation == Animation::ground_attack;
    Keyframes keyframes{.loop_start = longest_reel / 2, .length = longest_reel, .rolls_dice = runner.rolled_dice()};
    bool still_rolls = false;
    std::unordered_map<std::string, int> first_seen;
    for (int tick = 0; tick < longest_reel; ++tick) {
        const int phase = attacks ? tick % request.attack_period : 0;
        if (attacks && phase == 0 && tick > 0 && runner.may_attack_again()) {
            runner.start(Animation::ground_attack_again);
        }
        runner.tick();
        still_rolls = runner.rolled_dice() || still_rolls;
        const auto [seen, is_new] = first_seen.try_emplace(runner.state() + std::to_string(phase), tick);
        if (!is_new && (!still_rolls || tick >= shortest_reel_with_dice)) {
            keyframes.loop_start = seen->second;
            keyframes.length = tick;
            break;
        }
        Keyframe keyframe = runner.keyframe();
        const Keyframe* last = keyframes.frames.empty() ? nullptr : &keyframes.frames.back();
        if (last == nullptr || last->images != keyframe.images || last->mount_x != keyframe.mount_x ||
            last->mount_y != keyframe.mount_y) {
            keyframe.tick = tick;
            keyframes.frames.push_back(std::move(keyframe));
        }
    }
    keyframes.rolls_dice = keyframes.rolls_dice || still_rolls;
    return keyframes;
}

} // namespace craterline::starcraft
