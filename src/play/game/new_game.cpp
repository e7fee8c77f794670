#include "play/game/new_game.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "io/input.hpp"
#include "play/game/melee_map.hpp"
#include "play/game/rules_file.hpp"

namespace craterline {

Result<sim::GameMap> map_for(const GameChoice& choice, const FileTree& data) {
    const auto& names = sim::generated_map_names;
    if (const auto* const name = std::ranges::find(names, choice.map); name != names.end()) {
        return sim::generate_map(name - names.begin(), choice.seed);
    }
    const Result<File> file = read_input(choice.map, data);
    if (file) { return melee_map(*file, data); }
    return fail(
        error_in(choice.map, fmt::format("{}; the generated maps are {}", file.error().cause, fmt::join(names, ", "))));
}

Result<std::unique_ptr<sim::Match>> new_game(const GameChoice& choice, const FileTree& data) {
    const auto rules = load_rules(data);
    const Result<sim::GameMap> map = rules ? map_for(choice, data) : fail(rules.error());
    if (!map) { return fail(map.error()); }
    sim::Setup setup{.levels = choice.levels, .seed = choice.seed, .sandbox = choice.sandbox};
    if (choice.sandbox) { setup.levels[1] = sim::Level::idle; }
    std::vector<std::string> names;
    std::ranges::transform((*rules)->factions, std::back_inserter(names), &sim::Faction::name);
    for (int side = 0; side < sim::sides; ++side) {
        const std::string& wanted = choice.factions[side];
        const bool is_random = wanted.empty() || wanted == "random";
        const std::size_t faction = is_random ? hash_position(side, 7, choice.seed) % names.size()
                                              : std::ranges::find(names, wanted) - names.begin();
        if (faction == names.size()) {
            return fail(error_in(
                "rules.toml", fmt::format("there is no faction \"{}\"; there are {}", wanted, fmt::join(names, ", "))));
        }
        setup.factions[side] = static_cast<int>(faction);
    }
    return std::make_unique<sim::Match>(*rules, *map, setup);
}

} // namespace craterline
