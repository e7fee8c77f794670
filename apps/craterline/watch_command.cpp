#include <chrono>

#include <fmt/core.h>

#include "commands.hpp"
#include "common.hpp"
#include "io/rewindable.hpp"
#include "play/demo_battle.hpp"
#include "window.hpp"

namespace craterline {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double longest_step = 0.1;   // seconds; a stall must not become a leap
constexpr double title_interval = 0.1; // window managers redraw a title slowly
constexpr int rest_ms = 1000;

double seconds_since(Clock::time_point then) { return std::chrono::duration<double>(Clock::now() - then).count(); }

Zoom first_zoom(const Window& window, const Options& options, Size tiles) {
    if (options.zoom) { return *options.zoom; }
    if (!options.whole_map) { return Zoom::at_least(window.density()); }
    const double fitting =
        static_cast<double>(fitted_into(window.pixel_size(), tiles).width) / (tiles.width * tile_side);
    const Zoom above = Zoom::at_least(fitting);
    return above.factor() > fitting ? Zoom::at_level(above.level() - 1) : above;
}

Result<void> run_loop(Window& window, Viewer& viewer, const std::string& name) {
    Result<void> outcome;
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_title;
    for (;;) {
        const bool resting = viewer.at_rest();
        if (resting || seconds_since(last_title) >= title_interval) {
            window.set_title(fmt::format("{} | {} | Craterline", name, viewer.title()));
            last_title = Clock::now();
        }
        // Vertical sync usually takes up this time, but not every system has it.
        const double until_due = window.refresh_interval() - seconds_since(last_frame);
        if (!window.deliver_events(viewer, resting ? rest_ms : static_cast<int>(until_due * 1000))) { return outcome; }
        if (!resting && seconds_since(last_frame) < window.refresh_interval() - 0.002) { continue; }

        const double seconds = resting ? 0 : std::min(seconds_since(last_frame), longest_step);
        last_frame = Clock::now();
        if (Result<void> passed = viewer.pass(seconds); !passed) { outcome = passed; }
        if (!viewer.needs_drawing()) { continue; }
        if (Result<void> shown = window.show(viewer); !shown) { return shown; }
    }
}

} // namespace

Result<void> watch_in(Window& window, Input& input, const Options& options, const FileTree& data) {
    const Result<std::optional<PlayerId>> eyes = eyes_for(input, options);
    if (!eyes) { return fail(eyes.error()); }
    const Size tiles = input.playback->setting().terrain->tiles();
    Renderer renderer(data, render_settings(options), print_warning);
    Viewer viewer(*input.playback, renderer,
                  {.window = window.pixel_size(),
                   .zoom = first_zoom(window, options, tiles),
                   .centre = options.at,
                   .follow = options.follow,
                   .eyes = *eyes,
                   .time = static_cast<double>(options.tick.value_or(0)),
                   .speed = options.speed,
                   .has_timeline = input.playback->timeline() != nullptr});
    viewer.resize(window.pixel_size(), window.density());
    return run_loop(window, viewer, printable(std::filesystem::path(input.name).filename().string()));
}

int watch_command(const Options& options) {
    const Result<FileTree> data = open_data(options);
    if (!data) { return conclude(fail(data.error())); }
    Result<Input> input = open_input(options.inputs.front(), *data, print_warning);
    if (!input) { return conclude(fail(input.error())); }
    const bool is_live = is_stream(options.inputs.front());
    if (const Result<void> made = make_rewindable(*input, !is_live); !made) { return conclude(made); }
    // A live feed's window opens at once, on the bare map if no tick has come yet.
    const Waiting waiting = is_live ? Waiting::poll : Waiting::block;
    if (const Result<void> played =
            options.tick ? play_to_tick(*input, *options.tick) : input->playback->play_to(0, waiting);
        !played) {
        return conclude(played);
    }
    const auto window = Window::open(options.size);
    return conclude(window ? watch_in(**window, *input, options, *data) : fail(window.error()));
}

int demo_command() {
    Options options{.zoom = Zoom::from_factor(1.5), .at = demo_battle_view};
    const Result<FileTree> data = open_data(options);
    Result<Input> battle = data ? open_demo_battle(*data) : fail(data.error());
    if (!battle) { return conclude(fail(battle.error())); }
    if (const auto window = Window::open(options.size)) {
        options.zoom = Zoom::at_least(options.zoom->factor() * (*window)->density());
        return conclude(watch_in(**window, *battle, options, *data));
    }

    options.tick = demo_battle_highlight;
    Renderer renderer(*data, render_settings(options), print_warning);
    const Result<void> written = render_to_file(*battle, options, renderer, "battle.png");
    if (written) { fmt::print("There is no display, so the demonstration battle was drawn to battle.png\n"); }
    return conclude(written);
}

} // namespace craterline
