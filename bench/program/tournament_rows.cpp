#include <fmt/core.h>

#include "base/workers.hpp"
#include "game/new_game.hpp"
#include "game/rules_file.hpp"
#include "rows.hpp"

namespace craterline::bench {
namespace {

constexpr int games_in_a_series = 40;
constexpr Tick longest_game = 30 * 60 * sim::ticks_a_second;

struct Contestant {
    std::optional<int> faction; // none for each in turn
    sim::Level level;
};

struct Outcome {
    double score = 0.5; // of the first; a game that does not end is drawn
    Tick ticks = 0;
};

// Each seed is played twice, with the sides swapped, and the maps take turns.
Outcome play(const std::shared_ptr<const sim::Rules>& rules, std::array<Contestant, 2> pair, std::uint32_t first_seed,
             int game) {
    const int first_side = game % 2;
    const int round = game / 2;
    const auto factions = static_cast<int>(rules->factions.size());
    sim::Setup setup{.seed = first_seed + round};
    for (const int index : {0, 1}) {
        setup.factions[first_side ^ index] = pair[index].faction.value_or((round / 3 + index * round) % factions);
        setup.levels[first_side ^ index] = pair[index].level;
    }
    sim::Match match(rules, sim::generate_map(round % sim::generated_map_names.size(), setup.seed), setup);
    while (match.state().winner == sim::undecided && match.state().tick < longest_game) { match.step(); }
    const int winner = match.state().winner;
    if (winner < 0) { return {.ticks = match.state().tick}; }
    return {winner == first_side ? 1.0 : 0.0, match.state().tick};
}

} // namespace

void time_tournament(const FileTree& data, std::uint32_t first_seed, const Report& report) {
    const auto rules = must(load_rules(data));
    Workers workers;
    const auto series = [&](const std::string& name, std::array<Contestant, 2> pair) {
        std::vector<Outcome> outcomes(games_in_a_series);
        const double ms = milliseconds_of([&] {
            workers.for_each(outcomes.size(), [&](std::size_t game) {
                outcomes[game] = play(rules, pair, first_seed, static_cast<int>(game));
            });
        });
        double score = 0;
        std::vector<double> minutes;
        for (const Outcome& outcome : outcomes) {
            score += outcome.score;
            minutes.push_back(outcome.ticks / (60.0 * sim::ticks_a_second));
        }
        report({.scene = "tournament",
                .threads = workers.count(),
                .ms = {{"a_game", ms / games_in_a_series}},
                .counts = {{name + "_percent", 100 * score / games_in_a_series},
                           {"drawn", std::ranges::count(outcomes, 0.5, &Outcome::score)},
                           {"median_minutes", std::round(median(minutes))}}});
    };
    const auto factions = static_cast<int>(rules->factions.size());
    for (std::size_t index = 0; index < level_names.size(); ++index) {
        const auto level = static_cast<sim::Level>(static_cast<std::size_t>(sim::Level::easy) + index);
        for (int one = 0; one < factions; ++one) {
            for (int other = one + 1; other < factions; ++other) {
                series(fmt::format("{}_{}_over_{}", level_names[index], rules->factions[one].name,
                                   rules->factions[other].name),
                       {{{one, level}, {other, level}}});
            }
        }
        if (index > 0) {
            const auto below = static_cast<sim::Level>(static_cast<int>(level) - 1);
            series(fmt::format("{}_over_{}", level_names[index], level_names[index - 1]), {{{{}, level}, {{}, below}}});
        }
    }
}

} // namespace craterline::bench
