#pragma once

#include "game/game_app.hpp"
#include "page/opening.hpp"

namespace craterline::web {

// What a page has open, and all that it rests on: a game to watch, a model, a layout, or the built-in game.
class Show {
public:
    struct Host {
        Size window;
        double density = 1;
        gui::Clipboard clipboard;
        std::function<void(bool)> set_full_screen;
        Warn warn;
    };

    // With an address, a viewer starts there, paused.
    static Result<std::unique_ptr<Show>> open(const page::Opening& opening, const std::string& address, Host host);

    WindowContent& content() const { return *content_; }
    // Null unless there is a game to watch.
    Viewer* viewer() const { return viewer_; }
    const Input& input() const { return input_; }
    // Null but for the built-in game.
    Mixer* mixer() const { return game_ ? &game_->mixer : nullptr; }
    bool is_playing() const { return app_ != nullptr && app_->is_playing(); }
    void go_to(const std::string& address);

private:
    explicit Show(Host host) : host_(std::move(host)) {}
    Result<void> open_game(const page::Opening& opening, const FileTree& data);
    Result<void> open_layout(const File& file, const page::Opening& opening);
    Result<void> open_input(InputFile source, const page::Opening& opening, const FileTree& data);
    void watch(const page::Opening& opening, const FileTree& data, std::optional<Zoom> zoom,
               std::optional<MapPosition> centre);

    Host host_;
    Input input_;
    std::optional<Renderer> renderer_;
    std::unique_ptr<GameContext> game_;
    std::unique_ptr<WindowContent> content_;
    Viewer* viewer_ = nullptr;
    GameApp* app_ = nullptr;
};

} // namespace craterline::web
