#pragma once

#include <filesystem>

#include "base/error.hpp"
#include "game/save/player_view.hpp"
#include "game/sim/match.hpp"

// A save is the bytes 89 43 53 41 56 0D 0A 1A, a version, and four parts, each after its length and CRC-32. Those
// numbers are 32 bits, little-endian. The parts are the rules that it was played with and its state, as
// `sim/archive.hpp` encodes them, and a recording of one frame for the map, the ground and what each player knows.
// The fourth is the `PlayerView`, encoded as the first two are, or else empty. Version 1 lacks it.
namespace craterline {

constexpr std::uint32_t save_version = 2;

struct SavedGame {
    std::uint32_t version = save_version;
    std::unique_ptr<sim::Match> match;
    std::optional<PlayerView> view;
};

bool is_save(Bytes bytes);
Result<void> check_save_name(const std::filesystem::path& path);
// The file appears whole or not at all.
Result<void> save_game(const sim::Match& match, const std::filesystem::path& path,
                       const std::optional<PlayerView>& view = {});
Result<SavedGame> read_saved_game(const File& file);
// Its match alone.
Result<std::unique_ptr<sim::Match>> load_game(const File& file);

} // namespace craterline
