#pragma once

#include <gmock/gmock.h>

#include "game/game_context.hpp"
#include "support/fields.hpp"

namespace craterline::test {

// The game's screens at 1280x720, worked by the events that a window would send.
class GameScreen : public testing::Test {
protected:
    static constexpr Size window_size{1280, 720};

    virtual void send(const InputEvent& event) = 0;

    // The topmost of that name.
    gui::Widget& window(std::string_view name) const {
        gui::Widget* found = nullptr;
        context->screen.for_each(
            [&](gui::Widget& widget) { found = widget.name() == name && !widget.is_part() ? &widget : found; });
        if (found == nullptr) { throw std::runtime_error("there is no window " + std::string(name)); }
        return *found;
    }
    ScreenPoint middle_of(std::string_view name) const {
        const ScreenRect area = window(name).area();
        return {(area.left + area.right) / 2, (area.top + area.bottom) / 2};
    }
    void hover(std::string_view name) { send({.at = middle_of(name)}); }
    // `held` has the modifiers.
    void click(std::string_view name, InputEvent held = {}) {
        ASSERT_TRUE(window(name).is_usable()) << name;
        held.at = middle_of(name);
        for (const auto kind : {InputEvent::Kind::move, InputEvent::Kind::press, InputEvent::Kind::release}) {
            held.kind = kind;
            send(held);
        }
    }
    void press(InputEvent key) {
        for (const auto kind : {InputEvent::Kind::key_down, InputEvent::Kind::key_up}) {
            key.kind = kind;
            send(key);
        }
    }
    void press(Hotkey key) { press({.place = context->settings.keys[static_cast<std::size_t>(key)]}); }
    void press_digit(int digit, bool control = false) { press({.place = 29 + digit, .control = control}); }

    ScratchFolder folder;
    std::unique_ptr<GameContext> context = must(GameContext::open(built_in_data(), {.threads = 1}, {}, no_warning));
};

} // namespace craterline::test
