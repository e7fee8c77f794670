#pragma once

#include "client/viewer/viewer.hpp"
#include "game/hud/notice.hpp"
#include "game/menus/lobby_menus.hpp"
#include "game/session.hpp"
#include "io/input.hpp"

namespace craterline {

struct UserFolders {
    std::filesystem::path config, data;
};

// The whole game: its menus over a battle, a game in progress, and recordings being watched.
class GameApp final : public WindowContent {
public:
    GameApp(GameContext& context, UserFolders folders, GameChoice choice, std::string version);

    Result<void> start_game();
    Result<void> load(const std::filesystem::path& path);
    // Opens the lobby.
    Result<void> meet(const Meeting& meeting);

    // Whether a match is under way.
    bool is_playing() const { return session_ && !has_result_; }

    void resize(Size window, double density) override;
    void handle(const InputEvent& event) override;
    Result<void> pass(double seconds) override;
    bool needs_drawing() const override {
        return changed_ || context_.renderer->is_provisional() ||
               (viewer_ ? viewer_->needs_drawing() : context_.screen.needs_drawing());
    }
    bool at_rest() const override;
    Result<void> draw(const RenderTarget& target) override;
    std::string title() const override;
    std::string state() const override;
    void lose_gpu(const Error& fault) override;
    bool takes_text() const override { return context_.screen.takes_text(); }
    bool holds_pointer() const override {
        return viewer_ ? viewer_->holds_pointer() : !menu_ && session_->camera().rides();
    }
    bool may_close() override;
    bool finished() const override { return quits_; }

private:
    // A menu's button must not destroy the menu under itself, so what it leads to waits until its event is over.
    std::function<void()> then(std::function<void()> step);
    std::function<void()> then(void (GameApp::*step)());
    void take_next_step();

    void begin(LinkedGame game, std::optional<PlayerView> view = {});
    Result<void> watch(const std::filesystem::path& path);
    bool is_saved() const;
    void go_back();
    void show_main_menu();
    void show_setup(GameMode mode, const std::optional<Meeting>& hosting = {});
    void show_connect();
    void show_options();
    // After saving, the game goes on unless there is something else to do.
    void show_files(const std::string& purpose, const std::function<void()>& after_saving = {});
    void show_pause();
    // Whether to do what ends the game: `deed` is "Resign", "Quit", "Close" or "Load".
    void show_confirm(const std::string& deed, const std::function<void()>& go_on);
    // The same, but it does not ask where nothing would be lost.
    std::function<void()> confirmed(const std::string& deed, const std::function<void()>& go_on);
    void show_result();
    void rematch();
    void pass_in_game(double seconds);
    Result<void> draw_scene(const RenderTarget& target);
    void store_settings();
    void change_settings();
    void change_back_end();

    GameContext& context_;
    UserFolders folders_;
    GameChoice choice_;
    TypedAddresses addresses_;
    std::string version_;
    Settings stored_;
    bool uses_gpu_ = false, chose_gpu_ = false; // only the player's own choice is stored, not a flag's or a fault's
    bool settings_are_unreadable_ = false;
    double density_ = 1;

    std::optional<Input> backdrop_, watched_;
    double backdrop_time_ = 2; // when its armies have been placed
    double seconds_since_input_ = 0;
    std::unique_ptr<Viewer> viewer_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<Menu> menu_;
    Notice notice_;
    std::function<void()> next_step_;
    double seconds_since_end_ = 0;
    Tick saved_tick_ = 0; // or that at which the game began
    bool has_result_ = false, changed_ = true, asks_to_close_ = false, quits_ = false;
};

} // namespace craterline
