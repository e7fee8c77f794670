#include "draw/kernels.hpp"
#include "draw/pixel_rules.hpp"

namespace craterline {
namespace {

// `combine(pixel below, index in the run)` gives the new pixel.
template <class Combine>
void combine_chunks(const ChunkRun& run, const ChunkTarget& target, Combine combine) {
    for_each_chunk(run, target, [&](Pixel* below, std::size_t first) {
        for (int i = 0; i < chunk_width; ++i) { below[i] = combine(below[i], first + i); }
    });
}

void copy_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [&](Pixel, std::size_t i) { return run.pixels[i]; });
}

void blend_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [&](Pixel below, std::size_t i) { return over(run.pixels[i], below); });
}

void blend_tinted_chunks(const ChunkRun& run, const ChunkTarget& target, Pixel player) {
    combine_chunks(run, target,
                   [&](Pixel below, std::size_t i) { return over(tint(run.pixels[i], run.bytes[i], player), below); });
}

void add_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [&](Pixel below, std::size_t i) { return add_saturated(run.pixels[i], below); });
}

void shade_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [&](Pixel below, std::size_t i) { return dim(below, 255 - run.bytes[i]); });
}

void tint_pixels(std::span<Pixel> pixels, const std::uint8_t* mask, Pixel player) {
    for (Pixel& pixel : pixels) { pixel = tint(pixel, *mask++, player); }
}

void multiply_pixels(std::span<Pixel> pixels, Pixel factor) {
    for (Pixel& pixel : pixels) { pixel = multiply(pixel, factor); }
}

void hallucinate_pixels(std::span<Pixel> pixels) {
    for (Pixel& pixel : pixels) { pixel = hallucinate(pixel); }
}

void fill_shape_pixels(std::span<Pixel> pixels, const Pixel* filling, unsigned amount) {
    for (Pixel& pixel : pixels) { pixel = fill_shape(pixel, *filling++, amount); }
}

void dim_area(ImageView area, unsigned light) {
    for (int y = 0; y < area.height; ++y) {
        for (Pixel& pixel : std::span(area.row(y), area.width)) { pixel = dim(pixel, light); }
    }
}

void dim_area_by_ramp(ImageView area, const LightRamp& ramp) {
    for (int y = 0; y < area.height; ++y) {
        const unsigned left = between(ramp.top_left, ramp.bottom_left, ramp.rows[y] & 0xFFFF);
        const unsigned right = between(ramp.top_right, ramp.bottom_right, ramp.rows[y] & 0xFFFF);
        for (int x = 0; x < area.width; ++x) {
            area.at(x, y) = dim(area.at(x, y), between(left, right, ramp.columns[x] & 0xFFFF));
        }
    }
}

} // namespace

const Kernels& plain_kernels() {
    static constexpr Kernels kernels{"plain",      copy_chunks, blend_chunks,    blend_tinted_chunks, add_chunks,
                                     shade_chunks, tint_pixels, multiply_pixels, hallucinate_pixels,  fill_shape_pixels,
                                     copy_pixels,  dim_area,    dim_area_by_ramp};
    return kernels;
}

} // namespace craterline
