#include "draw/solid/solid_texture.hpp"

#include <cstring>

#include "base/grid.hpp"

namespace craterline::solid {
namespace {

Image halved(const Image& fine) {
    Image coarse({fine.width() / 2, fine.height() / 2});
    for_each_point(TexelRect::of(coarse.size()), [&](TexelPoint at) {
        const auto sum = [&](int shift) {
            constexpr Pixel halves = 0xFF00FF;
            Pixel total = 0x20002;
            for (int i = 0; i < 4; ++i) { total += fine.at(2 * at.x + i % 2, 2 * at.y + i / 2) >> shift & halves; }
            return (total >> 2 & halves) << shift;
        };
        coarse.at(at.x, at.y) = sum(0) | sum(8);
    });
    return coarse;
}

} // namespace

Texture::Texture(Image finest) : side_(finest.width()) {
    for (int side = side_; side > 0; side /= 2, finest = halved(finest)) {
        for_each_point(TexelRect::of({side + 1, side + 1}),
                       [&](TexelPoint at) { texels_.push_back(finest.at(at.x & (side - 1), at.y & (side - 1))); });
    }
}

Texture::Texture(Bytes bytes) : texels_(bytes.size() / sizeof(Pixel)) {
    std::memcpy(texels_.data(), bytes.data(), bytes.size());
    while (Size{2 * side_ + 1, 2 * side_ + 1}.area() < texels_.size()) { side_ *= 2; }
}

} // namespace craterline::solid
