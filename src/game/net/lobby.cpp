#include "game/net/lobby.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "game/net/sent_map.hpp"
#include "game/rules_file.hpp"
#include "game/sim/archive.hpp"
#include "io/recording/blocks.hpp"

namespace craterline {
namespace {

using Came = net::Arrival::Kind;

// A held arrow key changes the faction faster than the other side takes messages.
constexpr double seconds_between_seats = 2 / net::messages_a_second;

} // namespace

Result<std::unique_ptr<Lobby>> Lobby::open(const Meeting& meeting, const GameChoice& choice, const FileTree& data,
                                           const std::string& version, LinkTiming timing) {
    CRL_TRY(const auto rules, load_rules(data));
    CRL_TRY(const int faction, faction_named(choice.factions[0], *rules));
    std::unique_ptr<Lobby> lobby(new Lobby);
    lobby->timing_ = timing;
    lobby->rules_ = rules;
    lobby->hello_ = {Note::Kind::hello, version, recording::checksum_of(sim::archived(*rules))};
    CRL_TRY(meeting.hosts ? lobby->choose_map(choice, data) : Result<void>());
    CRL_TRY(auto connection,
            meeting.hosts ? net::Connection::host(meeting.address) : net::Connection::join(meeting.address));
    lobby->peer_ = std::make_unique<Peer>(std::move(connection), meeting.hosts ? 0 : 1);
    lobby->sit({faction});
    return lobby;
}

// The host plays on what the guest will unpack, and so finds out now if the guest would refuse it.
Result<void> Lobby::choose_map(const GameChoice& choice, const FileTree& data) {
    CRL_TRY(const sim::GameMap map, map_for(choice, data));
    seed_ = choice.seed;
    sent_map_ = {.kind = Note::Kind::map, .number = seed_, .bytes = pack_map(map)};
    map_ = unpack_map(sent_map_.bytes, *rules_);
    // A note takes up to two bytes for each.
    if (map_ && 2 * sent_map_.bytes.size() + 64 < net::largest_from_host) { return {}; }
    if (map.terrain.mosaic) {
        return fail(
            error_in(choice.map, "this map cannot be sent: with its art, it is past the limit of 512 KiB packed"));
    }
    return fail(error_in(choice.map, "this map cannot be sent: it is too large, or has units that need an owner"));
}

void Lobby::part(std::string cause) {
    fault_ = peer_->error(std::move(cause));
    peer_->connection().dismiss();
    phase_ = Phase::alone;
    seats_[peer_->other()] = {};
    seat_told_.reset();
}

void Lobby::check(const Note& hello) {
    if (hello.text != hello_.text) {
        return part(fmt::format("the other player has version {}, and this is version {}",
                                excerpt(plain_line(hello.text)), hello_.text));
    }
    if (hello.number != hello_.number) {
        return part("the other player has different rules; both need the same rules.toml");
    }
    phase_ = Phase::seated;
    fault_.reset();
    if (hosts()) { peer_->send(sent_map_); }
}

void Lobby::hear(const Note& note) {
    if (phase_ == Phase::greeting && note.kind == Note::Kind::hello) { return check(note); }
    if (phase_ != Phase::seated) { return; }
    if (note.kind == Note::Kind::chat) { peer_->hear(note.text); }
    if (const int faction = note.factions[peer_->other()]; note.kind == Note::Kind::seat) {
        seats_[peer_->other()] = {is_faction(faction) ? faction : random_faction, note.number == 1};
    }
    if (note.kind == Note::Kind::map && !map_) {
        seed_ = note.number;
        map_ = unpack_map(note.bytes, *rules_);
        if (!map_) { part("the host sent a map that makes no sense"); }
    }
    if (note.kind == Note::Kind::start && !hosts() && map_ && is_faction(note.factions[0]) &&
        is_faction(note.factions[1])) {
        starting_factions_ = note.factions;
    }
}

void Lobby::handle(const net::Arrival& arrival) {
    if (arrival.kind == Came::joined) {
        phase_ = Phase::greeting;
        in_phase_.restart();
        peer_->send(hello_);
    }
    if (arrival.kind == Came::left) {
        part(phase_ == Phase::alone ? "nobody answers, or not this version of the game" : "the other player left");
    }
    if (arrival.kind == Came::turned_away) { part("that game has its two players"); }
    if (arrival.kind == Came::wrong_code) {
        part(peer_->connection().address().join_code.empty() ? "that game needs its join code, as HOST:PORT/CODE"
                                                             : "the join code is wrong");
    }
    if (const std::optional<Note> note = arrival.kind == Came::message ? Peer::read(arrival.bytes) : std::nullopt) {
        hear(*note);
    }
}

void Lobby::mind_the_time() {
    const bool is_overdue = in_phase_.seconds() > timing_.patience / 2;
    if (phase_ == Phase::alone && is_overdue && !hosts() && !fault_) { part("nobody answers"); }
    if (phase_ == Phase::greeting && is_overdue) { part("what answered is not this game"); }
    if (phase_ == Phase::seated && peer_->connection().silent_seconds() > timing_.patience) {
        part("the other player went silent");
    }
    const Seat own = seats_[peer_->player()];
    if (has_company() && map_ && seat_told_ != own && since_seat_told_.seconds() > seconds_between_seats) {
        peer_->send({.kind = Note::Kind::seat, .number = own.ready ? 1U : 0U, .factions = {own.faction, own.faction}});
        seat_told_ = own;
        since_seat_told_.restart();
    }
}

std::optional<LinkedGame> Lobby::poll(int wait_ms) {
    peer_->connection().poll(wait_ms);
    // What follows the start is for the link.
    for (std::optional<net::Arrival> arrival; !starting_factions_ && (arrival = peer_->connection().take());) {
        handle(*arrival);
    }
    mind_the_time();
    if (hosts() && has_company() && seats_[0].ready && seats_[1].ready) {
        const auto settled = settled_factions({seats_[0].faction, seats_[1].faction}, seed_, *rules_);
        starting_factions_ = {settled[0], settled[1]};
        peer_->send({.kind = Note::Kind::start, .factions = *starting_factions_});
    }
    if (!starting_factions_) { return std::nullopt; }
    const sim::Setup setup{.factions = {starting_factions_->front(), starting_factions_->back()},
                           .levels = {sim::Level::human, sim::Level::human},
                           .seed = seed_};
    auto match = std::make_unique<sim::Match>(rules_, *map_, setup);
    return LinkedGame{std::move(match), std::make_unique<Link>(std::move(peer_), timing_)};
}

} // namespace craterline
