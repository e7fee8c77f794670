#include "engine/events.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace craterline::web {
namespace {

constexpr std::array<std::string_view, 10> kind_names{"move",    "leave", "press", "release",     "wheel",
                                                      "keyDown", "keyUp", "text",  "focusGained", "focusLost"};
// By Key, as `KeyboardEvent.key` has them.
constexpr std::array<std::string_view, 28> key_names{
    "",          "Tab",  "Enter", " ",      "Escape",   "Backspace", "Delete", "ArrowLeft", "ArrowRight", "ArrowUp",
    "ArrowDown", "Home", "End",   "PageUp", "PageDown", "Pause",     "F1",     "F2",        "F3",         "F4",
    "F5",        "F6",   "F7",    "F8",     "F9",       "F10",       "F11",    "F12"};
static_assert(key_names.size() == static_cast<std::size_t>(Key::f12) + 1);

// By USB usage, as `KeyboardEvent.code` has them.
const std::vector<std::string>& codes() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> names(place_of('a'));
        for (char letter = 'A'; letter <= 'Z'; ++letter) { names.push_back(std::string("Key") + letter); }
        for (const char digit : std::string_view("1234567890")) { names.push_back(std::string("Digit") + digit); }
        std::string_view rest =
            "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash Semicolon Quote "
            "Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause "
            "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide "
            "NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 "
            "Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal IntlBackslash";
        for (std::string_view name; !(name = take_word(rest, " ")).empty();) { names.emplace_back(name); }
        constexpr int first_modifier = 224;
        names.resize(first_modifier);
        for (const char* side : {"Left", "Right"}) {
            for (const std::string name : {"Control", "Shift", "Alt", "Meta"}) { names.push_back(name + side); }
        }
        return names;
    }();
    return all;
}

// 0 for none.
int index_among(const auto& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? 0 : static_cast<int>(found - names.begin());
}

} // namespace

InputEvent event_from(const nlohmann::json& event) {
    return {.kind = static_cast<InputEvent::Kind>(index_among(kind_names, event.at("kind"))),
            .at = {event.value("x", 0), event.value("y", 0)},
            .motion = {event.value("motionX", 0), event.value("motionY", 0)},
            .button = static_cast<MouseButton>(event.value("button", 0)),
            .clicks = event.value("clicks", 1),
            .steps = event.value("steps", 0),
            .key = static_cast<Key>(index_among(key_names, event.value("key", ""))),
            .symbol = static_cast<char32_t>(event.value("symbol", 0)),
            .place = index_among(codes(), event.value("code", "")),
            .repeated = event.value("repeated", false),
            .shift = event.value("shift", false),
            .control = event.value("control", false),
            .alt = event.value("alt", false),
            .text = event.value("text", "")};
}

std::string key_name(int place) {
    std::string code = place >= 0 && place < std::ssize(codes()) ? codes()[place] : "";
    for (const std::string_view prefix : {"Key", "Digit", "Arrow"}) {
        if (code.starts_with(prefix)) { return code.substr(prefix.size()); }
    }
    return code;
}

} // namespace craterline::web
