#include "game/game_app.hpp"

#include <fmt/chrono.h>

#include "game/menus/menu_battle.hpp"
#include "game/menus/result_menu.hpp"
#include "game/save/save_file.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

constexpr double seconds_to_watch_the_end = 2.5;

std::string as_file_name(std::string_view text) {
    std::string name(text.substr(0, 60));
    std::erase_if(name, [](unsigned char c) {
        return c < ' ' || c >= 0x7F ||
               std::string_view("/\\:*?\"<>|.").find(static_cast<char>(c)) != std::string_view::npos;
    });
    return name;
}

fs::path new_recording_in(const fs::path& folder, const std::string& name) {
    const std::string stem = fmt::format("{:%Y-%m-%d %H.%M.%S} {}", fmt::localtime(std::time(nullptr)), name);
    fs::path path = folder / (stem + ".crec");
    std::error_code ignored;
    for (int count = 2; fs::exists(path, ignored); ++count) { path = folder / fmt::format("{} {}.crec", stem, count); }
    return path;
}

void choose_as_in(const sim::Match& match, GameChoice& choice) {
    const sim::State& state = match.state();
    if (std::ranges::count(sim::generated_map_names, state.map_name) != 0) { choice.map = state.map_name; }
    choice.mode = state.sandbox ? GameMode::sandbox : GameMode::skirmish;
    if (state.siege.is_on) { choice.mode = GameMode::hero; }
    choice.players = static_cast<int>(state.side.size());
    for (std::size_t player = 0; player < state.side.size(); ++player) {
        const sim::Side& side = state.side[player];
        choice.factions[player] = match.rules().factions[side.faction].name;
        choice.teams[player] = side.team;
        if (side.level >= sim::Level::easy) { choice.levels[player] = side.level; }
    }
}

} // namespace

GameApp::GameApp(GameContext& context, UserFolders folders, GameChoice choice, std::string version)
    : context_(context), folders_(std::move(folders)), choice_(std::move(choice)), version_(std::move(version)) {
    const Result<Settings> settings = read_settings(folders_.config / "settings.toml");
    settings_are_unreadable_ = !settings;
    if (!settings) { context.warn(settings.error()); }
    context.settings = stored_ = settings.value_or(Settings());
    chose_gpu_ = stored_.vulkan;
    context.settings.vulkan = context.desktop.starts_on_gpu.value_or(chose_gpu_);
    change_back_end();
    change_settings();
    context.screen.callbacks.system["Game"] = [this](const gui::Message& message) {
        const bool is_choice =
            message.kind == gui::Message::Kind::selected || message.kind == gui::Message::Kind::combo_selected;
        if (menu_) { return menu_->hear(message); }
        if (is_choice && session_) {
            message.gadget.name() == "Menu" ? then (&GameApp::show_pause)() : session_->click(message.gadget.name());
        }
    };
    // A fault in the rules is reported when a game is started.
    if (Result<Input> battle = open_menu_battle(context.data); battle && battle->playback->play_to(backdrop_time_)) {
        backdrop_ = std::move(*battle);
    }
    show_main_menu();
}

std::function<void()> GameApp::then(std::function<void()> step) {
    return [this, step = std::move(step)] { next_step_ = step; };
}

std::function<void()> GameApp::then(void (GameApp::*step)()) {
    return then([this, step] { (this->*step)(); });
}

void GameApp::take_next_step() {
    if (!next_step_) { return; }
    menu_.reset();
    asks_to_close_ = false;
    if (session_) { session_->let_go(); }
    std::exchange(next_step_, {})();
    changed_ = true;
}

void GameApp::change_back_end() {
    uses_gpu_ = context_.settings.vulkan;
    if (const Result<void> used = context_.desktop.use_gpu(uses_gpu_); !used) {
        context_.warn(used.error());
        lose_gpu(used.error());
    }
}

void GameApp::lose_gpu(const Error& fault) {
    uses_gpu_ = context_.settings.vulkan = false;
    notice_.show({context_.text("NoGpu"), printable(fault.cause)});
    changed_ = true;
}

void GameApp::change_settings() {
    if (context_.settings.vulkan != uses_gpu_) {
        change_back_end();
        chose_gpu_ = uses_gpu_;
    }
    context_.apply_settings();
    context_.desktop.set_full_screen(context_.settings.full_screen);
    changed_ = true;
}

