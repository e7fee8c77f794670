#include "game/net/transport/eager_stream.hpp"

#include "base/varint.hpp"
#include "game/net/transport/connection.hpp"

// A datagram is how many bytes its sender has received, where its own bytes start in the stream, and those bytes.
namespace craterline::net {
namespace {

constexpr std::size_t most_unread = 65'536;

} // namespace

ByteBuffer EagerStream::datagram() const {
    ByteBuffer bytes;
    append_varint(bytes, received_);
    append_varint(bytes, acknowledged_);
    const Bytes oldest = Bytes(unacknowledged_).first(std::min(unacknowledged(), largest_datagram - bytes.size()));
    bytes.insert(bytes.end(), oldest.begin(), oldest.end());
    return bytes;
}

void EagerStream::receive(Bytes datagram) {
    const std::int64_t has = take_varint(datagram).value_or(-1);
    const std::int64_t start = take_varint(datagram).value_or(-1);
    if (has < 0 || has > acknowledged_ + std::ssize(unacknowledged_) || start < 0 || start > received_) { return; }
    if (has > acknowledged_) {
        unacknowledged_.erase(unacknowledged_.begin(), unacknowledged_.begin() + (has - acknowledged_));
        acknowledged_ = has;
    }
    if (const std::int64_t known = received_ - start; known < std::ssize(datagram) && unread_.size() < most_unread) {
        unread_.insert(unread_.end(), datagram.begin() + known, datagram.end());
        received_ = start + std::ssize(datagram);
    }
}

} // namespace craterline::net
