#pragma once

#include "api/boundary.hpp"
#include "draw/canvas.hpp"

namespace craterline::api {

// A crl_image that has been checked, and the pictures that follow it, each `step` bytes after the last.
class CallersImages {
public:
    // A step of 0 leaves no gap.
    explicit CallersImages(const crl_image* image, std::size_t count = 1, std::size_t step = 0);

    Canvas operator[](std::size_t index) const {
        Canvas canvas = first_;
        canvas.bytes += index * step_;
        return canvas;
    }

private:
    Canvas first_;
    std::size_t step_;
};

inline Canvas canvas_of(const crl_image* image) { return CallersImages(image)[0]; }

// Lets `draw` draw all of it: in place if it can, and otherwise into a copy, which has its pixels if `over` is set.
void draw_with(const Canvas& canvas, const std::function<void(ImageView)>& draw, bool over = false);

} // namespace craterline::api
