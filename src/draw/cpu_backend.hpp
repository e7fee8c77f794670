#pragma once

#include "base/workers.hpp"
#include "draw/draw_list.hpp"
#include "draw/sprites/kernels.hpp"

namespace craterline {

namespace solid {
class Renderer;
}

// Draws a list in bands of rows across threads. The pixels depend on neither the threads nor the kernels.
class CpuBackend {
public:
    explicit CpuBackend(Workers& workers, const Kernels& kernels = fastest_kernels());
    CpuBackend(const CpuBackend&) = delete;
    CpuBackend& operator=(const CpuBackend&) = delete;
    ~CpuBackend();

    // A list with neither ground nor a solid scene is drawn over what `target` holds, which must be opaque if there are
    // shadows or fog.
    void draw(const DrawList& list, ImageView target);
    // The list has ground.
    void draw(const DrawList& list, const Canvas& target);
    // Gives `take` the picture's labels, some rows at a time and from any thread. At each pixel that is the `color` of
    // the last item that covers a half of it, or 0.
    void draw_shapes(const DrawList& list, Size size, const std::function<void(ConstImageView rows, int top)>& take);

private:
    template <class DrawBand>
    void for_each_band(const DrawList& list, Size size, DrawBand draw_band);

    Workers& workers_;
    const Kernels& kernels_;
    std::vector<std::vector<const DrawItem*>> items_by_band_;
    std::unique_ptr<solid::Renderer> solid_;
};

} // namespace craterline
