#include "window.hpp"

#include <chrono>
#include <fstream>

#include <SDL.h>
#include <fmt/core.h>

#include "cli/common.hpp"
#include "sdl_input.hpp"

namespace craterline {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double longest_step = 0.1;   // seconds; a stall must not become a leap
constexpr double title_interval = 0.1; // window managers redraw a title slowly
constexpr int rest_ms = 250;

std::string title_of(const std::string& name, const WindowContent& content) {
    std::string title;
    for (const std::string& part : {name, content.title()}) { title += part.empty() ? "" : part + " - "; }
    return title + "Craterline";
}

// Appends each change of a window's state to the file that CRATERLINE_STATE_LOG names, and the milliseconds of each
// frame to CRATERLINE_FRAME_LOG, where they are set.
class StateLog {
public:
    StateLog() {
        if (const char* path = SDL_getenv("CRATERLINE_STATE_LOG")) { file_.open(path, std::ios::app); }
        if (const char* path = SDL_getenv("CRATERLINE_FRAME_LOG")) { frames_.open(path, std::ios::app); }
    }

    void note_frame(double seconds) {
        if (frames_.is_open()) { frames_ << seconds * 1000 << '\n' << std::flush; }
    }

    void note(const WindowContent& content) {
        if (!file_.is_open()) { return; }
        if (const std::string state = content.state(); state != std::exchange(last_, state)) {
            file_ << state << '\n' << std::flush;
        }
    }

private:
    std::ofstream file_, frames_;
    std::string last_;
};

// SDL makes text of a key as it fetches it, a frame's worth at a time. Enter may open a field, so text is turned on
// there and then, for the keys that follow it in the same frame.
int expect_text_after_enter(void* /*data*/, SDL_Event* event) {
    const bool is_enter =
        event->type == SDL_KEYDOWN && (event->key.keysym.sym == SDLK_RETURN || event->key.keysym.sym == SDLK_KP_ENTER);
    if (is_enter && SDL_IsTextInputActive() == SDL_FALSE) { SDL_StartTextInput(); }
    return 0;
}

double seconds_since(Clock::time_point then) { return std::chrono::duration<double>(Clock::now() - then).count(); }

} // namespace

Result<std::unique_ptr<Window>> Window::open(const Options& options) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Ctrl+C must work while a pipe is being waited for
    // Without its folder, Wayland's library prints an error of its own while SDL tries it.
    if (!SDL_getenv("XDG_RUNTIME_DIR")) { SDL_setenv("XDG_RUNTIME_DIR", "/", 0); }
    std::unique_ptr<Window> opened(new Window);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) { return sdl_failure("open a window"); }
    // With no display SDL starts all the same, on a driver that shows nothing.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy") {
        return fail(
            error_in("craterline", "there is no display to open a window on; `render` writes a picture without one"));
    }
    SDL_AddEventWatch(expect_text_after_enter, nullptr);
    opened->art_budget_ = render_settings(options).art_budget;
    const ScreenRect place = ScreenRect::at({SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED}, options.size);
    CRL_TRY(opened->create(options.backend == Backend::vulkan, place, 0));
    return opened;
}

Result<void> Window::create(bool for_gpu, ScreenRect place, std::uint32_t flags) {
    // Hidden until it is known to work. The last one goes only then, so that a failure changes nothing.
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window(
        SDL_CreateWindow(title_.c_str(), place.left, place.top, place.width(), place.height(),
                         flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                             (for_gpu ? SDL_WINDOW_VULKAN : 0)),
        SDL_DestroyWindow);
    if (!window) { return sdl_failure(for_gpu ? "use Vulkan in a window" : "open a window"); }
    CRL_TRY(auto presenter, for_gpu ? gpu_presenter(window.get(), art_budget_) : cpu_presenter(window.get()));
    presenter_ = std::move(presenter);
    if (window_) { SDL_DestroyWindow(window_); }
    window_ = window.release();
    uses_gpu_ = for_gpu;
    SDL_ShowWindow(window_);
    SDL_StopTextInput(); // or an input method would take W, A, S and D
    return {};
}

Result<void> Window::use_gpu(bool wanted) {
    if (wanted == uses_gpu_) { return {}; }
    ScreenPoint corner;
    Size points;
    SDL_GetWindowPosition(window_, &corner.x, &corner.y);
    SDL_GetWindowSize(window_, &points.width, &points.height);
    return create(wanted, ScreenRect::at(corner, points),
                  SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_MAXIMIZED));
}

