#include "game/net/transport/lockstep.hpp"

#include <map>
#include <random>

#include <gmock/gmock.h>

#include "base/varint.hpp"
#include "game/net/transport/delay_fitter.hpp"

namespace craterline::net {
namespace {

using namespace testing;

// Two sides whose game is the list of all that has been commanded.
class TwoSides : public Test {
protected:
    TwoSides() {
        sides[0].set_delay(3);
        sides[1].set_delay(7);
    }

    void play(int side, std::uint64_t error = 0) {
        const std::optional<Lockstep::Turns> turns = sides[side].take_turn();
        if (!turns) { return; }
        games[side].push_back(side == 0 ? std::pair(turns->own, turns->other) : std::pair(turns->other, turns->own));
        sides[side].played(games[side].size() * 0x9E3779B97F4A7C15 + error);
    }
    void exchange() {
        sides[1].receive(sides[0].datagram());
        sides[0].receive(sides[1].datagram());
    }
    void play_both(int turns) {
        for (int turn = 0; turn < turns; ++turn) {
            exchange();
            play(0);
            play(1);
        }
    }

    std::array<Lockstep, 2> sides;
    std::array<std::vector<std::pair<Turn, Turn>>, 2> games;
    std::mt19937 dice{1};
};

// As the first datagram of a peer.
ByteBuffer datagram_of(const std::vector<std::int64_t>& numbers) {
    ByteBuffer bytes{0, 0};
    for (const std::int64_t number : numbers) { append_varint(bytes, number); }
    return bytes;
}

TEST_F(TwoSides, ObeyACommandAfterItsOwnSidesDelay) {
    sides[0].submit({1});
    sides[1].submit({2, 2});
    play_both(10);
    std::vector<std::pair<Turn, Turn>> expected(10);
    expected[3].first = {{1}};
    expected[7].second = {{2, 2}};
    EXPECT_THAT(games, Each(expected));
}

TEST_F(TwoSides, WaitForEachOther) {
    exchange();
    for (int turn = 0; turn < 20; ++turn) { play(0); }
    EXPECT_EQ(sides[0].turns_played(), 7);
}

TEST_F(TwoSides, PlayEveryCommandOnceThroughLossDisorderRepeatsAndChangesOfDelay) {
    std::multimap<int, std::pair<int, ByteBuffer>> under_way;
    std::vector<ByteBuffer> submitted;
    for (int now = 0; now < 4000; ++now) {
        const int side = now % 2;
        if (side == 0 && now < 3000 && dice() % 8 == 0) {
            sides[0].submit(submitted.emplace_back(1 + dice() % 300, static_cast<std::uint8_t>(now)));
        }
        if (dice() % 50 == 0) { sides[side].set_delay(static_cast<int>(dice() % 30)); }
        for (auto copies = dice() % 3; copies > 0; --copies) {
            under_way.insert({now + static_cast<int>(dice() % 12), {1 - side, sides[side].datagram()}});
        }
        while (!under_way.empty() && under_way.begin()->first <= now) {
            const auto arrived = under_way.extract(under_way.begin());
            sides[arrived.mapped().first].receive(arrived.mapped().second);
        }
        play(side);
    }
    for (const auto& game : games) {
        std::vector<ByteBuffer> obeyed;
        for (const auto& turns : game) { obeyed.insert(obeyed.end(), turns.first.begin(), turns.first.end()); }
        EXPECT_EQ(obeyed, submitted);
    }
    EXPECT_GT(sides[0].turns_agreed(), 1000);
    for (auto& game : games) { game.resize(1000); }
    EXPECT_EQ(games[0], games[1]);
}

TEST_F(TwoSides, BothNameTheFirstTurnWhoseHashesDiffer) {
    play_both(40);
    for (int turn = 0; turn < 10; ++turn) {
        play(0);
        play(1, 1);
        if (turn >= 2) { exchange(); }
    }
    for (Lockstep& side : sides) {
        EXPECT_EQ(side.first_bad_turn(), 41);
        EXPECT_FALSE(side.take_turn());
    }
}

TEST_F(TwoSides, SpreadTooManyCommandsOverTurnsAndDropOneThatIsTooLarge) {
    sides[0].submit(ByteBuffer(4097));
    for (int count = 0; count < 40; ++count) { sides[0].submit({9}); }
    play_both(6);
    EXPECT_EQ(games[1][3].first, Turn(32, {9}));
    EXPECT_EQ(games[1][4].first, Turn(8, {9}));
}

TEST_F(TwoSides, DropDatagramsThatDoNotFitTheStream) {
    for (const ByteBuffer& stray : std::vector<ByteBuffer>{{}, {0}, {1, 0, 0}, {0, 1, 0}, {0, 100, 0}, {100, 0, 0}}) {
        sides[0].receive(stray);
    }
    sides[0].receive(ByteBuffer(50, 0xFF));
    EXPECT_FALSE(sides[0].take_turn());
    play_both(20);
    EXPECT_EQ(sides[0].turns_played(), 20);
}

TEST(Lockstep, StopsAtATurnThatBreaksALimit) {
    // 1 and then any small number is a command of one byte.
    for (const ByteBuffer& bad :
         {datagram_of({4097}), datagram_of({-2}), datagram_of(std::vector<std::int64_t>(66, 1))}) {
        Lockstep side;
        side.receive(bad);
        EXPECT_TRUE(side.heard_nonsense());
    }
}

TEST(Lockstep, DoesNotPlayOnForEverWithAPeerThatSendsNoHashes) {
    Lockstep side;
    side.set_delay(2);
    side.receive(datagram_of(std::vector<std::int64_t>(4000, 0)));
    while (side.take_turn()) { side.played(0); }
    EXPECT_EQ(side.turns_played(), 480);
}

TEST(EagerStream, StopsTakingWhatIsNotRead) {
    EagerStream flooding;
    EagerStream flooded;
    flooding.write(ByteBuffer(400'000));
    for (int round = 0; round < 100; ++round) {
        flooded.receive(flooding.datagram());
        flooding.receive(flooded.datagram());
    }
    EXPECT_THAT(flooded.unread().size(), AllOf(Ge(65'536), Lt(70'000)));
}

TEST(Delay, CoversHalfTheRoundTripAndItsJitter) {
    EXPECT_EQ(delay_for({0.001, 0}, 1.0 / 24), 2);
    EXPECT_EQ(delay_for({0.3, 0}, 1.0 / 24), 5);    // 150 + 45 ms
    EXPECT_EQ(delay_for({0.3, 0.04}, 1.0 / 24), 8); // and 120 more
    EXPECT_EQ(delay_for({60, 0}, 1.0 / 24), 120);
}

TEST(Delay, PassesOverAStallAndFollowsALastingChange) {
    DelayFitter fitter(1.0 / 24);
    const auto delays_during = [&](int turns, RoundTrip trip) {
        std::vector<int> delays(turns);
        for (int& delay : delays) { delay = fitter.next(trip); }
        return delays;
    };
    EXPECT_THAT(delays_during(90, {0.3, 0}), Each(5));
    EXPECT_THAT(delays_during(72, {8, 3}), Each(5));
    EXPECT_THAT(delays_during(200, {0.3, 0}), Each(5));
    EXPECT_EQ(delays_during(300, {1, 0}).back(), 14); // 500 + 45 ms
    EXPECT_EQ(delays_during(100, {0.001, 0}).back(), 2);
}

} // namespace
} // namespace craterline::net
