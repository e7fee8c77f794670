#pragma once

#include "game/net/transport/connection.hpp"
#include "game/new_game.hpp"
#include "game/sim/state.hpp"

namespace craterline {

constexpr std::size_t longest_chat_line = 120, chat_lines_kept = 100; // characters; lines

// All that two players tell each other, besides their turns. Its fields only grow at the end, so that any two releases
// can at least say that they differ.
struct Note {
    enum class Kind : std::uint8_t {
        hello, // `text` is the version, and `number` the checksum of the rules
        map,   // from the host: `bytes` is the map, and `number` the seed
        seat,  // the sender's place in `factions`; `number` is 1 when ready
        start, // from the host: `factions`
        chat,  // `text`
    };
    Kind kind = Kind::chat;
    std::string text = {};
    std::uint32_t number = 0;
    std::array<int, linked_players> factions = {};
    ByteBuffer bytes = {};
};

struct ChatLine {
    PlayerId speaker = 0;
    std::string text;

    friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

// One short line of sound UTF-8, without control characters or marks that turn the direction of writing.
std::string plain_line(std::string_view text);

// The connection to the other player and what has been said on it, which the lobby hands on to the game.
class Peer {
public:
    // The host is player 0.
    Peer(std::unique_ptr<net::Connection> connection, PlayerId player)
        : connection_(std::move(connection)), player_(player) {}

    net::Connection& connection() const { return *connection_; }
    PlayerId player() const { return player_; }
    PlayerId other() const { return 1 - player_; }
    Error error(std::string cause) const { return error_in(connection_->address().text(), std::move(cause)); }

    void send(const Note& note) const;
    // None if it makes no sense.
    static std::optional<Note> read(Bytes message);

    void say(std::string_view text);
    void hear(std::string_view text) { add_line(other(), text); }
    const std::deque<ChatLine>& chat() const { return chat_; }
    // Those that are no longer kept count too.
    std::size_t lines_said() const { return lines_said_; }

private:
    bool add_line(PlayerId speaker, std::string_view text);

    std::unique_ptr<net::Connection> connection_;
    PlayerId player_;
    std::deque<ChatLine> chat_;
    std::size_t lines_said_ = 0;
};

} // namespace craterline
