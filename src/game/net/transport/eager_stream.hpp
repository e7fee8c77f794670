#pragma once

#include "base/bytes.hpp"

namespace craterline::net {

// Bytes both ways, whole and in order, over datagrams that get lost. Each datagram repeats what the peer has not yet
// acknowledged, so a loss costs the time until the next one. A reliable message would hold the game up for a timeout
// and another trip.
class EagerStream {
public:
    void write(Bytes bytes) { unacknowledged_.insert(unacknowledged_.end(), bytes.begin(), bytes.end()); }
    std::size_t unacknowledged() const { return unacknowledged_.size(); }
    Bytes unread() const { return unread_; }
    void consume(std::size_t count) { unread_.erase(unread_.begin(), unread_.begin() + std::ptrdiff_t(count)); }

    ByteBuffer datagram() const;
    // One that makes no sense is dropped, and so is one that comes while too much is unread.
    void receive(Bytes datagram);

private:
    ByteBuffer unacknowledged_, unread_;
    std::int64_t acknowledged_ = 0, received_ = 0; // bytes since the start
};

} // namespace craterline::net
