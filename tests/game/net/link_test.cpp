#include <thread>

#include <gmock/gmock.h>

#include "game/net/lobby.hpp"
#include "game/session.hpp"
#include "io/recording/recording_playback.hpp"
#include "support/places.hpp"

namespace craterline::test {
namespace {

using namespace testing;
using Asked = sim::Command::Kind;

void repeat_until(const std::function<bool()>& done, const std::function<void()>& work) {
    for (const net::Stopwatch waited; !done(); work()) { ASSERT_LT(waited.seconds(), 60) << "gave up waiting"; }
}

class Meet : public Test {
protected:
    void join(const std::string& version = "1") {
        lobbies[1] = Lobby::open({address}, {.factions = {"energy"}}, data, version).value();
    }
    void poll_until(const std::function<bool()>& done) {
        repeat_until(done, [&] {
            for (int side = 0; side < 2; ++side) {
                if (games[side].link) { continue; }
                if (std::optional<LinkedGame> game = lobbies[side]->poll(1)) { games[side] = std::move(*game); }
            }
        });
    }
    void start() {
        join();
        for (int side = 0; side < 2; ++side) { lobbies[side]->sit({lobbies[side]->seats()[side].faction, true}); }
        poll_until([&] { return games[0].link && games[1].link; });
    }
    void turn(int side, Tick last = limits::last_tick) const {
        const auto& [match, link] = games[side];
        link->receive(1);
        if (match->state().tick < last) { link->step(*match); }
        link->transmit();
    }
    void play_to(Tick last) {
        repeat_until([&] { return games[0].match->state().tick == last && games[1].match->state().tick == last; },
                     [&] {
                         turn(0, last);
                         turn(1, last);
                     });
    }
    // Each waits for the other to hear its goodbye.
    void TearDown() override {
        const std::jthread other([&] { games[1] = {}; });
        games[0] = {};
    }

