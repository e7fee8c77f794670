#include "common.hpp"

#include <mutex>
#include <set>

#include <fmt/core.h>

#include "art/sources/models/exported_sheets.hpp"
#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "files/data_folders.hpp"
#include "io/clock_text.hpp"
#include "io/rewindable.hpp"

namespace craterline {

void print_fault(const Error& fault) {
    fmt::print(stderr, "{}: warning: {}\n", fault.location(), printable(fault.cause));
}

void print_warning(const Error& warning) {
    static std::mutex mutex;
    static std::set<std::string> printed;
    const std::scoped_lock lock(mutex);
    if (printed.insert(warning.message()).second) { print_fault(warning); }
}

int conclude(const Result<void>& outcome) {
    if (outcome) { return exit_done; }
    fmt::print(stderr, "{}\n", outcome.error().message());
    return exit_bad_input;
}

int refuse_usage(std::string_view fault) {
    fmt::print(stderr, "craterline: {}\n", printable(fault));
    return exit_bad_usage;
}

Result<void> check_outputs(std::span<const std::filesystem::path> paths) {
    std::map<std::filesystem::path, std::filesystem::path> by_target;
    for (const std::filesystem::path& path : paths) {
        if (path.empty()) { continue; }
        CRL_TRY(os::check_output(path));
        std::error_code ignored;
        const auto [other, is_new] = by_target.emplace(os::target_of(path), path);
        if (!is_new && !std::filesystem::is_character_file(path, ignored)) {
            return fail(
                error_in(path.string(), fmt::format("this is the same file as the output {}", other->second.string())));
        }
    }
    return {};
}

Result<FileTree> open_data(const Options& options) {
    Result<FileTree> data = data_under(options.data_folders);
    if (data) { std::ranges::for_each(data->faults(), print_warning); }
    return data;
}

Result<std::optional<File>> exported_art(const std::string& path, const FileTree& data) {
    std::error_code ignored;
    const auto exported = std::filesystem::exists(path, ignored) ? std::nullopt : exported_file_at(data, path);
    if (!exported) { return std::nullopt; }
    ModelLibrary models(data, print_warning);
    return make_exported(*exported, models);
}

Result<InputFile> open_art_or_input(const std::string& path, const FileTree& data, const CodePage& page) {
    CRL_TRY(const std::optional<File> art, exported_art(path, data));
    return art ? InputFile::of(*art) : InputFile::open(path, data, page);
}

RenderSettings window_settings(const Options& options) {
    RenderSettings settings = render_settings(options);
    settings.waits_for_art = false;
    return settings;
}

RenderSettings render_settings(const Options& options) {
    return {
        .threads = options.threads, .art_budget = options.art_budget_mb * limits::mebibyte, .gore = !options.no_gore};
}

Options at_pace(Options options, const Input& input) {
    const auto tick_of = [&](double seconds) { return tick_at_seconds(seconds, input.playback->setting().tick_ms); };
    if (options.tick_seconds) { options.tick = tick_of(*options.tick_seconds); }
    if (options.ticks_seconds) {
        const auto [from, to] = *options.ticks_seconds;
        options.ticks = {tick_of(from), std::isinf(to) ? TickRange().to : std::max(tick_of(to), tick_of(from) + 1)};
    }
    return options;
}

Result<std::unique_ptr<observer::PictureHud>> hud_for(Input& input, const Options& options, Renderer& renderer) {
    if (!options.hud && input.kind != InputKind::orders) { return nullptr; }
    // The losses are counted from its past.
    CRL_TRY(options.hud && input.kind == InputKind::feed ? make_rewindable(input, false) : Result<void>());
    return observer::PictureHud::open(renderer, options.hud, observer::Topic::of(input));
}

Result<std::optional<PlayerId>> eyes_for(const Input& input, const Options& options) {
    if (!options.player) { return std::nullopt; }
    const Setting& setting = input.playback->setting();
    if (const Player* player = setting.player(*options.player)) { return player->id; }
    std::vector<int> ids;
    std::ranges::transform(setting.players, std::back_inserter(ids), &Player::id);
    const std::string known =
        ids.empty() ? "there are no players" : fmt::format("the ids are {}", join_text(ids, ", "));
    return fail(error_in(input.name, fmt::format("--player {}: no player has that id; {}", *options.player, known)));
}

Result<void> play_to_tick(Input& input, Tick tick) {
    Playback& playback = *input.playback;
    const bool has_ends = input.is_game() && input.kind != InputKind::orders;
    if (Result<void> played = playback.play_to(tick); !played || !has_ends) { return played; }
    const auto refuse = [&](std::string_view how, Tick limit) {
        const char* const game = input.kind == InputKind::feed ? "feed" : "recording";
        return fail(error_in(input.name, fmt::format("--tick {}: the {} {} at tick {}, or {}", tick, game, how, limit,
                                                     clock_text(limit, playback.setting().tick_ms))));
    };
    if (tick < playback.first_tick()) { return refuse("starts", *playback.first_tick()); }
    if (playback.ended() && tick > playback.frame().tick) { return refuse("ends", playback.frame().tick); }
    return {};
}

} // namespace craterline
