#include "game/net/link.hpp"

#include <fmt/core.h>

namespace craterline {
namespace {

constexpr double seconds_to_deliver = 1.5;
constexpr int nap_ms = 5;

} // namespace

Link::Link(std::unique_ptr<Peer> peer, LinkTiming timing)
    : peer_(std::move(peer)), timing_(timing), fitter_(1 / (sim::ticks_a_second * timing.speed)) {
    peer_->connection().admit_no_more();
    fit_delay();
}

Link::~Link() {
    const net::Stopwatch waited;
    while (!lockstep_.all_is_delivered() && !other_has_left_ &&
           std::max(waited.seconds(), peer_->connection().silent_seconds()) < seconds_to_deliver) {
        transmit();
        receive(nap_ms);
    }
}

void Link::receive(int wait_ms) {
    using Came = net::Arrival::Kind;
    net::Connection& connection = peer_->connection();
    connection.poll(wait_ms);
    while (const std::optional<net::Arrival> arrival = connection.take()) {
        if (arrival->kind == Came::datagram) { lockstep_.receive(arrival->bytes); }
        const std::optional<Note> note = arrival->kind == Came::message ? Peer::read(arrival->bytes) : std::nullopt;
        if (note && note->kind == Note::Kind::chat) { peer_->hear(note->text); }
        other_has_left_ = other_has_left_ || arrival->kind == Came::left || arrival->kind == Came::turned_away;
    }
}

void Link::transmit() {
    if (std::optional<std::string> cause = fault_ ? std::nullopt : find_fault()) {
        fault_ = peer_->error(std::move(*cause));
    }
    if (since_sent_.seconds() < net::seconds_between_datagrams) { return; }
    since_sent_.restart();
    peer_->connection().send_datagram(lockstep_.datagram());
}

std::optional<std::string> Link::find_fault() const {
    if (const std::optional<int> tick = lockstep_.first_bad_turn()) {
        return fmt::format("the two games first differ at tick {}", *tick);
    }
    const auto other_player = [&](std::string_view did) {
        return fmt::format("the other player {} at tick {}", did, lockstep_.turns_played());
    };
    if (lockstep_.heard_nonsense()) { return other_player("sent a turn that makes no sense"); }
    // The turns that were sent before leaving are played first: one may be a resignation.
    if (waiting_ && other_has_left_) { return other_player("left"); }
    if (seconds_left() < 0) { return other_player("went silent"); }
    return std::nullopt;
}

bool Link::step(sim::Match& match) {
    if (fault_) { return false; }
    std::optional<net::Lockstep::Turns> turns = lockstep_.take_turn();
    if (!turns) {
        if (!waiting_ && match.state().winner == sim::undecided) { waiting_.emplace(); }
        return false;
    }
    waiting_.reset();
    // Whose a command is follows from where it came from, and the match lets a player order only their own.
    for (PlayerId side = 0; side < linked_players; ++side) {
        for (ByteBuffer& command : side == player() ? turns->own : turns->other) {
            match.submit(side, std::move(command));
        }
    }
    match.step();
    fit_delay();
    lockstep_.played(match.hash());
    return true;
}

Result<void> Link::confirm() {
    waiting_.emplace();
    while (!fault_ && lockstep_.turns_agreed() < lockstep_.turns_played()) {
        transmit();
        receive(nap_ms);
    }
    waiting_.reset();
    return fault_ ? fail(*fault_) : Result<void>();
}

} // namespace craterline
