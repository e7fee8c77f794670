#include "game/net/transport/connection.hpp"

#include <algorithm>
#include <cerrno>
#include <deque>
#include <list>
#include <system_error>
#include <utility>

#include <enet/enet.h>

#include "game/net/transport/cipher.hpp"
#include "game/net/transport/join_code.hpp"
#include "game/net/transport/stopwatch.hpp"

namespace craterline::net {
namespace {

constexpr std::uint8_t message_channel = 0, datagram_channel = 1;
constexpr std::size_t channels = Cipher::channels;
constexpr std::size_t callers = 16; // so that strangers can be dealt with beside the guest
constexpr std::uint32_t plain_goodbye = 0, host_is_full = 1, code_is_wrong = 2;
constexpr int events_in_a_poll = 1024;
constexpr std::uint32_t ping_ms = 100, goodbye_ms = 1000;
constexpr std::uint32_t never_ms = 600'000; // whoever owns the connection decides how much silence is too much
constexpr double heartbeat_seconds = 0.25;

Result<ENetAddress> resolve(const Address& address) {
    static const bool started = enet_initialize() == 0;
    ENetAddress found{.port = address.port};
    if (started && (enet_address_set_host_ip(&found, address.host.c_str()) == 0 ||
                    enet_address_set_host(&found, address.host.c_str()) == 0)) {
        return found;
    }
    return fail(error_in(address.text(), "no machine has that name"));
}

Result<ENetHost*> open_socket(const ENetAddress* local, std::size_t peers, const Address& name) {
    ENetHost* host = enet_host_create(local, peers, channels, 0, 0);
    if (!host) {
        return fail(error_in(name.text(), "cannot open the port: " + std::generic_category().message(errno)));
    }
    host->checksum = enet_crc32;
    host->maximumPacketSize = 2 * largest_from_host;
    host->maximumWaitingData = 4 * largest_from_host;
    return host;
}

void say_goodbye(ENetPeer* peer, std::uint32_t why) {
    enet_peer_timeout(peer, 0, 3 * goodbye_ms, 3 * goodbye_ms);
    enet_peer_disconnect_later(peer, why);
}

void send_to(ENetPeer* peer, Bytes bytes, std::uint8_t channel, std::uint32_t flags) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (!packet) { throw std::bad_alloc(); }
    if (enet_peer_send(peer, channel, packet) != 0) { enet_packet_destroy(packet); }
    enet_host_flush(peer->host);
}

Arrival::Kind parting_for(std::uint32_t why) {
    if (why == code_is_wrong) { return Arrival::Kind::wrong_code; }
    return why == host_is_full ? Arrival::Kind::turned_away : Arrival::Kind::left;
}

// A call starts with a greeting each way. The guest then sends an empty sealed message, as proof that it has the code,
// and a host that can open that answers with its own.
struct Enet {
    struct Call {
        ENetPeer* peer;
        Cipher cipher;
    };

    ENetHost* host;
    std::list<Call> unproven = {}; // the oldest first
    ENetPeer* peer = nullptr;
    std::optional<Cipher> cipher = {};

    std::list<Call>::iterator call_of(const ENetPeer* caller) {
        return std::ranges::find(unproven, caller, &Call::peer);
    }

    void hang_up(std::list<Call>::iterator call, std::uint32_t why) {
        say_goodbye(call->peer, why);
        unproven.erase(call);
    }

    void greet(ENetPeer* caller, bool hosts, const std::string& join_code) {
        // Callers that never go on must not keep the guest out.
        if (unproven.size() == callers / 2) { hang_up(unproven.begin(), plain_goodbye); }
        if (hosts) { unproven.push_back({caller, Cipher(true, join_code)}); }
        send_to(caller, call_of(caller)->cipher.greeting(), message_channel, ENET_PACKET_FLAG_RELIABLE);
    }