Window::~Window() {
    presenter_.reset();
    if (window_) { SDL_DestroyWindow(window_); }
    SDL_Quit();
}

Size Window::pixel_size() const {
    Size size;
    SDL_GetWindowSizeInPixels(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

double Window::density() const {
    int width = 1;
    SDL_GetWindowSize(window_, &width, nullptr);
    return static_cast<double>(pixel_size().width) / std::max(width, 1);
}

double Window::refresh_interval() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

gui::Clipboard Window::clipboard() {
    return {[] { return std::string(std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get()); },
            [](const std::string& text) { SDL_SetClipboardText(text.c_str()); }};
}

std::string Window::key_name(int place) {
    return SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(place)));
}

void Window::set_full_screen(bool full) { SDL_SetWindowFullscreen(window_, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0); }

void Window::fit(WindowContent& content) {
    size_ = pixel_size();
    content.resize(size_, density());
}

bool Window::deliver(const SDL_Event& event, WindowContent& content) {
    constexpr std::array refits{SDL_WINDOWEVENT_SIZE_CHANGED, SDL_WINDOWEVENT_DISPLAY_CHANGED, SDL_WINDOWEVENT_EXPOSED};
    if (event.type == SDL_WINDOWEVENT && std::ranges::count(refits, event.window.event) != 0) { fit(content); }
    const std::optional<InputEvent> input = input_from(event, density());
    if (!input) { return event.type != SDL_QUIT || !content.may_close(); }
    if (input->kind == InputEvent::Kind::key_down && input->control && input->symbol == 'q') {
        return input->repeated || !content.may_close();
    }
    if (input->presses(Key::f11) && !input->repeated) {
        set_full_screen((SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
    }
    content.handle(*input);
    return true;
}

bool Window::deliver_events(WindowContent& content, int wait_ms) {
    // Not SDL_WaitEventTimeout: on X11 its wake-up message can reach a window that is closing, which kills the process.
    constexpr int nap_ms = 8;
    for (; wait_ms > 0 && SDL_PollEvent(nullptr) == 0; wait_ms -= nap_ms) { SDL_Delay(std::min(wait_ms, nap_ms)); }
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (!deliver(event, content)) { return false; }
    }
    // Only now, since stopping drops the text that is still in the queue.
    if (content.takes_text() != (SDL_IsTextInputActive() == SDL_TRUE)) {
        content.takes_text() ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    return true;
}

Result<void> Window::present(WindowContent& content) {
    CRL_TRY(content.draw(presenter_->begin(size_)));
    Result<void> shown = presenter_->present();
    if (shown || !uses_gpu_) { return shown; }
    print_warning(shown.error());
    content.lose_gpu(shown.error());
    return use_gpu(false);
}

void Window::hold_pointer(bool held) {
    if (held == (SDL_GetRelativeMouseMode() == SDL_TRUE)) { return; }
    SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE);
    if (held || SDL_GetKeyboardFocus() != window_) { return; }
    // Looking around leaves it at the window's edge, where it would scroll.
    Size points;
    SDL_GetWindowSize(window_, &points.width, &points.height);
    SDL_WarpMouseInWindow(window_, points.width / 2, points.height / 2);
}

void Window::set_title(const std::string& title) {
    if (title != std::exchange(title_, title)) { SDL_SetWindowTitle(window_, title.c_str()); }
}

Result<void> Window::run(WindowContent& content, const std::string& name) {
    fit(content);
    StateLog log;
    Result<void> outcome;
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_title;
    while (!content.finished()) {
        const bool resting = content.at_rest();
        if (resting || seconds_since(last_title) >= title_interval) {
            set_title(title_of(name, content));
            log.note(content);
            last_title = Clock::now();
        }
        // Vertical sync usually takes up this time, but not every system has it.
        const double until_due = refresh_interval() - seconds_since(last_frame);
        if (!deliver_events(content, resting ? rest_ms : static_cast<int>(until_due * 1000))) { return outcome; }
        if (!resting && seconds_since(last_frame) < refresh_interval() - 0.002) { continue; }

        const double seconds = resting ? 0 : std::min(seconds_since(last_frame), longest_step);
        last_frame = Clock::now();
        if (Result<void> passed = content.pass(seconds); !passed) { outcome = passed; }
        hold_pointer(content.holds_pointer());
        if (!content.needs_drawing() || (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0) { continue; }
        CRL_TRY(present(content));
        log.note_frame(seconds_since(last_frame));
    }
    return outcome;
}

} // namespace craterline
