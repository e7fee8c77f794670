#pragma once

#include "game/audio/mixer.hpp"
#include "game/save/settings.hpp"
#include "gui/screen.hpp"
#include "view/renderer.hpp"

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
};

// What the menus and a game in progress share.
class GameContext {
public:
    // The screens are those in `gui/` of the data.
    static Result<std::unique_ptr<GameContext>> open(const FileTree& data, RenderSettings rendering, Desktop desktop,
                                                     const Warn& warn);
    GameContext(const FileTree& files, std::shared_ptr<gui::Assets> assets, RenderSettings rendering,
                Desktop its_desktop, const Warn& warning);

    // Each root keeps to its own edge or corner, at any size and shape of window.
    gui::Page& open_page(const std::string& name);
    void place(gui::Page& page) const;
    // Makes the renderer follow the settings.
    void apply_settings();

    std::string text(const std::string& name) const { return screen.assets().text_for("Game:" + name); }
    // A generated map's name is translated.
    std::string map_title(const std::string& name) const;
    std::string key_name(Hotkey key) const;
    // The name of an image that shows it.
    std::string portrait(const UnitTraits& type, Pixel color);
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
    Renderer portraits_; // for pictures of the GUI, so that the game's ground stays in its cache
    Setting portrait_setting_;
};

// A window that the game cannot do without. Throws when a layout of the user's lacks it.
template <class Gadget = gui::Widget>
Gadget& needed(const gui::Page& page, const std::string& name) {
    auto* found = page.find<Gadget>(name);
    if (!found) {
        throw std::runtime_error(
            error_in(page.layout().file, "the game needs a window named " + name + ", of its usual type").message());
    }
    return *found;
}

} // namespace craterline
