#pragma once

#include "draw/render_target.hpp"

struct SDL_Window;

namespace craterline {

// "cannot ATTEMPT", with SDL's last error.
Failure sdl_failure(const std::string& attempt);

// Takes pictures to a window.
class Presenter {
public:
    Presenter() = default;
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    virtual RenderTarget begin(Size size) = 0;
    virtual Result<void> present() = 0;
};

using OpenedPresenter = Result<std::unique_ptr<Presenter>>;

OpenedPresenter cpu_presenter(SDL_Window* window);
// The window was made for Vulkan.
OpenedPresenter gpu_presenter(SDL_Window* window, std::size_t art_budget);

} // namespace craterline
