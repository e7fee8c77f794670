#pragma once

#include <memory>

#include "play/viewer.hpp"

struct SDL_Window;
struct SDL_Renderer;
struct SDL_Texture;
union SDL_Event;

namespace craterline {

// The one window, through SDL. It speaks to the viewer in real pixels, whatever the screen's density.
class Window {
public:
    // `size` is in points. Fails where there is no display.
    static Result<std::unique_ptr<Window>> open(Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Size pixel_size() const;
    double density() const;

    // Waits up to that long for input, and passes on all there is. False once the user has closed the window.
    bool deliver_events(Viewer& viewer, int wait_ms);
    Result<void> show(Viewer& viewer);
    void set_title(const std::string& title);
    // Seconds from one picture of the screen to the next.
    double refresh_interval() const;

private:
    Window() = default;
    bool deliver(const SDL_Event& event, Viewer& viewer);
    bool deliver_key(const SDL_Event& event, Viewer& viewer);
    void deliver_window_event(int event, Viewer& viewer) const;
    ScreenPoint to_pixels(int x, int y) const;

    SDL_Window* window_ = nullptr;
    SDL_Renderer* presenter_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    Image picture_;
    std::string title_;
};

} // namespace craterline
