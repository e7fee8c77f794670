#include <fmt/core.h>

#include "base/platform/cache_files.hpp"
#include "cli/common.hpp"
#include "cli/window/speakers.hpp"
#include "cli/window/window.hpp"
#include "commands.hpp"
#include "game/game_app.hpp"
#include "game/menus/menu_battle.hpp"

namespace craterline {
namespace {

std::filesystem::path user_folder(const char* variable, const char* in_home) {
    return os::user_folder(variable, in_home).value_or(std::filesystem::path(in_home) / "craterline");
}

Result<void> play_in(Window& window, const Options& options, const FileTree& data) {
    const Desktop desktop{Window::clipboard(), Window::key_name, [&](bool full) { window.set_full_screen(full); },
                          [&](bool wanted) { return window.use_gpu(wanted); },
                          options.backend ? std::optional(options.backend == Backend::vulkan) : std::nullopt};
    CRL_TRY(const auto stage, GameContext::open(data, window_settings(options), desktop, print_warning));
    const Speakers speakers(stage->mixer);
    GameChoice choice = options.game;
    if (choice.factions[0].empty()) { choice.factions[0] = "industrial"; }
    GameApp app(*stage, {user_folder("XDG_CONFIG_HOME", ".config"), user_folder("XDG_DATA_HOME", ".local/share")},
                choice, program_version);
    Result<void> started;
    if (options.meeting) {
        started = app.meet(*options.meeting);
    } else if (options.starts_game) {
        started = options.load.empty() ? app.start_game() : app.load(options.load);
    }
    return started ? window.run(app, "") : started;
}

Result<void> draw_menu_battle(const FileTree& data) {
    CRL_TRY(Input battle, open_menu_battle(data));
    const Options options{.zoom = Zoom::from_factor(1.5), .at = menu_battle_view, .tick = menu_battle_highlight};
    OffscreenRenderer offscreen{{data, render_settings(options), print_warning}};
    Result<void> written = render_to_file(battle, options, offscreen, "battle.png");
    if (written) { fmt::print("There is no display, so the menu's battle was drawn to battle.png\n"); }
    return written;
}

} // namespace

Result<int> play_command(const Options& options, bool needs_display) {
    CRL_TRY(const FileTree data, open_data(options));
    const auto window = Window::open(options);
    if (window) { return conclude(play_in(**window, options, data)); }
    return conclude(needs_display ? fail(window.error()) : draw_menu_battle(data));
}

} // namespace craterline
