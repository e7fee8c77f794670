#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "game/net/lobby.hpp"
#include "gui/preview/layout_view.hpp"
#include "scene/things.hpp"
#include "view/camera.hpp"
#include "view/look.hpp"

namespace craterline {

constexpr int exit_done = 0;
constexpr int exit_bad_input = 1;
constexpr int exit_bad_usage = 2;

enum class ViewKind : std::uint8_t { top, first, minimap };
enum class Backend : std::uint8_t { cpu, vulkan };
enum class CameraKind : std::uint8_t { fixed, action };

// `to` is not included.
struct TickRange {
    Tick from = 0, to = limits::last_tick + 1;
};

// The command line, checked.
struct Options {
    std::vector<std::string> inputs;
    std::string output;
    std::vector<std::string> data_folders;
    bool json = false;

    Size size{1280, 800};
    float fov = 0;
    std::optional<Zoom> zoom;
    std::optional<MapPosition> at;
    std::optional<UnitId> follow;
    bool whole_map = false;
    std::optional<Tick> tick;
    std::optional<double> tick_seconds; // if it was typed as a time; `at_pace` then sets the tick
    std::optional<int> player;
    Look look;
    bool hud = false;
    ViewKind view = ViewKind::top;
    bool no_gore = false;
    bool install_art = false;
    double speed = 1;

    std::optional<TickRange> ticks;
    std::optional<std::pair<double, double>> ticks_seconds; // likewise
    double fps = 30;
    std::optional<CameraKind> camera;

    LayoutSettings layout;
    std::vector<std::string> languages; // to check
    std::vector<Size> sizes;
    bool strict = false;
    std::string resolve, uses;

    GameChoice game;
    bool starts_game = false; // and not at the menu
    std::string load, save;
    std::optional<Meeting> meeting;

    bool fills_cache = false, clears_cache = false;
    std::vector<Zoom> zooms; // to fill it for

    std::optional<Backend> backend;
    int threads = 0;
    int art_budget_mb = 256;
};

} // namespace craterline
