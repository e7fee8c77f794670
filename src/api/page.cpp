#include "page/page.hpp"

#include "api/view.hpp"
#include "base/file_endings.hpp"
#include "base/platform/new_file.hpp"
#include "io/recording/recording_playback.hpp"
#include "page/address.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

std::unique_ptr<Playback> present_moment_of(const crl_game& game) {
    ByteBuffer bytes;
    Recorder recorder("the game", game.setting(), Recorder::sink_into(bytes));
    must(recorder.add(game.frame()));
    must(recorder.finish());
    const File file = File::holding("the game", std::move(bytes));
    return must(RecordingPlayback::open(std::make_shared<os::RandomAccessFile>(file)));
}

// A playback of its own, so that the game stays where it is.
std::unique_ptr<Playback> past_of(crl_game& game) {
    if (const RecordingPlayback* const past = game.playback->recording()) {
        auto own = std::make_unique<RecordingPlayback>(past->file(), game.setting());
        own->refresh();
        return own;
    }
    game.frame();
    const auto recorded = game.live ? must(game.live->recorder.so_far()) : std::nullopt;
    if (!recorded) { return present_moment_of(game); }
    return must(RecordingPlayback::open(must(os::RandomAccessFile::open(*recorded))));
}

page::Request request_for(const View& view, const crl_page_options& options) {
    const crl_view& asked = view.asked;
    const bool is_whole = asked.kind == CRL_WHOLE_MAP || asked.kind == CRL_MINIMAP;
    Bookmark start{.first_person = asked.kind == CRL_FIRST_PERSON};
    if (!is_whole) { start.zoom = view.camera.zoom.factor(); }
    if (!is_whole && options.finds_action == 0) { start.at = {asked.x, asked.y}; }
    const Tick end = options.end_tick == 0 ? INT32_MAX : within(options.end_tick, 0, INT32_MAX, "end_tick");
    return {.opening = {.only_player = view.seen.viewer,
                        .address = page::address_of(start),
                        .whole_map = is_whole,
                        .fov = asked.fov,
                        .look = {asked.style == CRL_SYMBOLS ? Style::symbols : Style::art, asked.labels != 0}},
            .first = within(options.first_tick, 0, limits::last_tick, "first_tick"),
            .last = end - 1,
            .with_install = options.install_art != 0};
}

} // namespace

crl_status crl_game_save_html(crl_game* game, const crl_view* view, const char* path, const crl_page_options* options) {
    return guarded([&] {
        must(check_ending(&given(path, "path"), ".html", "a page"));
        crl_view start = whole_view(view);
        // It need not be in sight yet.
        const UnitId followed = std::exchange(start.unit, CRL_NO_UNIT);
        const View checked(given(game, "game"), start);
        page::Request request = request_for(checked, options ? sized(options, "options") : crl_page_options{});
        if (followed != CRL_NO_UNIT) { request.opening.address += "&" + page::address_of({.follow = followed}); }
        request.opening.title = short_name(std::filesystem::path(path).stem().string());
        request.opening.gore = checked.renderer->shows_gore();

        Input input{"the game", InputKind::recording, past_of(*game)};
        const std::string html =
            must(page::page_of(input, checked.renderer->data(), std::move(request), checked.renderer->warn()));
        must(os::write_file(path, bytes_of(html)));
    });
}
