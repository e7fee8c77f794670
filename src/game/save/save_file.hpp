#pragma once

#include <filesystem>

#include "base/error.hpp"
#include "game/sim/match.hpp"

// A save holds the state, the rules that it was played with, and a recording of one frame for the map, the ground and
// what each player knows. docs/game.md has the format.
namespace craterline {

constexpr std::uint32_t save_version = 1;

bool is_save(Bytes bytes);
// The file appears whole or not at all.
Result<void> check_save_name(const std::filesystem::path& path);
Result<void> save_game(const sim::Match& match, const std::filesystem::path& path);
Result<std::unique_ptr<sim::Match>> load_game(const File& file);

} // namespace craterline