    // Whether the caller has now become the peer.
    bool hear(std::list<Call>::iterator call, Bytes message, bool hosts) {
        const bool is_proof = call->cipher.has_agreed();
        if (is_proof ? !call->cipher.open(message, message_channel) : !call->cipher.agree(message)) {
            // A guest keeps its call, to learn of its end.
            hosts ? hang_up(call, is_proof ? code_is_wrong : plain_goodbye) : say_goodbye(call->peer, plain_goodbye);
            return false;
        }
        if (is_proof == hosts) {
            send_to(call->peer, call->cipher.seal({}, message_channel), message_channel, ENET_PACKET_FLAG_RELIABLE);
        }
        if (!is_proof) { return false; }
        peer = call->peer;
        cipher = call->cipher;
        unproven.erase(call);
        while (!unproven.empty()) { hang_up(unproven.begin(), host_is_full); }
        return true;
    }
};

// Over a UDP socket.
class EnetConnection final : public Connection {
public:
    EnetConnection(std::unique_ptr<Enet> enet, Address address, bool hosts)
        : enet_(std::move(enet)), address_(std::move(address)), hosts_(hosts), admits_(hosts) {}
    ~EnetConnection() override;

    const Address& address() const override { return address_; }
    void poll(int wait_ms) override;
    std::optional<Arrival> take() override;
    void send_message(Bytes bytes) override;
    void send_datagram(Bytes bytes) override;
    void dismiss() override;
    void admit_no_more() override { admits_ = false; }
    RoundTrip round_trip() const override;
    double silent_seconds() const override { return since_heard_.seconds(); }

private:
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

EnetConnection::~EnetConnection() {
    const ENetPeer* leaving = enet_->peer;
    admit_no_more();
    dismiss();
    const Stopwatch waited;
    while (leaving != nullptr && leaving->state != ENET_PEER_STATE_DISCONNECTED &&
           waited.seconds() * 1000 < goodbye_ms) {
        handle_event(5);
    }
    enet_host_destroy(enet_->host);
}

void EnetConnection::dismiss() {
    if (enet_->peer) { say_goodbye(std::exchange(enet_->peer, nullptr), plain_goodbye); }
    while (!hosts_ && !enet_->unproven.empty()) { enet_->hang_up(enet_->unproven.begin(), plain_goodbye); }
    arrivals_.clear();
    enet_host_flush(enet_->host);
}

void EnetConnection::meet() {
    enet_peer_timeout(enet_->peer, 0, never_ms, never_ms);
    enet_peer_ping_interval(enet_->peer, ping_ms);
    // ENet would answer jitter by dropping datagrams, which a game needs all the more then.
    enet_peer_throttle_configure(enet_->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    since_heard_.restart();
    message_allowance_ = messages_in_a_burst;
    arrivals_.push_back({Arrival::Kind::joined});
}

void EnetConnection::receive(Bytes sealed, std::uint8_t channel) {
    const std::optional<ByteBuffer> opened = enet_->cipher->open(sealed, channel);
    if (!opened) { return; }
    const Bytes bytes = *opened;
    since_heard_.restart();
    if (channel == datagram_channel) {
        if (bytes.empty() || bytes.size() > largest_datagram) { return; }
        return arrivals_.push_back({Arrival::Kind::datagram, {bytes.begin(), bytes.end()}});
    }
    message_allowance_ =
        std::min(message_allowance_ + since_message_.seconds() * messages_a_second, messages_in_a_burst);
    since_message_.restart();
    if (message_allowance_ < 1 || bytes.size() > (hosts_ ? largest_from_guest : largest_from_host)) { return; }
    message_allowance_ -= 1;
    arrivals_.push_back({Arrival::Kind::message, {bytes.begin(), bytes.end()}});
}

// False when there is no more for now.
bool EnetConnection::handle_event(int wait_ms) {
    ENetEvent event{};
    // ENet reports a UDP packet that is too long as an error, having dropped it.
    if (const int outcome = enet_host_service(enet_->host, &event, wait_ms); outcome <= 0) { return outcome < 0; }
    const bool is_from_peer = event.peer == enet_->peer;
    const auto call = enet_->call_of(event.peer);
    const bool is_unproven = call != enet_->unproven.end();
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        const bool has_room = hosts_ ? admits_ && enet_->peer == nullptr : is_unproven;
        if (hosts_ && is_unproven) { enet_->unproven.erase(call); } // an earlier caller's, whose place this one has
        has_room ? enet_->greet(event.peer, hosts_, address_.join_code) : say_goodbye(event.peer, host_is_full);
    }
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        const Bytes bytes(event.packet->data, event.packet->dataLength);
        if (is_from_peer) { receive(bytes, event.channelID); }
        if (is_unproven && event.channelID == message_channel && enet_->hear(call, bytes, hosts_)) { meet(); }
        enet_packet_destroy(event.packet);
    }
    if (event.type != ENET_EVENT_TYPE_DISCONNECT) { return true; }
    if (is_unproven) { enet_->unproven.erase(call); }
    if (!is_from_peer && (hosts_ || !is_unproven)) { return true; }
    enet_->peer = nullptr;
    arrivals_.push_back({is_from_peer ? Arrival::Kind::left : parting_for(event.data)});
    return false; // so that what arrives in one poll is all of one peer
}

void EnetConnection::poll(int wait_ms) {
    if (since_sent_.seconds() > heartbeat_seconds) { send_datagram({}); }
    for (int count = 0; count < events_in_a_poll && handle_event(count == 0 ? wait_ms : 0); ++count) {}
}

std::optional<Arrival> EnetConnection::take() {
    if (arrivals_.empty()) { return std::nullopt; }
    Arrival first = std::move(arrivals_.front());
    arrivals_.pop_front();
    return first;
}

void EnetConnection::send(Bytes bytes, std::uint8_t channel, std::uint32_t flags) {
    if (enet_->peer) { send_to(enet_->peer, enet_->cipher->seal(bytes, channel), channel, flags); }
}

void EnetConnection::send_message(Bytes bytes) { send(bytes, message_channel, ENET_PACKET_FLAG_RELIABLE); }

void EnetConnection::send_datagram(Bytes bytes) {
    send(bytes, datagram_channel, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    since_sent_.restart();
}

RoundTrip EnetConnection::round_trip() const {
    if (!enet_->peer) { return {}; }
    return {enet_->peer->roundTripTime / 1000.0, enet_->peer->roundTripTimeVariance / 1000.0};
}

} // namespace

bool is_loopback(std::uint32_t address) { return ENET_NET_TO_HOST_32(address) >> 24 == 127; }

Result<std::unique_ptr<Connection>> Connection::host(const Address& address) {
    CRL_TRY(const ENetAddress local, resolve(address));
    CRL_TRY(ENetHost* const host, open_socket(&local, callers, address));
    const std::string code =
        address.join_code.empty() && !is_loopback(local.host) ? new_join_code() : address.join_code;
    return std::make_unique<EnetConnection>(std::make_unique<Enet>(host),
                                            Address{address.host, host->address.port, code}, true);
}

Result<std::unique_ptr<Connection>> Connection::join(const Address& address) {
    CRL_TRY(const ENetAddress remote, resolve(address));
    // A game within this machine opens nothing to the network. With room for one peer, a guest takes no calls.
    const ENetAddress loopback{.host = ENET_HOST_TO_NET_32(0x7F000001)};
    CRL_TRY(ENetHost* const host, open_socket(is_loopback(remote.host) ? &loopback : nullptr, 1, address));
    auto enet = std::make_unique<Enet>(host);
    enet->unproven.push_back({enet_host_connect(host, &remote, channels, 0), Cipher(false, address.join_code)});
    return std::make_unique<EnetConnection>(std::move(enet), address, false);
}

} // namespace craterline::net
