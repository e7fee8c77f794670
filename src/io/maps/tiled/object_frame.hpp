#pragma once

#include <numbers>

#include "formats/tiled/map.hpp"

namespace craterline::tiled {

using Spot = Point<MapPixels, double>;

// An object's own axes, which start at its position and turn with it.
class ObjectFrame {
public:
    ObjectFrame(const MapLayer& layer, const Object& object)
        : origin_(layer.offset + Spot{object.x, object.y}),
          cosine_(snapped(std::cos(object.rotation * std::numbers::pi / 180))),
          sine_(snapped(std::sin(object.rotation * std::numbers::pi / 180))) {}

    Spot to_map(Spot own) const {
        return origin_ + Spot{own.x * cosine_ - own.y * sine_, own.x * sine_ + own.y * cosine_};
    }
    Spot from_map(Spot at) const {
        const Spot way = at - origin_;
        return {way.x * cosine_ + way.y * sine_, way.y * cosine_ - way.x * sine_};
    }

private:
    // Makes quarter turns exact, and hides the last bits in which maths libraries differ.
    static double snapped(double value) { return std::round(value * (1 << 30)) / (1 << 30); }

    Spot origin_;
    double cosine_, sine_;
};

} // namespace craterline::tiled
