#include "commands.hpp"
#include "common.hpp"
#include "io/file_recorder.hpp"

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
    } while (!game.ended());
    return (*file)->finish();
}

} // namespace

int record_command(const Options& options) {
    if (std::error_code ignored; std::filesystem::equivalent(options.inputs.front(), options.output, ignored)) {
        return refuse_usage("-o names the input, which it would replace");
    }
    const Result<FileTree> data = open_data(options);
    Result<Input> input = data ? open_input(options.inputs.front(), *data, print_warning) : fail(data.error());
    return conclude(input ? record(*input->playback, options.output) : fail(input.error()));
}

} // namespace craterline
