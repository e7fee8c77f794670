#include "cli/common.hpp"
#include "commands.hpp"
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
    return conclude(record(*input.playback, options.output));
}

} // namespace craterline
