#include "cli/common.hpp"
#include "commands.hpp"
#include "io/recording/file_recorder.hpp"

namespace craterline {
namespace {

Result<void> record(Playback& game, const std::string& path) {
    const auto file = FileRecorder::create(path, game.setting());
    if (!file) { return fail(file.error()); }
    Recorder& recorder = (*file)->recorder();
    do {
        if (Result<void> followed = recorder.follow(game, limits::last_tick, Waiting::briefly); !followed) {
            return followed;
        }
        if (Result<void> synced = (*file)->file().sync_if_due(); !synced) { return synced; }
    } while (!game.ended() && !os::is_asked_to_stop());
    // An older file is not replaced by one that was stopped before it had anything.
    return os::is_asked_to_stop() && !game.first_tick() ? Result<void>() : (*file)->finish();
}

} // namespace

int record_command(const Options& options) {
    if (const Result<void> allowed = os::check_output(options.output); !allowed) {
        return refuse_usage(allowed.error().message());
    }
    if (const Result<void> named = FileRecorder::check_name(options.output); !named) {
        return refuse_usage(named.error().message());
    }
    const Result<FileTree> data = open_data(options);
    Result<Input> input = data ? open_input(options.inputs.front(), *data, print_warning) : fail(data.error());
    return conclude(input ? record(*input->playback, options.output) : fail(input.error()));
}

} // namespace craterline
