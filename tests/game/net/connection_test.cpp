#include "game/net/transport/connection.hpp"

#include <arpa/inet.h>
#include <gmock/gmock.h>

#include "game/net/transport/cipher.hpp"
#include "game/net/transport/join_code.hpp"
#include "game/net/transport/stopwatch.hpp"

namespace craterline::net {
namespace {

using namespace testing;
using Came = Arrival::Kind;

class Connected : public Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(next(*guest, Came::joined));
        ASSERT_TRUE(next(*host, Came::joined));
    }

    // Passes over arrivals of other kinds.
    std::optional<ByteBuffer> next(Connection& at, Came kind) {
        for (const Stopwatch waited; waited.seconds() < 30;) {
            while (std::optional<Arrival> arrival = at.take()) {
                if (arrival->kind == kind) { return arrival->bytes; }
            }
            for (Connection* each : {host.get(), guest.get(), third.get()}) {
                if (each) { each->poll(1); }
            }
        }
        return std::nullopt;
    }

    std::unique_ptr<Connection> host = Connection::host({"127.0.0.1", 0, new_join_code()}).value();
    std::unique_ptr<Connection> guest = Connection::join(host->address()).value();
    std::unique_ptr<Connection> third;
};

TEST_F(Connected, DropsWhatIsTooLargeAndGoesOn) {
    guest->send_message(ByteBuffer(4097, 1));
    guest->send_message(ByteBuffer(4096, 2));
    EXPECT_EQ(next(*host, Came::message), ByteBuffer(4096, 2));
    guest->send_datagram(ByteBuffer(4097, 3));
    guest->send_datagram(ByteBuffer(4096, 4));
    EXPECT_EQ(next(*host, Came::datagram), ByteBuffer(4096, 4));
    host->send_message(ByteBuffer(100'000, 5));
    EXPECT_EQ(next(*guest, Came::message), ByteBuffer(100'000, 5));
}

TEST_F(Connected, DropsAFloodOfMessages) {
    const Stopwatch flooding;
    for (int count = 0; count < 150; ++count) { guest->send_message(ByteBuffer{1}); }
    int taken = 0;
    while (flooding.seconds() < (taken < 40 ? 30 : 0.3)) {
        guest->poll(0);
        host->poll(1);
        while (host->take()) { ++taken; }
    }
    EXPECT_THAT(taken, AllOf(Ge(40), Le(41 + 20 * flooding.seconds())));
}

TEST_F(Connected, TurnsAThirdAwayUntilTheGuestHasLeft) {
    third = Connection::join(host->address()).value();
    EXPECT_TRUE(next(*third, Came::turned_away));
    guest->send_message(ByteBuffer{2});
    EXPECT_EQ(next(*host, Came::message), ByteBuffer{2});

    guest->dismiss();
    ASSERT_TRUE(next(*host, Came::left));
    third = Connection::join(host->address()).value();
    EXPECT_TRUE(next(*host, Came::joined));
}

TEST_F(Connected, AFreeSeatGoesOnlyToOneWhoHasTheCode) {
    guest->dismiss();
    ASSERT_TRUE(next(*host, Came::left));
    for (const std::string& code : {std::string(), new_join_code()}) {
        third = Connection::join({"127.0.0.1", host->address().port, code}).value();
        EXPECT_TRUE(next(*third, Came::wrong_code));
        EXPECT_FALSE(host->take());
    }
    guest = Connection::join(host->address()).value();
    EXPECT_TRUE(next(*host, Came::joined));
}

TEST(Connection, NeedsNoCodeOnLoopbackAlone) {
    EXPECT_EQ(Connection::host({"127.0.0.1", 0}).value()->address().join_code, "");
    EXPECT_TRUE(is_loopback(inet_addr("127.9.0.1")));
    for (const char* other : {"0.0.0.0", "192.168.1.127", "1.0.0.127"}) { EXPECT_FALSE(is_loopback(inet_addr(other))); }
}

TEST(Cipher, OpensOnlyWhatTheOtherSideSealedAndEachOnlyOnce) {
    const std::string code = new_join_code();
    Cipher host(true, code);
    Cipher guest(false, code);
    ASSERT_TRUE(host.agree(guest.greeting()) && guest.agree(host.greeting()));
    const ByteBuffer plain(40, 'x');
    const ByteBuffer sealed = guest.seal(plain, 0);
    EXPECT_THAT(std::string(as_text(sealed)), Not(HasSubstr("xxxx")));
    for (std::size_t i = 0; i < sealed.size(); ++i) {
        ByteBuffer changed = sealed;
        changed[i] ^= 2;
        EXPECT_EQ(host.open(changed, 0), std::nullopt) << i;
    }
    EXPECT_EQ(guest.open(sealed, 0), std::nullopt) << "sent back";
    EXPECT_EQ(host.open(sealed, 1), std::nullopt);
    EXPECT_EQ(host.open(sealed, 0), plain);
    EXPECT_EQ(host.open(sealed, 0), std::nullopt) << "sent again";
}

TEST(Connection, SaysThatAPortIsTaken) {
    const auto first = Connection::host({"127.0.0.1", 0}).value();
    const auto second = Connection::host(first->address());
    ASSERT_FALSE(second);
    EXPECT_THAT(second.error().message(), StartsWith(first->address().text() + ": cannot open the port"));
}

TEST(Address, IsReadAsItIsTyped) {
    EXPECT_EQ(address_to_host("7460"), (Address{"0.0.0.0", 7460}));
    EXPECT_EQ(address_to_host(" 127.0.0.1:0 "), (Address{"127.0.0.1", 0}));
    EXPECT_EQ(address_to_join("attic:65535"), (Address{"attic", 65535}));
    EXPECT_EQ(address_to_join("attic:1/k7qd 2m9x-tb4whcoL"), (Address{"attic", 1, "K7QD-2M9X-TB4W-HC01"}));
    for (const char* bad : {"a:1/", "a:1/K7QD-2M9X", "a:1/K7QD-2M9X-TB4W-HC0U", "", "7460", "attic", "attic:", ":1",
                            "attic:0", "attic:65536", "attic:-1", "a:1:2"}) {
        EXPECT_EQ(address_to_join(bad), std::nullopt) << bad;
    }
}

} // namespace
} // namespace craterline::net
