#include "commands.hpp"
#include "common.hpp"
#include "io/recorder.hpp"

namespace craterline {
namespace {

Result<void> record(Playback& game, const std::string& path) {
    Result<os::NewFile> file = os::NewFile::create(path);
    if (!file) { return fail(file.error()); }
    // It takes the place of an older file only once it has something to play.
    Recorder recorder(path, game.setting(), [&](Bytes bytes) {
        const Result<void> written = file->write(bytes);
        return written ? file->reveal() : written;
    });
    do {
        if (Result<void> followed = recorder.follow(game, limits::last_tick, Waiting::briefly); !followed) {
            return followed;
        }
    } while (!game.ended());
    const Result<void> finished = recorder.finish();
    return finished ? file->commit() : finished;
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