// A file that could not be read may hold the user's own edits, so it is kept.
void GameApp::store_settings() {
    Settings chosen = context_.settings;
    chosen.vulkan = chose_gpu_;
    if (chosen == stored_) { return; }
    std::error_code ignored;
    const fs::path path = folders_.config / "settings.toml";
    if (std::exchange(settings_are_unreadable_, false)) {
        fs::rename(path, folders_.config / "settings.unreadable.toml", ignored);
    }
    if (const Result<void> written = write_settings(chosen, path); !written) { context_.warn(written.error()); }
    stored_ = chosen;
}

void GameApp::begin(LinkedGame game, std::optional<PlayerView> view) {
    const auto held = std::make_shared<LinkedGame>(std::move(game));
    next_step_ = [this, held, view = std::move(view)] {
        session_.reset();
        std::string name = as_file_name(held->match->state().map_name);
        // Two players on one machine start in the same second.
        if (held->link) { name += held->link->player() == 0 ? " as Blue" : " as Red"; }
        const fs::path recording = new_recording_in(folders_.data / "recordings", name);
        session_ = std::make_unique<Session>(context_, std::move(*held), recording, view);
        saved_tick_ = session_->game().first_tick();
        seconds_since_end_ = 0;
        has_result_ = false;
    };
}

Result<void> GameApp::start_game() {
    CRL_TRY(auto match, new_game(choice_, context_.data));
    store_settings(); // the setup has the game's speed
    begin({std::move(match)});
    return {};
}

Result<void> GameApp::load(const fs::path& path) {
    CRL_TRY(const File file, os::read_file(path));
    CRL_TRY(SavedGame saved, read_saved_game(file));
    saved.match->take_over(0);
    begin({std::move(saved.match)}, std::move(saved.view));
    return {};
}

Result<void> GameApp::meet(const Meeting& meeting) {
    CRL_TRY(auto opened, Lobby::open(meeting, choice_, context_.data, version_));
    next_step_ = [this, lobby = std::shared_ptr(std::move(opened))] {
        menu_ = lobby_menu(
            context_, lobby, [this](LinkedGame game) { begin(std::move(game)); }, then(&GameApp::show_connect));
    };
    return {};
}

Result<void> GameApp::watch(const fs::path& path) {
    CRL_TRY(Input input, open_input(path, context_.data, context_.warn));
    CRL_TRY(input.playback->play_to(0));
    watched_ = std::move(input);
    next_step_ = [this] {
        session_.reset();
        const Size window = context_.screen.size();
        viewer_ = std::make_unique<Viewer>(*watched_->playback, *context_.renderer,
                                           ViewerStart{.window = window,
                                                       .zoom = Zoom::at_least(density_),
                                                       .has_timeline = watched_->playback->timeline() != nullptr});
        viewer_->resize(window, density_);
        notice_.show({context_.text("EscapeForMenu")});
    };
    return {};
}

bool GameApp::is_saved() const {
    return session_->game().link() == nullptr && session_->game().match().state().tick == saved_tick_;
}

void GameApp::go_back() { session_ ? show_pause() : show_main_menu(); }

void GameApp::show_main_menu() {
    session_.reset();
    viewer_.reset();
    menu_ = std::make_unique<Menu>(context_, "MainMenu",
                                   Menu::Buttons{{"Skirmish", then([this] { show_setup(GameMode::skirmish); })},
                                                 {"Hero", then([this] { show_setup(GameMode::hero); })},
                                                 {"Sandbox", then([this] { show_setup(GameMode::sandbox); })},
                                                 {"TwoPlayers", then(&GameApp::show_connect)},
                                                 {"Load", then([this] { show_files("Load"); })},
                                                 {"Recordings", then([this] { show_files("Watch"); })},
                                                 {"Options", then(&GameApp::show_options)},
                                                 {"Quit", [this] { quits_ = true; }}});
    needed(menu_->page(), "TwoPlayers").enable(context_.desktop.has_network);
    needed(menu_->page(), "Version").set_text(version_);
}

void GameApp::show_connect() {
    const auto go_on = [this](const Meeting& meeting) -> Result<void> {
        if (!meeting.hosts) { return meet(meeting); }
        next_step_ = [this, meeting] { show_setup(GameMode::skirmish, meeting); };
        return {};
    };
    menu_ = connect_menu(context_, addresses_, go_on, then(&GameApp::show_main_menu));
}

