#pragma once

#include "base/error.hpp"
#include "base/input.hpp"
#include "draw/render_target.hpp"

namespace craterline {

// What fills a window: input goes in and pictures come out, with no window system. All sizes are in real pixels.
class WindowContent {
public:
    WindowContent() = default;
    WindowContent(const WindowContent&) = delete;
    WindowContent& operator=(const WindowContent&) = delete;
    virtual ~WindowContent() = default;

    // `density` is real pixels per point: 2 on most HiDPI screens.
    virtual void resize(Size window, double density) = 0;
    virtual void handle(const InputEvent& event) = 0;
    // A fault is returned once, and the show goes on.
    virtual Result<void> pass(double seconds) = 0;
    // Whether the picture may differ from the last one drawn.
    virtual bool needs_drawing() const = 0;
    // Whether it can do with being passed only a few times a second until there is input.
    virtual bool at_rest() const = 0;
    virtual Result<void> draw(const RenderTarget& target) = 0;
    // What it shows, if that is more than the window was opened on.
    virtual std::string title() const { return {}; }
    // One line on where it stands, for the log that the window's tests read.
    virtual std::string state() const { return title(); }

    // The GPU has failed, and the window has gone on without it.
    virtual void lose_gpu(const Error& /*fault*/) {}
    virtual bool takes_text() const { return false; }
    // Whether the pointer is hidden and kept in the window, so that the mouse can turn the view without end.
    virtual bool holds_pointer() const { return false; }
    // The user wants the window closed. False if it asks them first.
    virtual bool may_close() { return true; }
    virtual bool finished() const { return false; }
};

} // namespace craterline
