#pragma once

#include <limits>

#include "bake/effects/maths.hpp"
#include "base/grid.hpp"

namespace craterline::effects {

// Colours as displayed, since that is how the engine blends them.
struct EffectTexel {
    vec4 matter{};   // premultiplied; covers what is behind
    vec3 light{};    // is added afterwards
    float depth = 0; // of the matter, multiplied by its alpha

    // How much of something at that depth shows past the matter.
    float clearness_at(float view_depth) const { return view_depth * matter.a > depth ? 1 - matter.a : 1; }

    friend EffectTexel mix(const EffectTexel& a, const EffectTexel& b, float part) {
        return {mix(a.matter, b.matter, part), mix(a.light, b.light, part), mix(a.depth, b.depth, part)};
    }
};

// A rectangle of the view, in map pixels.
struct Extent {
    vec2 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

    static Extent around(vec2 centre, float radius) { return {centre - radius, centre + radius}; }
    bool empty() const { return high.x <= low.x; }
    Extent joined(Extent other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
    TexelRect texels(float per_pixel) const {
        if (empty()) { return {}; }
        return {floor_to_int(low.x * per_pixel), floor_to_int(low.y * per_pixel), floor_to_int(high.x * per_pixel) + 1,
                floor_to_int(high.y * per_pixel) + 1};
    }
};

// A picture in the making. Its texels count from the effect's position.
class EffectCanvas {
public:
    EffectCanvas(TexelRect area, float texels_per_pixel) : area_(area), scale_(texels_per_pixel), spots_(area.size()) {}

    TexelRect area() const { return area_; }
    float scale() const { return scale_; }
    Extent extent() const {
        if (area_.empty()) { return {}; }
        return {vec2(area_.left, area_.top) / scale_, vec2(area_.right, area_.bottom) / scale_};
    }
    EffectTexel& operator[](TexelPoint at) { return spots_[at - area_.corner()]; }
    const EffectTexel& operator[](TexelPoint at) const { return spots_[at - area_.corner()]; }

    // Calls `paint` with each spot in `extent` and its centre in map pixels.
    template <class Paint>
    void paint(Extent extent, Paint paint) {
        const float step = 1 / scale_;
        for_each_point(extent.texels(scale_).clipped(area_),
                       [&](TexelPoint at) { paint((*this)[at], (vec2(at.x, at.y) + 0.5F) * step); });
    }

    // Between the four spots nearest to a point in map pixels. The plate is at least 2x2.
    EffectTexel sample(vec2 point) const {
        const vec2 place = point * scale_ - 0.5F - vec2(area_.left, area_.top);
        const int x = std::clamp(static_cast<int>(place.x), 0, area_.width() - 2);
        const int y = std::clamp(static_cast<int>(place.y), 0, area_.height() - 2);
        const float across = saturate(place.x - static_cast<float>(x));
        const auto row = [&](int at) { return mix(spots_[{x, at}], spots_[{x + 1, at}], across); };
        return mix(row(y), row(y + 1), saturate(place.y - static_cast<float>(y)));
    }

private:
    TexelRect area_;
    float scale_;
    Grid<EffectTexel, Texels> spots_;
};

} // namespace craterline::effects
