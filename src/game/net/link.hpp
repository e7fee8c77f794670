#pragma once

#include "game/net/peer.hpp"
#include "game/net/transport/delay_fitter.hpp"
#include "game/net/transport/stopwatch.hpp"
#include "game/sim/match.hpp"

namespace craterline {

struct LinkTiming {
    double speed = 1;     // times real time, to which the delay is fitted
    double patience = 20; // seconds of silence that end it
};

// Keeps a match in step with the other player's. A turn is a tick.
class Link {
public:
    Link(std::unique_ptr<Peer> peer, LinkTiming timing);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    // Gives the other player a moment to get the last turns and hashes.
    ~Link();

    Peer& peer() const { return *peer_; }
    PlayerId player() const { return peer_->player(); }
    int delay() const { return lockstep_.delay(); }
    void submit(const sim::Command& command) { lockstep_.submit(sim::encode(command)); }

    // Both must be called many times a second, even after the end: the first before any steps, and the second after.
    void receive(int wait_ms = 0);
    void transmit();
    // False while the other player's turn has not come.
    bool step(sim::Match& match);
    // Waits until every tick that was played is known to be the same on both sides.
    Result<void> confirm();

    // How long `step` has been failing, and how much longer it may.
    double seconds_waited() const { return waiting_ ? waiting_->seconds() : 0; }
    double seconds_left() const { return timing_.patience - seconds_waited(); }
    // Why the game cannot go on.
    const std::optional<Error>& fault() const { return fault_; }

private:
    void fit_delay() { lockstep_.set_delay(fitter_.next(peer_->connection().round_trip())); }
    std::optional<std::string> find_fault() const;

    std::unique_ptr<Peer> peer_;
    LinkTiming timing_;
    net::Lockstep lockstep_;
    net::DelayFitter fitter_;
    net::Stopwatch since_sent_;
    std::optional<net::Stopwatch> waiting_;
    bool other_has_left_ = false;
    std::optional<Error> fault_;
};

// What a lobby leads to. With no link, a game against the computer.
struct LinkedGame {
    std::unique_ptr<sim::Match> match;
    std::unique_ptr<Link> link = {};
};

} // namespace craterline
