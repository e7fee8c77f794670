#include "client/game_clock.hpp"

namespace craterline {

Result<void> GameClock::pass(double seconds) {
    const double wanted = paused_ ? time_ : time_ + seconds * speed_ * 1000 / playback_.setting().tick_ms;
    Result<void> played = playback_.play_to(wanted, Waiting::poll);
    const double tick = playback_.frame().tick;
    // After the last tick, deaths and explosions still play out.
    const double latest = playback_.next_tick() ? wanted : tick + (playback_.ended() ? longest_animation : 0);
    time_ = std::max(std::min(wanted, latest), tick);
    return played;
}

Result<void> GameClock::go_to(double time) {
    const Timeline* timeline = playback_.timeline();
    if (!timeline) { return {}; }
    // A live feed has one tick more than it has shown.
    time_ = std::clamp<double>(time, timeline->first(), std::max(timeline->last(), playback_.next_tick().value_or(0)));
    return playback_.play_to(time_, Waiting::poll);
}

void GameClock::change_speed(int steps) { speed_ = std::clamp(std::ldexp(speed_, steps), 0.25, 16.0); }

} // namespace craterline
