#include "common.hpp"

#include <fmt/format.h>

#include "base/os.hpp"

namespace craterline {

void print_warning(const Error& warning) {
    fmt::print(stderr, "{}: warning: {}\n", warning.location(), printable(warning.cause));
}

int conclude(const Result<void>& outcome) {
    if (outcome) { return exit_done; }
    fmt::print(stderr, "{}\n", outcome.error().message());
    return exit_bad_input;
}

Result<FileTree> open_data(const Options& options) {
    FileTree data;
    if (const Result<void> added = data.add_folder(os::executable_path().parent_path() / "share/craterline"); !added) {
        return fail(added.error());
    }
    for (const std::string& folder : options.data_folders) {
        if (const Result<void> added = data.add_folder(folder); !added) { return fail(added.error()); }
    }
    return data;
}

RenderSettings render_settings(const Options& options) {
    return {options.threads, options.art_budget_mb * limits::mebibyte};
}

Result<std::optional<PlayerId>> eyes_for(const Input& input, const Options& options) {
    if (!options.player) { return std::nullopt; }
    const Setting& setting = input.playback.setting();
    if (const Player* player = setting.player(*options.player)) { return player->id; }
    std::vector<int> ids;
    std::ranges::transform(setting.players, std::back_inserter(ids), &Player::id);
    const std::string known =
        ids.empty() ? "there are no players" : fmt::format("the ids are {}", fmt::join(ids, ", "));
    return fail(error_in(input.name, fmt::format("--player {}: no player has that id; {}", *options.player, known)));
}

Result<void> play_to_tick(Input& input, Tick tick) {
    Playback& playback = input.playback;
    if (Result<void> played = playback.play_to(tick); !played || input.kind != InputKind::feed) { return played; }
    if (tick < playback.first_tick()) {
        return fail(
            error_in(input.name, fmt::format("--tick {}: the feed starts at tick {}", tick, *playback.first_tick())));
    }
    if (playback.ended() && tick > playback.frame().tick) {
        return fail(
            error_in(input.name, fmt::format("--tick {}: the feed ends at tick {}", tick, playback.frame().tick)));
    }
    return {};
}

} // namespace craterline
