#include <numeric>

#include "game/rules_file.hpp"
#include "program/rows.hpp"
#include "scenes/field.hpp"

namespace craterline::bench {
namespace {

using scenes::Field;
using Asked = sim::Command::Kind;

// Two lines of mixed arms, ten times as long for ten times the units. Nobody dies, so the count holds.
Field two_armies(const sim::Rules& usual, int units) {
    auto rules = std::make_shared<sim::Rules>(usual);
    for (sim::Kind& kind : rules->kinds) { kind.health = 30'000; }
    const int side = units > 1000 ? 256 : 128;
    Field field(rules, TileGrid<TerrainKind>({side, side}, TerrainKind::grass));
    constexpr std::array ranks{"warden", "trooper", "spitter", "tank"};
    constexpr int most_in_a_rank = 250;
    const int in_a_rank = std::min(units / 2 / static_cast<int>(ranks.size()), most_in_a_rank);
    for (int y = 1000; units > 0; y += 1500, units -= 2 * in_a_rank * static_cast<int>(ranks.size())) {
        for (const int player : {0, 1}) {
            for (int away = 30; const char* kind : ranks) {
                field.place(kind, player, {200, y + (player == 0 ? -away : away)}, in_a_rank, in_a_rank);
                away += 30;
            }
        }
    }
    field.lower_fog();
    field.play(100);
    return field;
}

double fighting_in(const Field& field) {
    return static_cast<double>(
        std::ranges::count_if(field.match().state().entities, [](const sim::Entity& unit) { return unit.foe != 0; }));
}

void time_fight(const sim::Rules& rules, const Report& report) {
    constexpr int ticks = 48; // whatever is done only now and then falls in each stretch
    Field small = two_armies(rules, 400);
    Field large = two_armies(rules, 4000);
    Figures ms = race({{"400_units", [&](int) { small.play(ticks); }}, {"4000_units", [&](int) { large.play(ticks); }}},
                      3, Cache::warm);
    for (auto& [name, time] : ms) { time /= ticks; }
    ms.emplace_back("real_time", 1000.0 / sim::ticks_a_second);
    if (fighting_in(small) < 360 || fighting_in(large) < 3600) { throw std::runtime_error("the armies do not fight"); }
    report({"fight", {}, 1, Cache::warm, 1, ms, {{"fighting_of_400", fighting_in(small)}}});
}

// The median, over several marches, of each one's slowest tick.
void time_march(const std::shared_ptr<const sim::Rules>& rules, const Report& report) {
    std::vector<double> usual;
    std::vector<double> slowest;
    for (std::uint32_t seed = 1; seed <= 9; ++seed) {
        sim::Match match(rules, sim::generate_map(seed % 3, seed),
                         {{}, {sim::Level::idle, sim::Level::idle}, seed, true});
        const auto home = [&](int side) { return sim::pixel_of(match.state().side[side].home); };
        sim::Command march{Asked::move, std::vector<sim::Id>(200), home(1)};
        std::iota(march.units.begin(), march.units.end(), match.state().last_id + 1);
        for (int i = 0; i < 200; ++i) {
            const int kind = *rules->kind_named(std::array{"trooper", "buggy", "tank"}[i % 3]);
            match.submit(0, sim::encode({Asked::place, {}, home(0) + MapPoint{i % 15 - 7, i / 15 - 7} * 26, 0, kind}));
        }
        match.step();
        match.submit(0, encode(march));
        std::vector<double> times(480);
        for (double& time : times) {
            time = milliseconds_of([&] { match.step(); });
        }
        usual.push_back(median(times));
        slowest.push_back(std::ranges::max(times));
    }
    report({"march", {}, 1, Cache::warm, 1, {{"median_tick", median(usual)}, {"slowest_tick", median(slowest)}}});
}

} // namespace

void time_game(const FileTree& data, const Report& report) {
    const auto rules = must(load_rules(data));
    time_fight(*rules, report);
    time_march(rules, report);
}

} // namespace craterline::bench
