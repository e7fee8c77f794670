#pragma once

#include <span>
#include <vector>

#include "base/coordinates.hpp"
#include "base/pixel.hpp"

namespace craterline {

// A rectangle of someone else's pixels.
template <class P>
struct BasicImageView {
    P* pixels = nullptr;
    int width = 0, height = 0;
    std::ptrdiff_t stride = 0; // pixels from one row to the next

    Size size() const { return {width, height}; }
    P* row(int y) const { return pixels + y * stride; }
    P& at(int x, int y) const { return row(y)[x]; }
    template <class Space>
    BasicImageView part(Rect<Space> inside) const {
        return {row(inside.top) + inside.left, inside.width(), inside.height(), stride};
    }
    operator BasicImageView<const P>() const { return {pixels, width, height, stride}; }
};
using ImageView = BasicImageView<Pixel>;
using ConstImageView = BasicImageView<const Pixel>;

class Image {
public:
    Image() = default;
    explicit Image(Size size, Pixel fill = 0) : size_(size), pixels_(size.area(), fill) {}

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    bool empty() const { return pixels_.empty(); }

    ImageView view() { return {pixels_.data(), size_.width, size_.height, size_.width}; }
    ConstImageView view() const { return {pixels_.data(), size_.width, size_.height, size_.width}; }
    Pixel& at(int x, int y) { return view().at(x, y); }
    Pixel at(int x, int y) const { return view().at(x, y); }
    std::span<Pixel> pixels() { return pixels_; }
    std::span<const Pixel> pixels() const { return pixels_; }

    friend bool operator==(const Image&, const Image&) = default;

private:
    Size size_;
    std::vector<Pixel> pixels_;
};

// The two have the same size.
inline void copy_pixels(ConstImageView from, ImageView to) {
    for (int y = 0; y < from.height; ++y) { std::copy_n(from.row(y), from.width, to.row(y)); }
}

inline void fill_pixels(ImageView image, Pixel color) {
    for (int y = 0; y < image.height; ++y) { std::fill_n(image.row(y), image.width, color); }
}

} // namespace craterline
