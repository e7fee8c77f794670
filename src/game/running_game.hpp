#pragma once

#include "game/net/link.hpp"
#include "io/recording/file_recorder.hpp"
#include "io/review/chronicle.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// A match as one player has it: played in real time, kept in step with the other player's, and recorded.
class RunningGame {
public:
    // `warn` hears of a recording that cannot be finished.
    RunningGame(LinkedGame game, std::filesystem::path recording, Warn warn);
    RunningGame(const RunningGame&) = delete;
    RunningGame& operator=(const RunningGame&) = delete;
    ~RunningGame() { finish_recording(); }

    sim::Match& match() const { return *match_; }
    PlayerId player() const { return player_; }
    // Null in a game against the computer.
    Link* link() const { return link_.get(); }
    const Snapshot& seen() const { return seen_; }
    // Of all players, since the game was begun or loaded. It is not for the player's eyes until the end.
    const Chronicle& chronicle() const { return chronicle_; }
    Tick first_tick() const { return first_tick_; }
    // How far on it is towards the next tick, from 0 to 1.
    double between_ticks() const { return between_ticks_; }

    // The one way that this player's commands go out.
    void submit(const sim::Command& command);
    // The ticks by which a command is obeyed later than it would be in a game against the computer.
    int input_delay() const { return link_ ? link_->delay() : 0; }
    // Plays the ticks that are due. `before_tick` is called again while the other player is waited for.
    void pass(double seconds, const std::function<void()>& before_tick, const std::function<void()>& after_tick);

    const std::filesystem::path& recording() const { return recording_; }
    // Why the recording has stopped, once. The game goes on without it.
    std::optional<Error> take_recording_fault() { return std::exchange(recording_fault_, std::nullopt); }
    // And the chronicle.
    void finish_recording();

private:
    // False while the other player is waited for.
    bool play_tick();

    std::unique_ptr<sim::Match> match_;
    std::unique_ptr<Link> link_;
    PlayerId player_;
    Snapshot seen_;
    Tick first_tick_;
    Chronicle chronicle_;
    double between_ticks_ = 0;
    std::filesystem::path recording_;
    std::unique_ptr<FileRecorder> recorder_;
    std::optional<Error> recording_fault_;
    Warn warn_;
};

} // namespace craterline
