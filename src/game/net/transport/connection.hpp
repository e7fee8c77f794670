#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "game/net/transport/address.hpp"

namespace craterline::net {

// What is past these is dropped. docs/reference/limits.md lists them for users.
constexpr std::size_t largest_from_host = std::size_t{1} << 20, largest_from_guest = 4096, largest_datagram = 4096;
constexpr double messages_a_second = 20, messages_in_a_burst = 40;

struct Arrival {
    enum class Kind : std::uint8_t {
        joined,
        message,  // every one arrives, in order
        datagram, // may be lost, but is never older than the one before
        left,
        turned_away, // by a host that has its guest
        wrong_code,  // or none, where the host has one
    };
    Kind kind;
    ByteBuffer bytes = {};
};

// In seconds.
struct RoundTrip {
    double mean = 0, deviation = 0;
};

// Whether only this machine can reach an IPv4 address, which is in the order of the network.
bool is_loopback(std::uint32_t address);

// The way to at most one peer. A caller becomes the peer by showing that it has the join code, and all after that is
// sealed. Nothing happens between calls.
class Connection {
public:
    // Unless it is given a join code, it makes one for any address but loopback.
    static Result<std::unique_ptr<Connection>> host(const Address& address);
    static Result<std::unique_ptr<Connection>> join(const Address& address);
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    // Waits up to a second for the peer to hear of it.
    virtual ~Connection() = default;

    // The host's, with the port and the code that it got.
    virtual const Address& address() const = 0;
    // Does a bounded amount of work, however much has come. Waits up to that long for the first of it.
    virtual void poll(int wait_ms) = 0;
    virtual std::optional<Arrival> take() = 0;
    // With no peer, these do nothing.
    virtual void send_message(Bytes bytes) = 0;
    virtual void send_datagram(Bytes bytes) = 0;

    // The peer still gets the messages that were sent. A host is then free for another.
    virtual void dismiss() = 0;
    virtual void admit_no_more() = 0;
    virtual RoundTrip round_trip() const = 0;
    // A peer that has nothing to say still says so, four times a second.
    virtual double silent_seconds() const = 0;
};

} // namespace craterline::net
