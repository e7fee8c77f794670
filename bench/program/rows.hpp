#pragma once

#include "files/file_tree.hpp"
#include "timing.hpp"
#include "view/camera.hpp"

// The benchmark's scenes. Each throws std::runtime_error when what it drew is not what it claims to time.
namespace craterline::bench {

constexpr Size usual_size{1280, 800};

using Report = std::function<void(const Row&)>;

// In the usual size on one thread, it also gives the row `frame`.
void time_battle(const FileTree& data, Size size, Zoom zoom, int threads, const Report& report);
void time_first_person(const FileTree& data, int threads, const Report& report);
void time_gpu(const FileTree& data, Size size, const Report& report);
void time_minimap(const FileTree& data, const Report& report);
void time_scroll(const FileTree& data, Zoom zoom, const Report& report);
void time_zoom(const FileTree& data, Zoom zoom, const Report& report);
// `waits` or `growth`, of waits.py.
void time_commands(const std::string& group, const Report& report);
void time_scars(const FileTree& data, const Report& report);
void time_install(const FileTree& built_in, const Report& report);
void time_search(const Report& report);
void time_python(const FileTree& data, const Report& report);
// `observations`, `batches` or `planes`, of for_learners.py.
void time_for_learners(const std::string& scene, const Report& report);
void time_game(const FileTree& data, const Report& report);
// The computer against itself: each pair of factions at each level, and each level against the one below.
void time_tournament(const FileTree& data, std::uint32_t first_seed, const Report& report);
// On a feed, which should be a long game.
void time_recording(const FileTree& data, const std::filesystem::path& feed, const Report& report);
// Pages in Chromium: of the battle, and of a long game if there is a feed of one.
void time_web(const FileTree& data, const char* feed, const Report& report);
// On a Generals folder that has a command bar.
void time_gui(const FileTree& data, const std::filesystem::path& game_folder, const Report& report);

template <class T>
T must(Result<T> result) {
    if (!result) { throw std::runtime_error(result.error().message()); }
    if constexpr (!std::is_void_v<T>) { return std::move(*result); }
}

// Missing art would make a scene cheaper.
inline void refuse_warning(const Error& warning) { throw std::runtime_error(warning.message()); }

} // namespace craterline::bench
