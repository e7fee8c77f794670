#include "sdl_input.hpp"

#include <map>

#include <SDL.h>

namespace craterline {
namespace {

using Kind = InputEvent::Kind;

Key key_of(SDL_Keycode code) {
    static const std::map<SDL_Keycode, Key> keys{
        {SDLK_TAB, Key::tab},      {SDLK_RETURN, Key::enter},   {SDLK_KP_ENTER, Key::enter},
        {SDLK_SPACE, Key::space},  {SDLK_ESCAPE, Key::escape},  {SDLK_BACKSPACE, Key::backspace},
        {SDLK_DELETE, Key::erase}, {SDLK_LEFT, Key::left},      {SDLK_RIGHT, Key::right},
        {SDLK_UP, Key::up},        {SDLK_DOWN, Key::down},      {SDLK_HOME, Key::home},
        {SDLK_END, Key::end},      {SDLK_PAGEUP, Key::page_up}, {SDLK_PAGEDOWN, Key::page_down},
        {SDLK_PAUSE, Key::pause}};
    if (code >= SDLK_F1 && code <= SDLK_F12) { return static_cast<Key>(static_cast<int>(Key::f1) + code - SDLK_F1); }
    return keys.contains(code) ? keys.at(code) : Key::other;
}

char32_t symbol_of(SDL_Keycode code) {
    if (code == SDLK_KP_PLUS || code == SDLK_KP_MINUS) { return code == SDLK_KP_PLUS ? '+' : '-'; }
    return code > ' ' && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0 ? code : 0;
}

std::optional<Kind> kind_of(const SDL_Event& event) {
    static const std::map<Uint32, Kind> kinds{{SDL_MOUSEMOTION, Kind::move},      {SDL_MOUSEBUTTONDOWN, Kind::press},
                                              {SDL_MOUSEBUTTONUP, Kind::release}, {SDL_MOUSEWHEEL, Kind::wheel},
                                              {SDL_KEYDOWN, Kind::key_down},      {SDL_KEYUP, Kind::key_up},
                                              {SDL_TEXTINPUT, Kind::text}};
    static const std::map<Uint32, Kind> of_window{{SDL_WINDOWEVENT_LEAVE, Kind::leave},
                                                  {SDL_WINDOWEVENT_FOCUS_GAINED, Kind::focus_gained},
                                                  {SDL_WINDOWEVENT_FOCUS_LOST, Kind::focus_lost}};
    const auto& table = event.type == SDL_WINDOWEVENT ? of_window : kinds;
    const auto found = table.find(event.type == SDL_WINDOWEVENT ? event.window.event : event.type);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<InputEvent> input_from(const SDL_Event& event, double density) {
    // SDL's own state is that after all the events in its queue, and not that at this one.
    static unsigned modifiers = 0;
    const std::optional<Kind> kind = kind_of(event);
    if (!kind) { return std::nullopt; }
    InputEvent input{*kind};
    const auto place = [&](int x, int y) { input.at = {floor_to_int(x * density), floor_to_int(y * density)}; };
    if (kind == Kind::move) {
        place(event.motion.x, event.motion.y);
        input.motion = {event.motion.xrel, event.motion.yrel};
    } else if (kind == Kind::wheel) {
        place(event.wheel.mouseX, event.wheel.mouseY);
        input.steps = event.wheel.y;
    } else if (kind == Kind::press || kind == Kind::release) {
        if (event.button.button > SDL_BUTTON_RIGHT) { return std::nullopt; }
        place(event.button.x, event.button.y);
        input.button = static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT);
        input.clicks = event.button.clicks;
    } else if (kind == Kind::key_down || kind == Kind::key_up) {
        input.key = key_of(event.key.keysym.sym);
        input.symbol = symbol_of(event.key.keysym.sym);
        input.place = event.key.keysym.scancode;
        input.repeated = event.key.repeat != 0;
        modifiers = event.key.keysym.mod;
    } else if (kind == Kind::text) {
        input.text = event.text.text;
    }
    input.shift = (modifiers & KMOD_SHIFT) != 0;
    input.control = (modifiers & (KMOD_CTRL | KMOD_GUI)) != 0;
    input.alt = (modifiers & KMOD_ALT) != 0;
    return input;
}

} // namespace craterline
