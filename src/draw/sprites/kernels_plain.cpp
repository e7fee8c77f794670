#include "draw/sprites/kernels.hpp"
#include "draw/sprites/pixel_rules.hpp"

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
    combine_chunks(run, target, [&](Pixel below, std::size_t i) { return over(shade_pixel(run.bytes[i]), below); });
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

void copy_area(ConstImageView from, ImageView to, const Pixel* /*next*/) { copy_pixels(from, to); }

void light_area(ConstImageView from, const Canvas& to, const LightRows& light, bool /*streamed*/) {
    for (int y = 0; y < from.height; ++y) {
        for (int x = 0; x < from.width; ++x) { to.set(x, y, dim(from.at(x, y), light.at(x, y))); }
    }
}

} // namespace

const Kernels& plain_kernels() {
    static constexpr Kernels kernels{"plain",      copy_chunks, blend_chunks,    blend_tinted_chunks, add_chunks,
                                     shade_chunks, tint_pixels, multiply_pixels, hallucinate_pixels,  fill_shape_pixels,
                                     copy_area,    light_area};
    return kernels;
}

} // namespace craterline
