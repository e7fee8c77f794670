#include <pixman.h>

#include "peers.hpp"

namespace craterline::bench {
namespace {

using PixmanImage = std::shared_ptr<pixman_image_t>;

PixmanImage owned(pixman_image_t* image) { return {image, pixman_image_unref}; }

PixmanImage wrapping(ConstImageView image) {
    return owned(pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width, image.height, const_cast<Pixel*>(image.pixels),
                                          static_cast<int>(image.stride * sizeof(Pixel))));
}

PixmanImage solid_black(unsigned alpha) {
    const pixman_color_t color{0, 0, 0, static_cast<std::uint16_t>(alpha * 257)};
    return owned(pixman_image_create_solid_fill(&color));
}

struct Source {
    pixman_op_t operation;
    PixmanImage image, mask;
    Size size;
};

// Each form here has a SIMD fast path in pixman.
Source source_for(const PeerImage& image) {
    const Size size = image.pixels.size();
    const PixmanImage pixels = wrapping(image.pixels.view());
    switch (image.operation) {
        case PeerOperation::copy: return {PIXMAN_OP_SRC, pixels, nullptr, size};
        case PeerOperation::blend: return {PIXMAN_OP_OVER, pixels, nullptr, size};
        case PeerOperation::add: return {PIXMAN_OP_ADD, pixels, nullptr, size};
        case PeerOperation::darken: break;
    }
    if (image.even) { return {PIXMAN_OP_OVER, solid_black(alpha_of(image.pixels.at(0, 0))), nullptr, size}; }
    const PixmanImage mask = owned(pixman_image_create_bits(PIXMAN_a8, size.width, size.height, nullptr, 0));
    pixman_image_composite32(PIXMAN_OP_SRC, pixels.get(), nullptr, mask.get(), 0, 0, 0, 0, 0, 0, size.width,
                             size.height);
    return {PIXMAN_OP_OVER, solid_black(255), mask, size};
}

} // namespace

DrawFrame pixman_peer(const PeerLists& lists, ImageView target) {
    std::vector<Source> sources;
    std::ranges::transform(lists.images(), std::back_inserter(sources), source_for);
    return [&lists, sources = std::move(sources), picture = wrapping(target)](int frame) {
        for (const PeerBlit& blit : lists.frame(frame)) {
            const Source& source = sources[blit.image];
            pixman_image_composite32(source.operation, source.image.get(), source.mask.get(), picture.get(), 0, 0, 0, 0,
                                     blit.at.x, blit.at.y, source.size.width, source.size.height);
        }
    };
}

} // namespace craterline::bench
