#pragma once

#include "game/net/transport/connection.hpp"
#include "game/net/transport/eager_stream.hpp"

namespace craterline::net {

constexpr std::size_t commands_in_a_turn = 32, largest_command = 4096;
constexpr int shortest_delay = 2, longest_delay = 120; // turns

// One player's commands for one turn.
using Turn = std::vector<ByteBuffer>;

// One side of a game in which a turn is played once both players' commands for it are known. It has no socket and no
// clock. The two sides need not agree on a delay, since each only says what it does in which turn.
class Lockstep {
public:
    struct Turns {
        Turn own, other;
    };

    // For the first turn that is still open and has room. One that is empty or too large is dropped.
    void submit(ByteBuffer command);
    // Takes effect at once when it grows, and a turn at a time when it shrinks. The first call starts the game.
    void set_delay(int turns);
    int delay() const { return delay_; }

    // None while the other player's is missing. Whoever plays it calls `played` with the hash of the outcome.
    std::optional<Turns> take_turn();
    void played(std::uint64_t hash);
    int turns_played() const { return played_; }
    int turns_agreed() const { return agreed_; }

    // Both end the game. Turns count from 1.
    std::optional<int> first_bad_turn() const { return differs_ ? std::optional(agreed_ + 1) : std::nullopt; }
    bool heard_nonsense() const { return heard_nonsense_; }

    ByteBuffer datagram() const { return stream_.datagram(); }
    void receive(Bytes datagram);
    bool all_is_delivered() const { return stream_.unacknowledged() == 0; }

private:
    void close_turns();
    bool read_entry(Bytes& from);
    void read_stream();

    EagerStream stream_;
    int delay_ = 0, played_ = 0, agreed_ = 0;
    std::deque<ByteBuffer> submitted_;
    Turn arriving_;
    std::deque<Turn> own_turns_, other_turns_;
    std::deque<std::uint64_t> own_hashes_, other_hashes_; // not yet compared
    bool differs_ = false, heard_nonsense_ = false;
};

} // namespace craterline::net
