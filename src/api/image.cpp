#include "api/image.hpp"

#include "base/limits.hpp"
#include "io/png_file.hpp"

namespace craterline::api {

CallersImage::CallersImage(const crl_image* image)
    : bytes_(&given(static_cast<std::uint8_t*>(sized(image, "image").pixels), "image.pixels")),
      size_{within(image->width, 1, limits::picture_side, "image.width"),
            within(image->height, 1, limits::picture_side, "image.height")},
      format_(static_cast<PixelFormat>(within(image->format, CRL_BGRA, CRL_RGB, "image.format"))) {
    const std::size_t row = size_.width * bytes_per_pixel(format_);
    stride_ = image->stride == 0 ? row : within(image->stride, row, std::size_t{1} << 32, "image.stride");
    if (const std::size_t needed = stride_ * (size_.height - 1) + row; image->bytes < needed) {
        refuse(fmt::format("image.bytes is {}, and the picture needs {}", image->bytes, needed));
    }
}

std::optional<ImageView> CallersImage::in_place() const {
    if (format_ != PixelFormat::bgra || (reinterpret_cast<std::uintptr_t>(bytes_) | stride_) % sizeof(Pixel) != 0) {
        return std::nullopt;
    }
    return ImageView{reinterpret_cast<Pixel*>(bytes_), size_.width, size_.height,
                     static_cast<std::ptrdiff_t>(stride_ / sizeof(Pixel))};
}

void CallersImage::store(ConstImageView rows, int top) const {
    for (int y = 0; y < rows.height; ++y) {
        store_pixels(rows.row(y), rows.width, format_, bytes_ + (top + y) * stride_);
    }
}

Image CallersImage::load() const {
    Image copy(size_);
    for (int y = 0; y < size_.height; ++y) {
        load_pixels(bytes_ + y * stride_, size_.width, format_, copy.view().row(y));
    }
    return copy;
}

void CallersImage::draw_with(const std::function<void(ImageView)>& draw, bool over) const {
    if (const std::optional<ImageView> own = in_place()) { return draw(*own); }
    Image copy = over ? load() : Image(size_);
    draw(copy.view());
    store(copy.view(), 0);
}

} // namespace craterline::api

crl_status crl_save_png(const crl_image* image, const char* path) {
    using namespace craterline::api;
    return guarded([&] { must(craterline::write_picture(&given(path, "path"), CallersImage(image).load().view())); });
}
