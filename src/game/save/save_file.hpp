#pragma once

#include <filesystem>

#include "base/error.hpp"
#include "game/sim/match.hpp"

// A save is the bytes 89 43 53 41 56 0D 0A 1A, a version, and three parts, each after its length and CRC-32. Those
// numbers are 32 bits, little-endian. The parts are the rules that it was played with and its state, as
// `sim/archive.hpp` encodes them, and a recording of one frame for the map, the ground and what each player knows.
namespace craterline {

constexpr std::uint32_t save_version = 1;

bool is_save(Bytes bytes);
// The file appears whole or not at all.
Result<void> check_save_name(const std::filesystem::path& path);
Result<void> save_game(const sim::Match& match, const std::filesystem::path& path);
Result<std::unique_ptr<sim::Match>> load_game(const File& file);

} // namespace craterline
