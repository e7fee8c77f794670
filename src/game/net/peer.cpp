#include "game/net/peer.hpp"

#include <bit>

#include "base/text.hpp"
#include "game/sim/archive.hpp"

namespace craterline {

void fields(auto& io, sim::is<Note> auto& n) { io(n.kind, n.text, n.number, n.factions, n.bytes); }

namespace {

// `character` is a byte and the continuation bytes after it.
bool is_plain(std::string_view character) {
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const auto first = static_cast<std::uint8_t>(character.front());
    const auto ones = static_cast<std::size_t>(std::countl_one(first));
    if (ones == 1 || ones > 4 || character.size() != std::max<std::size_t>(ones, 1)) { return false; }
    char32_t code = first & (0x7FU >> ones);
    for (const char next : character.substr(1)) { code = code << 6 | (next & 0x3F); }
    const auto is_in = [&](char32_t from, char32_t to) { return code >= from && code <= to; };
    return is_in(std::max(least_of_length[ones], U' '), 0x10FFFF) && !is_in(0x7F, 0x9F) && !is_in(0xD800, 0xDFFF) &&
           !is_in(0x2028, 0x202E) && !is_in(0x2066, 0x2069);
}

} // namespace

std::string plain_line(std::string_view text) {
    std::string line;
    for (std::size_t at = 0, count = 0; at < text.size() && count < longest_chat_line; at = next_character(text, at)) {
        if (const std::string_view character = text.substr(at, next_character(text, at) - at); is_plain(character)) {
            line += character;
            ++count;
        }
    }
    return std::string(trimmed(line));
}

void Peer::send(const Note& note) const { connection_->send_message(sim::archived(note)); }

std::optional<Note> Peer::read(Bytes message) { return sim::unarchived<Note>(message); }

bool Peer::add_line(PlayerId speaker, std::string_view text) {
    std::string line = plain_line(text);
    if (line.empty()) { return false; }
    if (chat_.size() == chat_lines_kept) { chat_.pop_front(); }
    chat_.push_back({speaker, std::move(line)});
    ++lines_said_;
    return true;
}

void Peer::say(std::string_view text) {
    if (add_line(player_, text)) { send({Note::Kind::chat, chat_.back().text}); }
}

} // namespace craterline
