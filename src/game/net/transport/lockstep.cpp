#include "game/net/transport/lockstep.hpp"

#include <algorithm>
#include <utility>

#include "base/varint.hpp"

namespace craterline::net {
namespace {

// An entry of the stream starts with one of these, or else with the length of the command that follows.
constexpr std::int64_t end_of_turn = 0, hash_follows = -1;
constexpr std::size_t longest_varint = 10;

// No honest peer gets further ahead than both delays together. One that tries is simply not listened to.
constexpr std::size_t furthest_ahead = 4 * longest_delay;
constexpr std::size_t most_undelivered = std::size_t{1} << 20;

template <class Item>
Item take_first(std::deque<Item>& queue) {
    Item first = std::move(queue.front());
    queue.pop_front();
    return first;
}

} // namespace

void Lockstep::submit(ByteBuffer command) {
    if (!command.empty() && command.size() <= largest_command) { submitted_.push_back(std::move(command)); }
}

void Lockstep::set_delay(int turns) {
    delay_ = std::clamp(turns, shortest_delay, longest_delay);
    close_turns();
}

void Lockstep::close_turns() {
    while (std::ssize(own_turns_) < delay_) {
        Turn& turn = own_turns_.emplace_back();
        ByteBuffer entries;
        while (!submitted_.empty() && turn.size() < commands_in_a_turn) {
            const ByteBuffer& command = turn.emplace_back(take_first(submitted_));
            append_varint(entries, std::ssize(command));
            entries.insert(entries.end(), command.begin(), command.end());
        }
        append_varint(entries, end_of_turn);
        stream_.write(entries);
    }
}

std::optional<Lockstep::Turns> Lockstep::take_turn() {
    const bool is_ignored = own_hashes_.size() >= furthest_ahead || stream_.unacknowledged() > most_undelivered;
    if (own_turns_.empty() || other_turns_.empty() || is_ignored || differs_ || heard_nonsense_) {
        return std::nullopt;
    }
    return Turns{take_first(own_turns_), take_first(other_turns_)};
}

void Lockstep::played(std::uint64_t hash) {
    ++played_;
    own_hashes_.push_back(hash);
    ByteBuffer entry;
    append_varint(entry, hash_follows);
    append_varint(entry, static_cast<std::int64_t>(hash));
    stream_.write(entry);
    close_turns();
    read_stream();
}

// False when it has not all come yet, or never can.
bool Lockstep::read_entry(Bytes& from) {
    const auto number = [&] {
        const bool has_room = from.size() >= longest_varint;
        const std::optional<std::int64_t> value = take_varint(from);
        heard_nonsense_ = !value && has_room;
        return value;
    };
    const std::optional<std::int64_t> head = number();
    if (!head) { return false; }
    if (*head == end_of_turn) {
        other_turns_.push_back(std::exchange(arriving_, {}));
        return true;
    }
    if (*head == hash_follows) {
        const std::optional<std::int64_t> hash = number();
        if (hash) { other_hashes_.push_back(static_cast<std::uint64_t>(*hash)); }
        return hash.has_value();
    }
    const auto size = static_cast<std::uint64_t>(*head);
    heard_nonsense_ = size > largest_command || arriving_.size() == commands_in_a_turn;
    if (heard_nonsense_ || size > from.size()) { return false; }
    arriving_.emplace_back(from.begin(), from.begin() + *head);
    from = from.subspan(size);
    return true;
}

void Lockstep::read_stream() {
    Bytes left = stream_.unread();
    for (Bytes rest = left; !heard_nonsense_ && std::max(other_turns_.size(), other_hashes_.size()) < furthest_ahead &&
                            read_entry(rest);) {
        left = rest;
    }
    stream_.consume(stream_.unread().size() - left.size());
    while (!differs_ && !own_hashes_.empty() && !other_hashes_.empty()) {
        differs_ = take_first(own_hashes_) != take_first(other_hashes_);
        agreed_ += differs_ ? 0 : 1;
    }
}

void Lockstep::receive(Bytes datagram) {
    stream_.receive(datagram);
    read_stream();
}

} // namespace craterline::net
