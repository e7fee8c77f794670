#include "game/new_game.hpp"

#include <fmt/core.h>

#include "base/math/hash.hpp"
#include "base/text.hpp"
#include "game/maps/melee_map.hpp"
#include "game/rules_file.hpp"
#include "io/input.hpp"

namespace craterline {
namespace {

Result<void> check_sides(const GameChoice& choice, const sim::GameMap& map) {
    if (std::ssize(map.sites) < choice.players && std::ssize(map.starts) < choice.players) {
        return fail(error_in(choice.map, fmt::format("it has places for only {} bases", map.sites.size())));
    }
    const auto teams = std::span(choice.teams).first(choice.players);
    if (teams[0] != 0 && std::ranges::count(teams, teams[0]) == choice.players) {
        return fail(error_in("the teams", "all are on one, so there is nobody to fight"));
    }
    return {};
}

} // namespace

Result<int> faction_named(const std::string& name, const sim::Rules& rules) {
    if (name.empty() || name == "random") { return random_faction; }
    std::vector<std::string> names;
    std::ranges::transform(rules.factions, std::back_inserter(names), &sim::Faction::name);
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return static_cast<int>(found - names.begin());
    }
    return fail(
        error_in("rules.toml", fmt::format("there is no faction \"{}\"; there are {}", name, join_text(names, ", "))));
}

std::array<int, sim::most_sides> settled_factions(std::array<int, sim::most_sides> factions, std::uint32_t seed,
                                                  const sim::Rules& rules) {
    for (int side = 0; side < sim::most_sides; ++side) {
        if (factions[side] != random_faction) { continue; }
        factions[side] = static_cast<int>(hash_position(side, 7, seed) % rules.factions.size());
    }
    return factions;
}

Result<sim::GameMap> map_for(const GameChoice& choice, const FileTree& data) {
    const auto& names = sim::generated_map_names;
    if (const auto name = std::ranges::find(names, choice.map); name != names.end()) {
        return sim::generate_map(name - names.begin(), choice.seed);
    }
    const Result<File> file = read_input(choice.map, data);
    if (file) { return melee_map(*file, data, choice.code_page); }
    return fail(
        error_in(choice.map, fmt::format("{}; the generated maps are {}", file.error().cause, join_text(names, ", "))));
}

Result<std::unique_ptr<sim::Match>> new_game(const GameChoice& choice, const FileTree& data) {
    CRL_TRY(const auto rules, load_rules(data));
    CRL_TRY(const sim::GameMap map, map_for(choice, data));
    sim::Setup setup{.levels = choice.levels,
                     .seed = choice.seed,
                     .sandbox = choice.mode == GameMode::sandbox,
                     .hero = choice.mode == GameMode::hero};
    if (choice.mode == GameMode::skirmish) {
        setup.players = choice.players;
        setup.teams = choice.teams;
        CRL_TRY(check_sides(choice, map));
    }
    if (setup.sandbox) { setup.levels[1] = sim::Level::idle; }
    for (int side = 0; side < sim::most_sides; ++side) {
        CRL_TRY(const int faction, faction_named(choice.factions[side], *rules));
        setup.factions[side] = faction;
    }
    setup.factions = settled_factions(setup.factions, choice.seed, *rules);
    if (const sim::Faction& faction = rules->factions[setup.factions[sim::besieged]]; setup.hero && !faction.hero) {
        return fail(error_in("rules.toml",
                             fmt::format("the faction \"{}\" has no `hero`, which hero mode needs", faction.name)));
    }
    return std::make_unique<sim::Match>(rules, map, setup);
}

} // namespace craterline
