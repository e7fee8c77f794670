#include "art/sources/starcraft/script_recorder.hpp"

#include <unordered_map>

namespace craterline::starcraft {
namespace {

constexpr int settling_ticks = 80; // the longest start is a tank's going into siege, at 64
constexpr int longest_reel = 720;
constexpr int shortest_reel_with_dice = 360; // or the first fall of the dice would be the only one

void prepare(ScriptRunner& runner, const Cue& cue) {
    const auto settle = [&] {
        for (int tick = 0; tick < settling_ticks; ++tick) { runner.tick(); }
    };
    const auto go_through = [&](Animation animation) {
        runner.start(animation);
        settle();
    };
    settle();
    if (cue.built) { go_through(Animation::built); }
    if (cue.joined) { go_through(Animation::landing); }
    if (cue.lifted) { go_through(Animation::lift_off); }
    runner.face(cue.direction);
    if (cue.animation != Animation::init) { runner.start(cue.animation); }
}

} // namespace

Reel film(ScriptRunner& runner, const Cue& cue) {
    prepare(runner, cue);
    const bool attacks = cue.animation == Animation::ground_attack;
    Reel reel{.loop_start = longest_reel / 2, .length = longest_reel, .rolls_dice = runner.rolled_dice()};
    bool still_rolls = false;
    std::unordered_map<std::string, int> first_seen;
    for (int tick = 0; tick < longest_reel; ++tick) {
        const int phase = attacks ? tick % cue.attack_period : 0;
        if (attacks && phase == 0 && tick > 0 && runner.may_attack_again()) {
            runner.start(Animation::ground_attack_again);
        }
        runner.tick();
        still_rolls = runner.rolled_dice() || still_rolls;
        const auto [seen, is_new] = first_seen.try_emplace(runner.state() + std::to_string(phase), tick);
        if (!is_new && (!still_rolls || tick >= shortest_reel_with_dice)) {
            reel.loop_start = seen->second;
            reel.length = tick;
            break;
        }
        Shot shot = runner.shot();
        const Shot* last = reel.shots.empty() ? nullptr : &reel.shots.back();
        if (last == nullptr || last->images != shot.images || last->mount_x != shot.mount_x ||
            last->mount_y != shot.mount_y) {
            shot.tick = tick;
            reel.shots.push_back(std::move(shot));
        }
    }
    reel.rolls_dice = reel.rolls_dice || still_rolls;
    return reel;
}

} // namespace craterline::starcraft
