#pragma once

#include "api/boundary.hpp"
#include "base/image.hpp"
#include "draw/pixel_formats.hpp"

namespace craterline::api {

// A crl_image that has been checked.
class CallersImage {
public:
    explicit CallersImage(const crl_image* image);

    Size size() const { return size_; }
    // Its memory, when the engine can draw straight into that.
    std::optional<ImageView> in_place() const;
    void store(ConstImageView rows, int top) const;
    Image load() const;
    // Lets `draw` draw all of it: in place if it can, and otherwise into a copy, which has its pixels if `over` is set.
    void draw_with(const std::function<void(ImageView)>& draw, bool over = false) const;

private:
    std::uint8_t* bytes_;
    Size size_;
    PixelFormat format_;
    std::size_t stride_;
};

} // namespace craterline::api
