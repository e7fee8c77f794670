#pragma once

#include <memory>

#include "cli/options.hpp"
#include "gui/screen.hpp"
#include "gui/window_content.hpp"
#include "presenter.hpp"

union SDL_Event;

namespace craterline {

// The one window, through SDL. It speaks to a show in real pixels, whatever the screen's density.
class Window {
public:
    // --size is in points. Fails where there is no display, or no device for --backend vulkan.
    static Result<std::unique_ptr<Window>> open(const Options& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Size pixel_size() const;
    double density() const;
    static gui::Clipboard clipboard();
    // What is printed on the key in that place.
    static std::string key_name(int place);
    void set_full_screen(bool full);
    // A failure changes nothing.
    Result<void> use_gpu(bool wanted);

    // Until the user closes the window. Gives the last fault that the show had.
    Result<void> run(WindowContent& content, const std::string& name);

private:
    Window() = default;
    // In place of the last one, since SDL makes a window for one way of drawing.
    Result<void> create(bool for_gpu, ScreenRect place, std::uint32_t flags);
    // Waits up to that long for input, and passes on all there is. False once the user has closed the window.
    bool deliver_events(WindowContent& content, int wait_ms);
    bool deliver(const SDL_Event& event, WindowContent& content);
    void fit(WindowContent& content);
    Result<void> present(WindowContent& content);
    void hold_pointer(bool held);
    void set_title(const std::string& title);
    // Seconds from one picture of the screen to the next.
    double refresh_interval() const;

    SDL_Window* window_ = nullptr;
    std::unique_ptr<Presenter> presenter_;
    std::size_t art_budget_ = 0;
    bool uses_gpu_ = false;
    Size size_; // as the show last heard
    std::string title_ = "Craterline";
};

} // namespace craterline
