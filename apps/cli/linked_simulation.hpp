#pragma once

#include "game/ai/opponent.hpp"
#include "options.hpp"

// `simulate --host` and `--join`: the computer takes one seat of a game of two players.
namespace craterline {

// A host says on standard error where it listens and whom it turns away, and waits for as long as it takes.
Result<LinkedGame> meet_other_player(const Options& options, const FileTree& data);

// It plays as a person would, through the link, so its plans are no part of the state.
class LinkedComputer {
public:
    LinkedComputer(sim::Match& match, Link& link, sim::Level level, double speed)
        : match_(match), link_(link), level_(level), tick_seconds_(1 / (sim::ticks_a_second * speed)) {}

    // Waits until the tick is due and the other player's turn has come. False once the link has a fault.
    bool step();

private:
    void think();

    sim::Match& match_;
    Link& link_;
    sim::Level level_;
    sim::Plan plan_;
    net::Stopwatch clock_;
    double tick_seconds_, due_ = 0;
};

} // namespace craterline