void GameApp::show_setup(GameMode mode, const std::optional<Meeting>& hosting) {
    choice_.mode = mode;
    std::vector<std::string> maps(sim::generated_map_names.begin(), sim::generated_map_names.end());
    FileTree own;
    const bool has_own = own.add_folder(folders_.data / "maps").has_value();
    for (const char* extension : {".scm", ".scx", ".tmx", ".tmj"}) {
        std::ranges::copy(context_.data.list("", extension), std::back_inserter(maps));
        for (const std::string& path : has_own ? own.list("", extension) : std::vector<std::string>()) {
            maps.push_back((folders_.data / "maps" / path).string());
        }
    }
    if (std::ranges::count(maps, choice_.map) == 0) { maps.push_back(choice_.map); }
    menu_ = setup_menu(
        context_, choice_, hosting.has_value(), std::move(maps),
        [this, hosting] { return hosting ? meet(*hosting) : start_game(); },
        then(hosting ? &GameApp::show_connect : &GameApp::go_back));
}

void GameApp::show_options() {
    const auto changed = [this] {
        change_settings();
        store_settings();
    };
    menu_ = options_menu(context_, changed, then([this] {
                             resize(context_.screen.size(), density_);
                             go_back();
                         }));
}

void GameApp::show_files(const std::string& purpose, const std::function<void()>& after_saving) {
    FileChoice choice{purpose, folders_.data / "saves", ".csave", "",
                      [this](const fs::path& path) { return load(path); }};
    if (purpose == "Watch") {
        choice = {purpose, folders_.data / "recordings", ".crec", "",
                  [this](const fs::path& path) { return watch(path); }};
    }
    if (purpose == "Save") {
        const sim::State& state = session_->game().match().state();
        choice.suggestion =
            fmt::format("{} {} min", as_file_name(state.map_name), state.tick / sim::ticks_a_second / 60);
        choice.accept = [this, after_saving](const fs::path& path) {
            Result<void> saved = save_game(session_->game().match(), path, session_->view());
            if (saved) {
                saved_tick_ = session_->game().match().state().tick;
                next_step_ = [this] { session_->say(context_.text("Saved")); };
                if (after_saving) { next_step_ = after_saving; }
            }
            return saved;
        };
    }
    menu_ = files_menu(context_, std::move(choice), then(&GameApp::go_back));
}

void GameApp::show_pause() {
    const auto resign = [this] { session_->game().submit({sim::Command::Kind::resign}); };
    menu_ = std::make_unique<Menu>(context_, "Pause",
                                   Menu::Buttons{{"Resume", then([] {})},
                                                 {"Save", then([this] { show_files("Save"); })},
                                                 {"Load", confirmed("Load", [this] { show_files("Load"); })},
                                                 {"Options", then(&GameApp::show_options)},
                                                 {"Resign", then([this, resign] { show_confirm("Resign", resign); })},
                                                 {"Quit", confirmed("Quit", [this] { show_main_menu(); })}});
    if (!session_->game().link()) { return; }
    for (gui::Widget* title : menu_->page().find_all("Title")) { title->set_text(context_.text("NotPaused")); }
    for (const char* name : {"Save", "Load"}) { needed(menu_->page(), name).enable(false); }
}

void GameApp::show_confirm(const std::string& deed, const std::function<void()>& go_on) {
    menu_ = std::make_unique<Menu>(context_, "Confirm",
                                   Menu::Buttons{{"Accept", then(go_on)},
                                                 {"Save", then([this, go_on] { show_files("Save", go_on); })},
                                                 {"Back", then(&GameApp::show_pause)}});
    const bool is_linked = session_->game().link() != nullptr;
    std::string warning = is_saved() ? "EndsTheGame" : "NotSaved";
    if (is_linked) { warning = "EndsItForBoth"; }
    needed(menu_->page(), "Title").set_text(context_.text(deed + "Title"));
    needed(menu_->page(), "Accept").set_text(context_.text(deed));
    needed(menu_->page(), "Warning").set_text(context_.text(warning));
    needed(menu_->page(), "Save").enable(!is_linked);
}

std::function<void()> GameApp::confirmed(const std::string& deed, const std::function<void()>& go_on) {
    return then([this, deed, go_on] { is_saved() ? go_on() : show_confirm(deed, go_on); });
}

// To be told twice is answer enough.
bool GameApp::may_close() {
    if (!is_playing() || is_saved() || asks_to_close_) { return true; }
    confirmed("Close", [this] { quits_ = true; })();
    take_next_step();
    asks_to_close_ = true;
    return false;
}

void GameApp::show_result() {
    has_result_ = true;
    session_->game().finish_recording();
    menu_ = result_menu(context_, session_->game(),
                        {[this] { return watch(session_->game().recording()); }, then(&GameApp::rematch),
                         then(&GameApp::show_main_menu)});
}

