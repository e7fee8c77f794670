#include "window.hpp"

#include <SDL.h>

namespace craterline {
namespace {

Failure sdl_failure(const std::string& attempt) {
    return fail(error_in("craterline", "cannot " + attempt + ": " + SDL_GetError()));
}

// Scrolling goes by a key's place, so that it is the same square on every layout; the rest by what is printed on it.
std::optional<ViewerKey> meaning_of(const SDL_Keysym& key) {
    switch (key.scancode) {
        case SDL_SCANCODE_W:
        case SDL_SCANCODE_UP: return ViewerKey::north;
        case SDL_SCANCODE_S:
        case SDL_SCANCODE_DOWN: return ViewerKey::south;
        case SDL_SCANCODE_A:
        case SDL_SCANCODE_LEFT: return ViewerKey::west;
        case SDL_SCANCODE_D:
        case SDL_SCANCODE_RIGHT: return ViewerKey::east;
        default: break;
    }
    const bool shifted = (key.mod & KMOD_SHIFT) != 0;
    switch (key.sym) {
        case SDLK_SPACE:
        case SDLK_PAUSE: return ViewerKey::pause;
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS: return ViewerKey::faster;
        case SDLK_MINUS:
        case SDLK_KP_MINUS: return ViewerKey::slower;
        case SDLK_TAB: return (key.mod & KMOD_ALT) == 0 ? std::optional(ViewerKey::next_eyes) : std::nullopt;
        case SDLK_PAGEUP: return ViewerKey::zoom_in;
        case SDLK_PAGEDOWN: return ViewerKey::zoom_out;
        case SDLK_ESCAPE: return ViewerKey::stop_following;
        case SDLK_HOME: return ViewerKey::to_start;
        case SDLK_END: return ViewerKey::to_end;
        case SDLK_p: return ViewerKey::earlier_fight;
        case SDLK_n: return ViewerKey::later_fight;
        case SDLK_COMMA: return shifted ? ViewerKey::leap_back : ViewerKey::step_back;
        case SDLK_PERIOD:
        case SDLK_SEMICOLON: return shifted ? ViewerKey::leap_on : ViewerKey::step_on; // the same key in France
        case SDLK_F1: return ViewerKey::help;
        default: return std::nullopt;
    }
}

} // namespace

Result<std::unique_ptr<Window>> Window::open(Size size) {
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
    opened->window_ = SDL_CreateWindow("Craterline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                       size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!opened->window_) { return sdl_failure("open a window"); }
    opened->presenter_ = SDL_CreateRenderer(opened->window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!opened->presenter_) { return sdl_failure("draw in the window"); }
    SDL_StopTextInput(); // or an input method would take W, A, S and D
    return opened;
}

Window::~Window() {
    if (presenter_) { SDL_DestroyRenderer(presenter_); } // and its texture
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

ScreenPoint Window::to_pixels(int x, int y) const { return {floor_to_int(x * density()), floor_to_int(y * density())}; }

bool Window::deliver_key(const SDL_Event& event, Viewer& viewer) {
    const SDL_Keysym& key = event.key.keysym;
    const bool down = event.type == SDL_KEYDOWN;
    const std::optional<ViewerKey> meaning = meaning_of(key);
    if (event.key.repeat != 0 && !(meaning && repeats_while_held(*meaning))) { return true; }
    if (down && key.sym == SDLK_q && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) { return false; }
    if (down && key.sym == SDLK_F11) {
        const bool is_full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    if (meaning) { viewer.key(*meaning, down); }
    return true;
}

void Window::deliver_window_event(int event, Viewer& viewer) const {
    switch (event) {
        case SDL_WINDOWEVENT_SIZE_CHANGED:
        case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        case SDL_WINDOWEVENT_EXPOSED: viewer.resize(pixel_size(), density()); break;
        case SDL_WINDOWEVENT_LEAVE: viewer.pointer_left(); break;
        case SDL_WINDOWEVENT_FOCUS_GAINED: viewer.focus(true); break;
        case SDL_WINDOWEVENT_FOCUS_LOST: viewer.focus(false); break;
        default: break;
    }
}

bool Window::deliver(const SDL_Event& event, Viewer& viewer) {
    switch (event.type) {
        case SDL_QUIT: return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP: return deliver_key(event, viewer);
        case SDL_WINDOWEVENT: deliver_window_event(event.window.event, viewer); break;
        case SDL_MOUSEMOTION: viewer.pointer_moved(to_pixels(event.motion.x, event.motion.y)); break;
        case SDL_MOUSEWHEEL: viewer.wheel(event.wheel.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.type == SDL_MOUSEBUTTONDOWN) { viewer.pointer_moved(to_pixels(event.button.x, event.button.y)); }
            if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_MIDDLE) {
                viewer.button(event.button.button == SDL_BUTTON_LEFT ? PointerButton::left : PointerButton::middle,
                              event.type == SDL_MOUSEBUTTONDOWN);
            }
            break;
        default: break;
    }
    return true;
}

bool Window::deliver_events(Viewer& viewer, int wait_ms) {
    // Not SDL_WaitEventTimeout: on X11 its wake-up message can reach a window that is closing, which kills the process.
    constexpr int nap_ms = 8;
    for (; wait_ms > 0 && SDL_PollEvent(nullptr) == 0; wait_ms -= nap_ms) { SDL_Delay(std::min(wait_ms, nap_ms)); }
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (!deliver(event, viewer)) { return false; }
    }
    return true;
}

Result<void> Window::show(Viewer& viewer) {
    const Size size = viewer.camera().size;
    if (size != picture_.size()) {
        if (texture_) { SDL_DestroyTexture(texture_); }
        texture_ = SDL_CreateTexture(presenter_, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING, size.width,
                                     size.height);
        if (!texture_) { return sdl_failure("draw in the window"); }
        picture_ = Image(size);
    }
    // Blending reads the picture back, which a locked texture's memory is too slow for.
    if (Result<void> drawn = viewer.draw(picture_.view()); !drawn) { return drawn; }
    SDL_UpdateTexture(texture_, nullptr, picture_.pixels().data(), size.width * static_cast<int>(sizeof(Pixel)));
    SDL_RenderCopy(presenter_, texture_, nullptr, nullptr);
    SDL_RenderPresent(presenter_);
    return {};
}

void Window::set_title(const std::string& title) {
    if (title != std::exchange(title_, title)) { SDL_SetWindowTitle(window_, title.c_str()); }
}

} // namespace craterline
