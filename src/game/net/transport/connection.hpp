#pragma once

#include <deque>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "game/net/transport/address.hpp"
#include "game/net/transport/stopwatch.hpp"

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

// A UDP socket and at most one peer, over ENet. A caller becomes the peer by showing that it has the join code, and
// all after that is sealed. Nothing happens between calls.
class Connection {
public:
    // Unless it is given a join code, it makes one for any address but loopback.
    static Result<std::unique_ptr<Connection>> host(const Address& address);
    static Result<std::unique_ptr<Connection>> join(const Address& address);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    // Waits up to a second for the peer to hear of it.
    ~Connection();

    // The host's, with the port and the code that it got.
    const Address& address() const { return address_; }
    // Does a bounded amount of work, however much has come. Waits up to that long for the first of it.
    void poll(int wait_ms = 0);
    std::optional<Arrival> take();
    // With no peer, these do nothing.
    void send_message(Bytes bytes);
    void send_datagram(Bytes bytes);

    // The peer still gets the messages that were sent. A host is then free for another.
    void dismiss();
    void admit_no_more() { admits_ = false; }
    RoundTrip round_trip() const;
    // A peer that has nothing to say still says so, four times a second.
    double silent_seconds() const { return since_heard_.seconds(); }

private:
    struct Enet;
    Connection(std::unique_ptr<Enet> enet, Address address, bool hosts);
    void send(Bytes bytes, std::uint8_t channel, std::uint32_t flags);
    void meet();
    void receive(Bytes sealed, std::uint8_t channel);
    bool handle_event(int wait_ms);

    std::unique_ptr<Enet> enet_;
    Address address_;
    bool hosts_, admits_;
    std::deque<Arrival> arrivals_;
    Stopwatch since_heard_, since_sent_, since_message_;
    double message_allowance_ = messages_in_a_burst;
};

} // namespace craterline::net