// A save does not keep the seed, so after a loaded game the setup opens with what is known.
void GameApp::rematch() {
    const bool was_linked = session_->game().link() != nullptr;
    const bool was_loaded = session_->game().first_tick() != 0;
    if (was_loaded) { choose_as_in(session_->game().match(), choice_); }
    session_.reset();
    if (was_linked) { return show_connect(); }
    if (was_loaded || !start_game()) { return show_setup(choice_.mode); }
    take_next_step();
}

void GameApp::resize(Size window, double density) {
    density_ = density;
    context_.screen.resize(window);
    if (menu_) { context_.place(menu_->page()); }
    if (session_) { session_->resize(); }
    if (viewer_) { viewer_->resize(window, density); }
    changed_ = true;
}

void GameApp::handle(const InputEvent& event) {
    seconds_since_input_ = 0;
    if (viewer_) {
        event.presses(Key::escape) && !viewer_->followed() ? then(&GameApp::show_main_menu)() : viewer_->handle(event);
    } else if (menu_) {
        menu_->handle(event);
    } else if (!session_->handle(event) || event.presses(Key::f10) || event.presses(Key::pause)) {
        then (&GameApp::show_pause)();
    }
    take_next_step();
}

void GameApp::pass_in_game(double seconds) {
    Link* const link = session_->game().link();
    if (link != nullptr && has_result_) {
        // The other player may still lack the last turns, or the hash that shows what went wrong.
        link->receive();
        link->transmit();
    }
    // A menu stops only a game against the computer.
    if (has_result_ || (menu_ && link == nullptr)) { return; }
    changed_ = true;
    session_->pass(seconds);
    const sim::State& state = session_->game().match().state();
    const sim::Side& side = state.side[session_->game().player()];
    seconds_since_end_ += state.winner == sim::undecided && !side.is_out ? 0 : seconds;
    if (seconds_since_end_ > (side.resigned ? 0 : seconds_to_watch_the_end) || (link != nullptr && link->fault())) {
        then (&GameApp::show_result)();
        take_next_step();
    }
}

Result<void> GameApp::pass(double seconds) {
    changed_ = notice_.pass(seconds) || changed_;
    take_next_step();
    if (menu_) { menu_->pass(); }
    take_next_step();
    if (viewer_) { return viewer_->pass(seconds); }
    context_.screen.pass(seconds);
    if (session_) {
        pass_in_game(seconds);
        return {};
    }
    constexpr double lively_seconds = 10; // so that a menu that is left open costs nothing
    seconds_since_input_ += seconds;
    if (!backdrop_ || seconds_since_input_ > lively_seconds) { return {}; }
    changed_ = true;
    backdrop_time_ += seconds * sim::ticks_a_second;
    return backdrop_->playback->play_to(backdrop_time_);
}

bool GameApp::at_rest() const {
    if (notice_.is_shown()) { return false; }
    if (viewer_) { return viewer_->at_rest(); }
    const bool stands_still = session_ && menu_ && (has_result_ || session_->game().link() == nullptr);
    return stands_still && !needs_drawing() && !context_.screen.is_waiting();
}

Result<void> GameApp::draw(const RenderTarget& target) {
    changed_ = false;
    Result<void> outcome = draw_scene(target);
    if (menu_) { menu_->draw_over(target); }
    notice_.draw(*context_.renderer, target);
    return outcome;
}

Result<void> GameApp::draw_scene(const RenderTarget& target) {
    if (viewer_) { return viewer_->draw(target); }
    if (session_) { return session_->draw(target, menu_ != nullptr); }
    if (!backdrop_) {
        DrawList list{.items = {fill_item(ScreenRect::at({}, target.size()), black)}};
        std::ranges::copy(context_.screen.items(), std::back_inserter(list.overlays));
        context_.renderer->draw(list, target);
        return {};
    }
    const Snapshot seen = seen_by(backdrop_->playback->frame(), {}, backdrop_time_);
    // The battle is to the right of the main menu.
    const Camera camera = Camera::centred_on(menu_battle_view - MapPosition{130, 0},
                                             Zoom::at_least(target.size().height / usual_view_height), target.size());
    return context_.renderer->draw(seen, camera.kept_on(seen.terrain->tiles()), target, {}, context_.screen.items());
}

std::string GameApp::title() const {
    if (viewer_) { return printable(fs::path(watched_->name).stem().string()); }
    return session_ ? printable(context_.map_title(session_->game().match().state().map_name)) : "";
}

std::string GameApp::state() const {
    if (viewer_) { return viewer_->state(); }
    if (!menu_) { return printable(session_->state()); }
    const std::string more = menu_->state();
    return fs::path(menu_->page().layout().file).stem().string() + (more.empty() ? "" : ": " + more);
}

} // namespace craterline
