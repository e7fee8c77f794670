#pragma once

#include <array>

#include "bake/effects/effect_source.hpp"

namespace craterline::effects {

// The light of hot matter, in linear units: dull red at a heat of 0.3, orange at 0.5, yellow at 0.75, white past 1.
class Flame {
public:
    // `colors` replace those of a black body, unless there are none.
    explicit Flame(const Curve<vec3>& colors);

    vec3 light(float heat) const { return table_[std::clamp(static_cast<int>(heat * per_heat), 0, entries - 1)]; }

private:
    static constexpr int entries = 1024;
    static constexpr float per_heat = 512;
    std::array<vec3, entries> table_{};
};

} // namespace craterline::effects
