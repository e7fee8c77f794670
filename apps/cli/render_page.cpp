#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "cli/common.hpp"
#include "cli/layouts.hpp"
#include "client/model_stage.hpp"
#include "page/address.hpp"
#include "page/page.hpp"

namespace craterline {
namespace {

page::Request request_for(const std::string& name, const Options& options) {
    const Bookmark start{.tick = options.tick,
                         .at = options.at,
                         .zoom = options.zoom ? std::optional(options.zoom->factor()) : std::nullopt,
                         .first_person = options.view == ViewKind::first,
                         .follow = options.follow};
    const TickRange ticks = options.ticks.value_or(TickRange());
    return {.opening = {.title = short_name(name),
                        .address = page::address_of(start),
                        .whole_map = options.whole_map,
                        .gore = !options.no_gore,
                        .speed = options.speed,
                        .fov = options.fov,
                        .look = options.look,
                        .layout = options.layout},
            .first = ticks.from,
            .last = ticks.to - 1,
            .with_install = options.install_art};
}

Result<std::string> page_of_game(InputFile source, const Options& typed, const FileTree& data) {
    CRL_TRY(Input input, open_input(std::move(source), data, print_warning, InputKind::orders));
    const Options options = at_pace(typed, input);
    page::Request request = request_for(input.name, options);
    CRL_TRY(request.opening.only_player, eyes_for(input, options));
    CRL_TRY(std::string html, page::page_of(input, data, request, print_warning));
    const Tick last = std::min(request.last, input.playback->frame().tick);
    const Tick first = std::max(request.first, input.playback->first_tick().value_or(0));
    if (options.tick && input.is_game() && (options.tick < first || (options.tick > last && input.playback->ended()))) {
        return fail(
            error_in(input.name, fmt::format("--tick {}: the page has ticks {} to {}", *options.tick, first, last)));
    }
    return html;
}

Result<std::string> page_for(InputFile source, const Options& options, const FileTree& data) {
    const File file = source.file;
    if (!source.live && generals::is_layout(file)) {
        CRL_TRY(const FileTree files, game_files_for(file.name, options));
        return page::page_of_layout(file, files, data, request_for(file.name, options), print_warning);
    }
    if (!source.live && is_model(file)) {
        CRL_TRY(const ModelStage stage, stage_model(file, data));
        const page::Request request = request_for(file.name, at_pace(options, stage.input));
        return page::page_of_model(file, *stage.input.playback, stage.data, request, print_warning);
    }
    return page_of_game(std::move(source), options, data);
}

} // namespace

Result<void> render_page(const Options& options, const FileTree& data) {
    CRL_TRY(InputFile source, InputFile::open(options.inputs.front(), data, options.game.code_page));
    CRL_TRY(os::check_output(options.output));
    CRL_TRY(const std::string html, page_for(std::move(source), options, data));
    return os::is_asked_to_stop() ? Result<void>() : os::write_file(options.output, bytes_of(html));
}

} // namespace craterline
