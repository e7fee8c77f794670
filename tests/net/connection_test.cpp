#include "net/connection.hpp"

#include <gmock/gmock.h>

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

    std::unique_ptr<Connection> host = Connection::host({"127.0.0.1", 0}).value();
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
    ASSERT_TRUE(next(*third, Came::joined));
    third->send_message(ByteBuffer{3});
    EXPECT_TRUE(next(*third, Came::turned_away));
    guest->send_message(ByteBuffer{2});
    EXPECT_EQ(next(*host, Came::message), ByteBuffer{2});

    guest->dismiss();
    ASSERT_TRUE(next(*host, Came::left));
    third = Connection::join(host->address()).value();
    EXPECT_TRUE(next(*host, Came::joined));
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
    for (const char* bad : {"", "7460", "attic", "attic:", ":1", "attic:0", "attic:65536", "attic:-1", "a:1:2"}) {
        EXPECT_EQ(address_to_join(bad), std::nullopt) << bad;
    }
}

} // namespace
} // namespace craterline::net
