#include "cli/common.hpp"
#include "commands.hpp"
#include "io/recording/clip.hpp"
#include "io/recording/file_recorder.hpp"

namespace craterline {
namespace {

Result<void> record(Playback& game, const std::string& path) {
    CRL_TRY(const auto file, FileRecorder::create(path, game.setting()));
    Recorder& recorder = file->recorder();
    do {
        CRL_TRY(recorder.follow(game, limits::last_tick, Waiting::briefly));
        CRL_TRY(file->file().sync_if_due());
    } while (!game.ended() && !os::is_asked_to_stop());
    // An older file is not replaced by one that was stopped before it had anything.
    return os::is_asked_to_stop() && !game.first_tick() ? Result<void>() : file->finish();
}

Result<void> cut_clip(const Input& input, TickRange ticks, const std::string& path) {
    Playback& game = *input.playback;
    CRL_TRY(const auto file, FileRecorder::create(path, game.setting()));
    CRL_TRY(const bool has_any, record_clip(game, ticks.from, ticks.to - 1, file->recorder()));
    if (has_any) { return file->finish(); }
    return fail(no_tick_in_range(input.name, game, ticks.from));
}

} // namespace

Result<int> record_command(const Options& options) {
    if (const Result<void> allowed = os::check_output(options.output); !allowed) {
        return refuse_usage(allowed.error().message());
    }
    if (const Result<void> named = FileRecorder::check_name(options.output); !named) {
        return refuse_usage(named.error().message());
    }
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const Input input, open_input(options.inputs.front(), data, print_warning));
    if (options.ticks) { return conclude(cut_clip(input, *at_pace(options, input).ticks, options.output)); }
    return conclude(record(*input.playback, options.output));
}

} // namespace craterline
