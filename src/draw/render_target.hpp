#pragma once

#include "draw/cpu_backend.hpp"
#include "draw/gpu.hpp"

namespace craterline {

// What a view draws on: pixels in memory, or an area of a GPU's picture. It owns neither.
class RenderTarget {
public:
    RenderTarget(ImageView pixels) : pixels_(pixels), area_(ScreenRect::of(pixels.size())) {}
    // Begins a picture there.
    RenderTarget(Gpu& gpu, Size size) : gpu_(&gpu), area_(ScreenRect::of(size)) { gpu.begin(size); }

    Size size() const { return area_.size(); }
    bool is_on_gpu() const { return gpu_ != nullptr; }
    RenderTarget part(ScreenRect inside) const {
        RenderTarget part = *this;
        part.area_ = inside.moved(area_.corner());
        return part;
    }

    // Pixels in memory are drawn by `cpu`.
    void draw(const DrawList& list, CpuBackend& cpu) const;
    // Each pixel becomes the one of the opaque `picture` under its middle.
    void stretch(ConstImageView picture) const;

private:
    Gpu* gpu_ = nullptr;
    ImageView pixels_;
    ScreenRect area_;
};

// Which of `texels` lies under the middle of one of `pixels`.
constexpr int texel_under(int pixel, int pixels, int texels) {
    return static_cast<int>((2 * std::int64_t{pixel} + 1) * texels / (2 * pixels));
}

using Drawing = std::function<Result<void>(const RenderTarget&)>;

// With no GPU, straight into `target`.
Result<void> draw_into(ImageView target, Gpu* gpu, const Drawing& drawing);

} // namespace craterline
