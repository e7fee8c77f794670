#pragma once

#include <array>
#include <filesystem>

#include "base/error.hpp"

namespace craterline {

enum class Hotkey : std::uint8_t {
    north,
    south,
    west,
    east,
    move,
    attack,
    stop,
    hold,
    patrol,
    bombard,
    ability,
    make_1,
    make_2,
    make_3,
    make_4,
    make_5,
    make_6,
    last_alert,
    base,
    idle_worker,
    army,
    driving,
    view,
    enter,
};
// As the settings file and the string table name them.
constexpr std::array<std::string_view, 24> hotkey_names{
    "north",  "south",      "west",    "east",        "move",   "attack",  "stop",   "hold",
    "patrol", "bombard",    "ability", "make_1",      "make_2", "make_3",  "make_4", "make_5",
    "make_6", "last_alert", "base",    "idle_worker", "army",   "driving", "view",   "enter"};

// Each is a key's place on the keyboard, as InputEvent has it; 0 for none.
using KeyMap = std::array<int, hotkey_names.size()>;

// The first gives A and S to orders, and the second W, A, S and D to scrolling. The arrows scroll in both.
extern const std::array<KeyMap, 2> key_presets;

struct Settings {
    bool gore = true, full_screen = false, edge_scroll = true;
    int volume = 70, scale = 100, selection_cap = 12;
    KeyMap keys = key_presets[0];
    bool vulkan = false;
    int scroll_speed = 100, game_speed = 100; // percent

    friend bool operator==(const Settings&, const Settings&) = default;
};

// The defaults when there is no file.
Result<Settings> read_settings(const std::filesystem::path& path);
Result<void> write_settings(const Settings& settings, const std::filesystem::path& path);

} // namespace craterline
