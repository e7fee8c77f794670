#pragma once

#include "game/net/link.hpp"
#include "game/net/transport/stopwatch.hpp"
#include "game/new_game.hpp"

namespace craterline {

// Where to host, or whom to join.
struct Meeting {
    net::Address address;
    bool hosts = false;
};

struct Seat {
    int faction = random_faction;
    bool ready = false;

    friend bool operator==(const Seat&, const Seat&) = default;
};

// Two players before their game: they compare versions and rules, the host sends the map, each chooses a faction, and
// the game starts when both are ready. A host that loses its guest waits for another.
class Lobby {
public:
    // Of `choice`, the first faction is this player's. The map and the seed are the host's.
    static Result<std::unique_ptr<Lobby>> open(const Meeting& meeting, const GameChoice& choice, const FileTree& data,
                                               const std::string& version, LinkTiming timing = {});

    // To be called many times a second. Gives the game once it starts, which is the end of the lobby.
    std::optional<LinkedGame> poll(int wait_ms = 0);

    Peer& peer() const { return *peer_; }
    bool hosts() const { return peer_->player() == 0; }
    const std::shared_ptr<const sim::Rules>& rules() const { return rules_; }
    // A guest has none at first.
    const std::optional<sim::GameMap>& map() const { return map_; }
    std::uint32_t seed() const { return seed_; }
    bool has_company() const { return phase_ == Phase::seated; }
    const std::array<Seat, linked_players>& seats() const { return seats_; }
    void sit(Seat seat) { seats_[peer_->player()] = seat; }
    // Why the other player was lost. For a guest that is final.
    const std::optional<Error>& fault() const { return fault_; }

private:
    enum class Phase : std::uint8_t { alone, greeting, seated };

    Lobby() = default;
    Result<void> choose_map(const GameChoice& choice, const FileTree& data);
    void part(std::string cause);
    void check(const Note& hello);
    void hear(const Note& note);
    void handle(const net::Arrival& arrival);
    void mind_the_time();
    bool is_faction(int faction) const { return faction >= 0 && faction < std::ssize(rules_->factions); }

    std::unique_ptr<Peer> peer_;
    LinkTiming timing_;
    std::shared_ptr<const sim::Rules> rules_;
    Note hello_, sent_map_;
    std::optional<sim::GameMap> map_;
    std::uint32_t seed_ = 0;

    Phase phase_ = Phase::alone;
    net::Stopwatch in_phase_, since_seat_told_;
    std::array<Seat, linked_players> seats_;
    std::optional<Seat> seat_told_;
    std::optional<std::array<int, linked_players>> starting_factions_;
    std::optional<Error> fault_;
};

} // namespace craterline
