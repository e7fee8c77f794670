#include "presenter.hpp"

#include <bit>

#include <SDL.h>
#include <SDL_vulkan.h>

namespace craterline {
namespace {

class CpuPresenter final : public Presenter {
public:
    explicit CpuPresenter(SDL_Renderer* renderer) : renderer_(renderer, SDL_DestroyRenderer) {}

    // Blending reads the picture back, which a locked texture's memory is too slow for.
    RenderTarget begin(Size size) override {
        if (size != picture_.size()) {
            texture_.reset();
            picture_ = Image(size);
        }
        return picture_.view();
    }

    Result<void> present() override {
        if (!texture_) {
            texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING,
                                             picture_.width(), picture_.height()));
        }
        if (!texture_) { return sdl_failure("draw in the window"); }
        SDL_UpdateTexture(texture_.get(), nullptr, picture_.pixels().data(),
                          picture_.width() * static_cast<int>(sizeof(Pixel)));
        SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
        SDL_RenderPresent(renderer_.get());
        return {};
    }

private:
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
    Image picture_;
};

class GpuPresenter final : public Presenter {
public:
    explicit GpuPresenter(std::unique_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

    RenderTarget begin(Size size) override { return {*gpu_, size}; }
    Result<void> present() override { return gpu_->present(); }

private:
    std::unique_ptr<Gpu> gpu_;
};

} // namespace

Failure sdl_failure(const std::string& attempt) {
    return fail(error_in("craterline", "cannot " + attempt + ": " + SDL_GetError()));
}

OpenedPresenter cpu_presenter(SDL_Window* window) {
    SDL_Renderer* const renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!renderer) { return sdl_failure("draw in the window"); }
    return std::make_unique<CpuPresenter>(renderer);
}

OpenedPresenter gpu_presenter(SDL_Window* window, std::size_t art_budget) {
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(window, &count, nullptr);
    std::vector<const char*> extensions(count);
    SDL_Vulkan_GetInstanceExtensions(window, &count, extensions.data());
    const auto make_surface = [window](void* instance) -> Result<std::uint64_t> {
        VkSurfaceKHR surface{};
        if (SDL_Vulkan_CreateSurface(window, static_cast<VkInstance>(instance), &surface) == SDL_FALSE) {
            return sdl_failure("use Vulkan in the window");
        }
        return std::bit_cast<std::uint64_t>(surface);
    };
    CRL_TRY(auto gpu, open_gpu({art_budget, GpuWindow{extensions, make_surface}}));
    return std::make_unique<GpuPresenter>(std::move(gpu));
}

} // namespace craterline
