#pragma once

#include "game/game_context.hpp"
#include "game/new_game.hpp"

namespace craterline {

// A page of the menus, which is closed with this object.
class Menu {
public:
    using Buttons = std::map<std::string, std::function<void()>, std::less<>>;

    // Escape presses "Back", or else "Resume".
    Menu(GameContext& context, const std::string& layout, Buttons buttons)
        : context_(context), page_(context.open_page(layout)), buttons_(std::move(buttons)) {}
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;
    virtual ~Menu() { context_.screen.close(page_); }

    gui::Page& page() const { return page_; }
    virtual void handle(const InputEvent& event);
    virtual void hear(const gui::Message& message);
    // Once for each picture.
    virtual void pass() {}
    // What it shows that is no window of its page.
    virtual void draw_over(const RenderTarget& /*target*/) {}
    // For the window's log.
    virtual std::string state() const;

protected:
    GameContext& context() const { return context_; }
    void press(std::string_view button) const;
    void notify(const std::string& notice) const { needed(page_, "Notice").set_text(printable(notice)); }

private:
    GameContext& context_;
    gui::Page& page_;
    Buttons buttons_;
};

// For the combo box `GameSpeed`, which two pages have.
void offer_game_speeds(const GameContext& context, const gui::Page& page);
void hear_game_speed(const gui::Message& message, Settings& settings);

// The name of a picture of the map alone: where the enemy starts is for a scout to find out.
std::string preview_of(GameContext& context, const sim::Match& match, const std::string& name);

// `start` may fail, and the menu then shows why. With `hosting`, the enemy is not this player's to choose.
std::unique_ptr<Menu> setup_menu(GameContext& context, GameChoice& choice, bool hosting, std::vector<std::string> maps,
                                 std::function<Result<void>()> start, std::function<void()> back);

// `changed` is called with each change of `context.settings`.
std::unique_ptr<Menu> options_menu(GameContext& context, std::function<void()> changed, std::function<void()> back);

struct FileChoice {
    std::string purpose; // Save, Load or Watch
    std::filesystem::path folder;
    std::string extension;
    std::string suggestion; // a name to save as
    std::function<Result<void>(const std::filesystem::path&)> accept;
};
std::unique_ptr<Menu> files_menu(GameContext& context, FileChoice choice, std::function<void()> back);

} // namespace craterline
