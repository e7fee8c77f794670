#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/layouts.hpp"
#include "cli/window/window.hpp"
#include "client/model_stage.hpp"
#include "client/viewer/viewer.hpp"
#include "commands.hpp"
#include "gui/preview/layout_preview.hpp"
#include "io/rewindable.hpp"

namespace craterline {
namespace {

Zoom first_zoom(const Window& window, const Options& options, Size tiles) {
    if (options.zoom) { return *options.zoom; }
    if (!options.whole_map) { return Zoom::at_least(window.density()); }
    return Zoom::to_fit(tiles, window.pixel_size());
}

Result<void> watch_layout(const File& first_read, const Options& options, const FileTree& data) {
    const std::string& path = options.inputs.front();
    const auto load = [&](Size size) -> Result<std::unique_ptr<LayoutView>> {
        CRL_TRY(const File file, is_stream(path) ? first_read : read_input(path, data));
        return open_layout(file, options, size, print_warning);
    };
    CRL_TRY(auto first, load(options.size));
    CRL_TRY(const auto window, Window::open(options));
    const auto report = [](const std::string& message) {
        std::puts(message.c_str());
        std::fflush(stdout);
    };
    LayoutPreview preview(locate_input(path, data), load, std::move(first), Window::clipboard(), report, print_fault);
    return window->run(preview, short_name(path));
}

Result<void> watch_in(Window& window, Input& input, const Options& options, const FileTree& data) {
    CRL_TRY(const std::optional<PlayerId> eyes, eyes_for(input, options));
    const Size tiles = input.playback->setting().terrain->tiles();
    Renderer renderer(data, window_settings(options), print_warning);
    Viewer viewer(*input.playback, renderer,
                  {.window = window.pixel_size(),
                   .zoom = first_zoom(window, options, tiles),
                   .centre = options.at,
                   .follow = options.follow,
                   .eyes = eyes,
                   .time = static_cast<double>(options.tick.value_or(0)),
                   .speed = options.speed,
                   .first_person = options.view == ViewKind::first,
                   .has_timeline = input.playback->timeline() != nullptr,
                   .fov = options.fov,
                   .look = options.look,
                   .topic = observer::Topic::of(input)});
    return window.run(viewer, short_name(input.name));
}

Result<void> watch_model(const File& file, Options options, const FileTree& data) {
    CRL_TRY(ModelStage stage, stage_model(file, data));
    CRL_TRY(make_rewindable(stage.input, true));
    CRL_TRY(stage.input.playback->play_to(0));
    CRL_TRY(const auto window, Window::open(options));
    options.zoom = options.zoom.value_or(stage.zoom_to_fit(window->pixel_size()));
    options.at = options.at.value_or(stage.centre());
    return watch_in(*window, stage.input, at_pace(options, stage.input), stage.data);
}

} // namespace

Result<int> watch_command(const Options& options) {
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(InputFile source, InputFile::open(options.inputs.front(), data, options.game.code_page));
    const bool is_live = source.live != nullptr;
    if (!is_live && generals::is_layout(source.file)) { return conclude(watch_layout(source.file, options, data)); }
    if (!is_live && is_model(source.file)) { return conclude(watch_model(source.file, options, data)); }
    CRL_TRY(Input input, open_input(std::move(source), data, print_warning, InputKind::orders));
    const Options paced = at_pace(options, input);
    CRL_TRY(make_rewindable(input, !is_live));
    // A live feed's window opens at once, on the bare map if no tick has come yet.
    const Waiting waiting = is_live ? Waiting::poll : Waiting::block;
    CRL_TRY(paced.tick ? play_to_tick(input, *paced.tick) : input.playback->play_to(0, waiting));
    CRL_TRY(const auto window, Window::open(options));
    return conclude(watch_in(*window, input, paced, data));
}

} // namespace craterline
