#pragma once

#include <memory>
#include <vector>

#include "base/image.hpp"
#include "base/math/vectors.hpp"

namespace craterline::models {

// An image with its mipmaps.
class Texture {
public:
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };
    struct Sampler {
        Wrap across = Wrap::repeat, down = Wrap::repeat;
        bool is_blocky = false; // texels are enlarged as squares
    };
    using Levels = std::vector<Image>; // straight; each is half the last

    static std::shared_ptr<const Levels> levels_of(Image image);
    Texture(std::shared_ptr<const Levels> levels, Sampler sampler) : levels_(std::move(levels)), sampler_(sampler) {}

    int finest_side() const { return std::max(levels_->front().width(), levels_->front().height()); }
    // As stored, from 0 to 1. `area` is how much of the texture the sample stands for, where all of it is 1.
    vec4 at(vec2 place, float area) const;

private:
    std::shared_ptr<const Levels> levels_;
    Sampler sampler_;
};

} // namespace craterline::models