    FileTree data = built_in_data();
    std::array<std::unique_ptr<Lobby>, 2> lobbies{
        Lobby::open({{"127.0.0.1", 0}, true}, {"riverlands", 8, {"organic"}}, data, "1").value()};
    net::Address address = lobbies[0]->peer().connection().address();
    std::array<LinkedGame, 2> games;
};

TEST_F(Meet, StartsOnTheHostsMapWithEachPlayersFactionOnceBothAreReady) {
    join();
    lobbies[1]->sit({lobbies[1]->seats()[1].faction, true});
    poll_until([&] { return lobbies[0]->seats()[1].ready; });
    EXPECT_FALSE(games[0].link);
    lobbies[0]->sit({lobbies[0]->seats()[0].faction, true});
    poll_until([&] { return games[0].link && games[1].link; });
    const auto alone = new_game({"riverlands", 8, {"organic", "energy"}, {sim::Level::human, sim::Level::human}}, data);
    for (const LinkedGame& game : games) { EXPECT_EQ(game.match->hash(), alone.value()->hash()); }
}

TEST_F(Meet, RefusesAnotherVersionAndWaitsForTheNextGuest) {
    join("2");
    poll_until([&] { return lobbies[0]->fault() && lobbies[1]->fault(); });
    EXPECT_EQ(lobbies[0]->fault()->cause, "the other player has version 2, and this is version 1");
    EXPECT_EQ(lobbies[1]->fault()->cause, "the other player has version 1, and this is version 2");
    EXPECT_FALSE(lobbies[1]->map());
    start();
}

TEST_F(Meet, PassesOverNotesThatAreMalformedOrNotAGuestsToSend) {
    join();
    poll_until([&] { return lobbies[1]->map().has_value(); });
    const Peer& guest = lobbies[1]->peer();
    guest.connection().send_message(ByteBuffer(30, 0xFF));
    guest.send({.kind = static_cast<Note::Kind>(99)});
    guest.send({.kind = Note::Kind::start});
    guest.send({.kind = Note::Kind::map, .bytes = {1, 2, 3}});
    guest.send({.kind = Note::Kind::seat, .factions = {2, 1000}});
    guest.send({Note::Kind::chat, "a\x1b[2J\nBlue: b"});
    poll_until([&] { return lobbies[0]->peer().lines_said() == 1; });
    EXPECT_THAT(lobbies[0]->peer().chat(), ElementsAre(ChatLine{1, "a[2JBlue: b"}));
    EXPECT_LT(lobbies[0]->seats()[1].faction, 3);
    EXPECT_EQ(lobbies[0]->rules()->factions[lobbies[0]->seats()[0].faction].name, "organic");
    EXPECT_TRUE(lobbies[0]->has_company());
}

TEST_F(Meet, LetsAPlayerOrderOnlyTheirOwnUnits) {
    start();
    sim::Command hold{Asked::hold};
    for (const sim::Entity& entity : games[1].match->state().entities) { hold.units.push_back(entity.id); }
    games[1].link->submit(hold);
    games[1].link->submit({.kind = Asked::place, .at = {900, 900}});
    const std::size_t before = games[0].match->state().entities.size();
    play_to(net::longest_delay + 2);
    const sim::Match& match = *games[0].match;
    std::array<int, 2> holding{};
    for (const sim::Entity& entity : match.state().entities) {
        if (entity.doing() == sim::Order::Kind::hold) { ++holding.at(entity.owner); }
    }
    EXPECT_THAT(holding, ElementsAre(0, match.rules().first_workers));
    EXPECT_EQ(match.state().entities.size(), before);
    EXPECT_EQ(match.hash(), games[1].match->hash());
}

TEST_F(Meet, EndsWhenTheOtherLeaves) {
    start();
    play_to(10);
    const std::jthread leaving([&] { games[1] = {}; });
    repeat_until([&] { return games[0].link->fault().has_value(); }, [&] { turn(0); });
    EXPECT_EQ(games[0].link->fault()->cause,
              "the other player left at tick " + std::to_string(games[0].match->state().tick));
}

TEST_F(Meet, EndsWhenTheOtherStaysSilent) {
    lobbies[0] = Lobby::open({{"127.0.0.1", 0}, true}, {}, data, "1", {.patience = 3}).value();
    address = lobbies[0]->peer().connection().address();
    start();
    repeat_until([&] { return games[0].link->fault().has_value(); }, [&] { turn(0); });
    EXPECT_THAT(games[0].link->fault()->cause, StartsWith("the other player went silent at tick"));
    EXPECT_GE(games[0].link->seconds_waited(), 3);
}

TEST_F(Meet, NamesTheFirstTickThatDiffersAndKeepsBothRecordings) {
    start();
    play_to(30);
    const ScratchFolder folder;
    std::array<std::unique_ptr<GameContext>, 2> stages;
    std::array<std::unique_ptr<Session>, 2> sessions;
    for (int side = 0; side < 2; ++side) {
        stages[side] = GameContext::open(data, {.threads = 1}, {}, [](const Error&) {}).value();
        sessions[side] =
            std::make_unique<Session>(*stages[side], std::move(games[side]), folder.path() / std::to_string(side));
        EXPECT_EQ(sessions[side]->game().player(), side);
    }
    sessions[1]->game().match().submit(1, sim::encode({Asked::resign})); // behind the link's back
    repeat_until([&] { return sessions[0]->game().link()->fault() && sessions[1]->game().link()->fault(); },
                 [&] {
                     for (const auto& session : sessions) {
                         session->game().link()->receive(2);
                         session->pass(0.05);
                     }
                 });
    for (const auto& session : sessions) {
        EXPECT_EQ(session->game().link()->fault()->cause, "the two games first differ at tick 31");
        session->game().finish_recording();
        const auto playback =
            RecordingPlayback::open(os::RandomAccessFile::open(session->game().recording()).value()).value();
        EXPECT_TRUE(playback->play_to_end());
        EXPECT_GE(playback->frame().tick, 31);
    }
}

TEST(Chat, StaysOneLineOfText) {
    EXPECT_EQ(plain_line(" &Go {} %s <b>GUI:Quit</b> é 中 😀 "), "&Go {} %s <b>GUI:Quit</b> é 中 😀");
    EXPECT_EQ(plain_line(std::string_view("x\0\r\n\t\x7Fy", 7)), "xy");
    EXPECT_EQ(plain_line("x\xC2\x9By\xE2\x80\xA8z"), "xyz");
    // Overlong, a surrogate, past the last, cut short, and never valid.
    EXPECT_EQ(plain_line("\xC0\xAF|\xED\xA0\x80|\xF4\x90\x80\x80|\xE4\xB8|\xFF"), "||||");
    EXPECT_EQ(plain_line(std::string(5000, 'x')), std::string(120, 'x'));
}

} // namespace
} // namespace craterline::test
