#pragma once

#include "game/audio/mixer.hpp"
#include "game/save/settings.hpp"
#include "gui/own_layouts.hpp"
#include "observer/portraits.hpp"

namespace craterline {

constexpr double usual_view_height = 760; // map pixels that a window shows from top to bottom, at most

// What the game needs of the window system.
struct Desktop {
    gui::Clipboard clipboard;
    std::function<std::string(int place)> key_name = [](int place) { return std::to_string(place); };
    std::function<void(bool)> set_full_screen = [](bool) {};
    // After a failure the CPU draws.
    std::function<Result<void>(bool)> use_gpu = [](bool) { return Result<void>(); };
    std::optional<bool> starts_on_gpu; // whatever the settings say
    bool has_network = true, has_gpu = true;
};

// What the menus and a game in progress share.
class GameContext {
public:
    // The screens are those in `gui/` of the data.
    static Result<std::unique_ptr<GameContext>> open(const FileTree& data, RenderSettings rendering, Desktop desktop,
                                                     const Warn& warn);
    GameContext(const FileTree& files, std::shared_ptr<gui::Assets> assets, RenderSettings rendering,
                Desktop its_desktop, const Warn& warning);

    gui::Page& open_page(const std::string& name);
    void place(gui::Page& page) const;
    // Makes the renderer follow the settings.
    void apply_settings();

    std::string text(const std::string& name) const { return screen.assets().text_for("Game:" + name); }
    // A generated map's name is translated.
    std::string map_title(const std::string& name) const;
    std::string key_name(Hotkey key) const;
    // The name of an image that shows it.
    std::string portrait(const UnitTraits& type, Pixel color) { return portraits_.of(type, color, screen.assets()); }
    std::string picture_of_map(const Snapshot& seen, const std::string& name);

    FileTree data;
    Warn warn;
    Desktop desktop;
    Settings settings;
    gui::Screen screen;
    std::optional<Renderer> renderer;
    Mixer mixer;

private:
    RenderSettings rendering_;
    std::map<std::string, std::shared_ptr<const generals::Layout>> layouts_;
    Portraits portraits_;
};

using gui::needed;

} // namespace craterline
