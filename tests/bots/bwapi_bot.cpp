// bwapi_bot FEED MAP [SLOT]: plays standard input as that slot's live game, or else as a replay.
#ifdef _WIN32
#include <windows.h>
#endif

#include <clocale>

#include <craterline/bwapi.hpp>

using namespace BWAPI;

namespace {

class Host {
public:
    Host(const trace::Frame& frame, const std::string& map, int own_slot) : frame_(frame) {
        for (const int slot : frame.slots) {
            const auto id = static_cast<int>(players_.size());
            // A colour code, a quote, and a syllable in CP949.
            players_[slot] = {id, slot,
                              "\x03"
                              "A\"b\xC5\xD7" +
                                  std::to_string(slot)};
        }
        players_[7] = {static_cast<int>(frame.slots.size()), 7, "Observer", true};
        players_[11] = {-1, 11, "Neutral"};
        game.now = &frame;
        game.map_path = map;
        game.me = own_slot < 0 ? nullptr : &players_[own_slot];
        for (auto& player : players_) { game.players.insert(&player.second); }
    }

    void update() {
        game.events = {{EventType::MatchFrame, nullptr}};
        for (const trace::Death& death : frame_.deaths) {
            Unit unit = &units_[death.id];
            // A gas building has no event.
            const bool is_gas = unit->row.type == 110 || unit->row.type == 149 || unit->row.type == 157;
            if (game.units.count(unit) != 0 && !is_gas) { game.events.push_back({EventType::UnitDestroy, unit}); }
        }
        game.units.clear();
        for (const trace::Unit& row : frame_.units) {
            UnitInterface& unit = units_[row.id];
            unit = {row, &players_[row.slot], game.me, row.target == 0 ? nullptr : &units_[row.target]};
            const bool is_shown = game.me == nullptr || unit.owner == game.me ||
                                  (row.slot == 11 && frame_.number == 0) ||
                                  (unit.isVisible(game.me) && (row.burrowed == 0 || unit.isDetected()));
            if (is_shown) { game.units.insert(&unit); }
        }
    }

    Game game;

private:
    const trace::Frame& frame_;
    std::map<int, PlayerInterface> players_;
    std::map<int, UnitInterface> units_;
};

void think(craterline::BwapiFeed& feed, const trace::Frame& frame) {
    feed.line(0, 0, frame.number, 2000000000, 0x00FF80);
    feed.circle(10, 20, -5);
    feed.text(5, 6, "two\nlines \x07" + std::string(2000, 'x'));
    feed.label(1, "scout");
    feed.note(1, "plan", "hold \\ wait");
    feed.note(1, "odds", 0.25);
    for (int i = 0; i < 100; ++i) { feed.note(2, "n" + std::to_string(i), i); }
    feed.stat(0, "confidence", -1.5);
}

} // namespace

int main(int count, char** words) try {
    std::setlocale(LC_ALL, ""); // NOLINT(concurrency-mt-unsafe)
    craterline::BwapiFeed feed(words[1]);
    trace::Frame frame;
    std::optional<Host> host;
    while (frame.next()) {
        if (!host) { host.emplace(frame, words[2], count > 3 ? std::stoi(words[3]) : -1); }
        host->update();
        think(feed, frame);
        feed.write(host->game);
    }
    std::cerr << feed.error();
} catch (...) { return 1; }
