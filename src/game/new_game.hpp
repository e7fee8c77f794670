#pragma once

#include "files/file_tree.hpp"
#include "game/sim/match.hpp"

namespace craterline {

constexpr std::array<std::string_view, 3> level_names{"easy", "normal", "hard"}; // from sim::Level::easy

enum class GameMode : std::uint8_t { skirmish, hero, sandbox };

// What a user chooses. A faction is a name from the rules, or empty or "random" for one by the seed.
struct GameChoice {
    std::string map = "highlands"; // a generated map's name, or a StarCraft or Tiled map's path
    std::uint32_t seed = 1;
    std::array<std::string, sim::most_sides> factions{};
    std::array<sim::Level, sim::most_sides> levels = sim::Setup().levels;
    GameMode mode = GameMode::skirmish;
    std::string code_page = {};               // of a StarCraft map; empty to have it judged
    int players = sim::fewest_sides;          // in a skirmish
    std::array<int, sim::most_sides> teams{}; // 0 for none
};

constexpr int linked_players = 2; // over the network
constexpr int random_faction = -1;
// Its place in the rules, or `random_faction`.
Result<int> faction_named(const std::string& name, const sim::Rules& rules);
// Those that are random follow from the seed.
std::array<int, sim::most_sides> settled_factions(std::array<int, sim::most_sides> factions, std::uint32_t seed,
                                                  const sim::Rules& rules);

Result<sim::GameMap> map_for(const GameChoice& choice, const FileTree& data);
Result<std::unique_ptr<sim::Match>> new_game(const GameChoice& choice, const FileTree& data);

} // namespace craterline
