#include "draw/canvas.hpp"

#include "draw/sprites/kernels.hpp"

namespace craterline {

void store_pixels(ConstImageView from, const Canvas& to) { fastest_kernels().light_area(from, to, {}, false); }

Image pixels_in(const Canvas& canvas) {
    const bool is_blue_first = canvas.format == PixelFormat::bgra;
    const std::ptrdiff_t between_bytes = canvas.format == PixelFormat::grey ? 0 : 1;
    const std::ptrdiff_t step = canvas.format == PixelFormat::planar ? canvas.plane_stride : between_bytes;
    const std::ptrdiff_t red = is_blue_first ? 2 : 0;
    const std::ptrdiff_t blue = is_blue_first ? 0 : 2 * step;
    const int bytes = bytes_per_pixel(canvas.format);
    Image copy(canvas.size);
    for (int y = 0; y < canvas.size.height; ++y) {
        const std::uint8_t* place = canvas.place_of(0, y);
        for (Pixel& pixel : std::span(copy.view().row(y), canvas.size.width)) {
            pixel = rgba(place[red], place[step], place[blue]);
            place += bytes;
        }
    }
    return copy;
}

} // namespace craterline
