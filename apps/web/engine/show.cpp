#include "engine/show.hpp"

#include <random>

#include "base/file_endings.hpp"
#include "client/model_stage.hpp"
#include "engine/events.hpp"
#include "files/data_folders.hpp"
#include "gui/game_files.hpp"
#include "gui/preview/layout_preview.hpp"
#include "io/rewindable.hpp"
#include "page/address.hpp"
#include "page/bundle.hpp"

namespace craterline::web {
namespace {

// The memory of a page only grows, and a phone has little.
RenderSettings settings_for(const page::Opening& opening) {
    return {.art_budget = 128 * limits::mebibyte, .gore = opening.gore, .waits_for_art = false};
}

} // namespace

Result<std::unique_ptr<Show>> Show::open(const page::Opening& opening, const std::string& address, Host host) {
    std::unique_ptr<Show> show(new Show(std::move(host)));
    std::filesystem::create_directories(page::folder_of_layer(0));
    CRL_TRY(const FileTree data, data_under(opening.data_folders, page::folder_of_layer(0)));
    std::ranges::for_each(data.faults(), show->host_.warn);
    if (!opening.notice.empty()) { show->host_.warn(error_in(opening.title, opening.notice)); }
    if (opening.path.empty() || lower_extension(opening.path) == ".csave") {
        CRL_TRY(show->open_game(opening, data));
    } else {
        CRL_TRY(InputFile source, InputFile::open(opening.path, data));
        CRL_TRY(generals::is_layout(source.file) ? show->open_layout(source.file, opening)
                                                 : show->open_input(std::move(source), opening, data));
    }
    show->content_->resize(show->host_.window, show->host_.density);
    if (show->viewer_ && !address.empty()) {
        show->viewer_->pause();
        show->go_to(address);
    } else if (show->viewer_ && !opening.address.empty()) {
        show->go_to(opening.address);
    }
    return show;
}

void Show::go_to(const std::string& address) {
    const Result<void> gone = viewer_->go_to(page::read_address(address, input_.playback->setting(), host_.warn));
    if (!gone) { host_.warn(gone.error()); }
}

Result<void> Show::open_game(const page::Opening& opening, const FileTree& data) {
    const Desktop desktop{.clipboard = host_.clipboard,
                          .key_name = key_name,
                          .set_full_screen = host_.set_full_screen,
                          .has_network = false,
                          .has_gpu = false};
    CRL_TRY(game_, GameContext::open(data, settings_for(opening), desktop, host_.warn));
    GameChoice choice;
    choice.factions[0] = "industrial";
    choice.seed = std::random_device()() % 100'000;
    auto app = std::make_unique<GameApp>(*game_, UserFolders{"/user", "/user"}, choice, CRATERLINE_VERSION);
    CRL_TRY(opening.path.empty() ? Result<void>() : app->load(opening.path));
    app_ = app.get();
    content_ = std::move(app);
    return {};
}

Result<void> Show::open_layout(const File& file, const page::Opening& opening) {
    const auto load = [file, opening, warn = host_.warn](Size size) -> Result<std::unique_ptr<LayoutView>> {
        CRL_TRY(FileTree files, game_files_for(file.name, opening.data_folders));
        return LayoutView::open(file, std::move(files), opening.layout, size, warn);
    };
    CRL_TRY(auto first, load(host_.window));
    const auto report = [](const std::string& message) { std::puts(message.c_str()); };
    content_ = std::make_unique<LayoutPreview>(file.name, load, std::move(first), host_.clipboard, report, host_.warn);
    return {};
}

Result<void> Show::open_input(InputFile source, const page::Opening& opening, const FileTree& data) {
    if (is_model(source.file)) {
        CRL_TRY(ModelStage stage, stage_model(source.file, data));
        input_ = std::move(stage.input);
        CRL_TRY(make_rewindable(input_, true));
        CRL_TRY(input_.playback->play_to(0));
        watch(opening, stage.data, stage.zoom_to_fit(host_.window), stage.centre());
        return {};
    }
    // It has been read whole by now, and reading a dropped file again is slow.
    source.is_on_disk = false;
    CRL_TRY(input_, craterline::open_input(std::move(source), data, host_.warn, InputKind::orders));
    CRL_TRY(make_rewindable(input_, true));
    CRL_TRY(input_.playback->play_to(0));
    if (opening.kind) {
        input_.kind = *opening.kind;
        input_.messages = opening.messages;
    }
    const Size tiles = input_.playback->setting().terrain->tiles();
    watch(opening, data, opening.whole_map ? std::optional(Zoom::to_fit(tiles, host_.window)) : std::nullopt, {});
    return {};
}

void Show::watch(const page::Opening& opening, const FileTree& data, std::optional<Zoom> zoom,
                 std::optional<MapPosition> centre) {
    renderer_.emplace(data, settings_for(opening), host_.warn);
    auto viewer = std::make_unique<Viewer>(*input_.playback, *renderer_,
                                           ViewerStart{.window = host_.window,
                                                       .zoom = zoom.value_or(Zoom::at_least(host_.density)),
                                                       .centre = centre,
                                                       .eyes = opening.only_player,
                                                       .speed = opening.speed,
                                                       .has_timeline = input_.is_game(),
                                                       .fov = opening.fov,
                                                       .look = opening.look,
                                                       .topic = observer::Topic::of(input_),
                                                       .keeps_eyes = opening.only_player.has_value()});
    viewer_ = viewer.get();
    content_ = std::move(viewer);
}

} // namespace craterline::web
