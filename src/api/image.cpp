#include "api/image.hpp"

#include "base/limits.hpp"
#include "io/png_file.hpp"

namespace craterline::api {

static_assert(CRL_GREY == static_cast<int>(PixelFormat::grey) &&
              CRL_CHANNEL_FIRST == static_cast<int>(PixelFormat::planar));

CallersImages::CallersImages(const crl_image* image, std::size_t count, std::size_t step)
    : first_{.bytes = &given(static_cast<std::uint8_t*>(sized(image, "image").pixels), "image.pixels"),
             .size = {within(image->width, 1, limits::picture_side, "image.width"),
                      within(image->height, 1, limits::picture_side, "image.height")},
             .format = static_cast<PixelFormat>(within(image->format, CRL_BGRA, CRL_CHANNEL_FIRST, "image.format"))} {
    constexpr std::size_t longest = std::size_t{1} << 40;
    const std::size_t row = static_cast<std::size_t>(first_.size.width) * bytes_per_pixel(first_.format);
    const std::size_t stride =
        image->stride == 0 ? row : within(image->stride, row, std::size_t{1} << 32, "image.stride");
    const std::size_t rows =
        static_cast<std::size_t>(first_.size.height) * (first_.format == PixelFormat::planar ? 3 : 1);
    const std::size_t one = stride * (rows - 1) + row;
    first_.stride = static_cast<std::ptrdiff_t>(stride);
    first_.plane_stride = first_.stride * first_.size.height;
    step_ = count == 1 ? 0 : within(step == 0 ? stride * rows : step, one, longest, "step");
    if (const std::size_t needed = (count - 1) * step_ + one; image->bytes < needed) {
        refuse(fmt::format("image.bytes is {}, and the picture{} {}", image->bytes, count == 1 ? " needs" : "s need",
                           needed));
    }
}

void draw_with(const Canvas& canvas, const std::function<void(ImageView)>& draw, bool over) {
    if (canvas.holds_pixels()) { return draw(canvas.pixels()); }
    Image copy = over ? pixels_in(canvas) : Image(canvas.size);
    draw(copy.view());
    store_pixels(copy.view(), canvas);
}

} // namespace craterline::api

crl_status crl_save_png(const crl_image* image, const char* path) {
    using namespace craterline::api;
    return guarded(
        [&] { must(craterline::write_picture(&given(path, "path"), craterline::pixels_in(canvas_of(image)).view())); });
}
