#include "draw/mesh/texture.hpp"

#include "draw/resample.hpp"

namespace craterline::models {
namespace {

int wrapped_texel(int texel, int count, Texture::Wrap wrap) {
    if (wrap == Texture::Wrap::clamp) { return std::clamp(texel, 0, count - 1); }
    if (wrap == Texture::Wrap::repeat) { return floor_mod(texel, count); }
    const int folded = floor_mod(texel, 2 * count);
    return std::min(folded, 2 * count - 1 - folded);
}

} // namespace

std::shared_ptr<const Texture::Levels> Texture::levels_of(Image image) {
    auto levels = std::make_shared<Levels>();
    levels->push_back(std::move(image));
    while (levels->back().size().area() > 1) {
        Image half({ceil_div(levels->back().width(), 2), ceil_div(levels->back().height(), 2)});
        resize(levels->back().view(), half.view());
        levels->push_back(std::move(half));
    }
    return levels;
}

vec4 Texture::at(vec2 place, float area) const {
    constexpr float most_texels_a_sample = 3;
    constexpr float furthest = 1e4F; // times round, so that texels can be counted in an int
    const Image* level = levels_->data();
    while (level != &levels_->back() && area * static_cast<float>(level->size().area()) > most_texels_a_sample) {
        ++level;
    }
    const vec2 at = clamp(place, -furthest, furthest) * vec2(level->width(), level->height()) - 0.5F;
    const vec2 first = floor(at);
    const vec2 share = sampler_.is_blocky && level == levels_->data() ? step(0.5F, at - first) : at - first;
    const auto texel = [&](int dx, int dy) {
        const Pixel pixel = level->at(wrapped_texel(static_cast<int>(first.x) + dx, level->width(), sampler_.across),
                                      wrapped_texel(static_cast<int>(first.y) + dy, level->height(), sampler_.down));
        return vec4(red_of(pixel), green_of(pixel), blue_of(pixel), alpha_of(pixel));
    };
    return mix(mix(texel(0, 0), texel(1, 0), share.x), mix(texel(0, 1), texel(1, 1), share.x), share.y) / 255.0F;
}

} // namespace craterline::models
