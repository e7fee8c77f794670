#include "view/terrain/landscape/light_variation.hpp"

#include "view/terrain/landscape/field.hpp"

namespace craterline::paint {

void vary_light(Landscape& landscape, const NoiseTable& broad, const NoiseTable& fine) {
    constexpr float fine_swell = 0.22F;
    constexpr float broad_light = 0.1F;
    constexpr float fine_light = 0.04F;
    constexpr float swell_light = 0.3F;
    constexpr float rock_shade = 0.1F;
    constexpr int last_dry_shore = 118; // of 255
    constexpr float shore_fade = 30;
    for_each_point(landscape.light.bounds(), [&](CellPoint at) {
        const auto swell = [&](CellPoint cell) {
            return broad.at(cell + CellPoint{90, 17}) + fine_swell * fine.at(cell);
        };
        const float soil =
            is_soil(landscape.ground[at]) ? saturate((last_dry_shore - landscape.shore[at]) / shore_fade) : 0;
        const float sunward = swell(at + CellPoint{1, 1}) - swell(at - CellPoint{0, 1});
        const float factor = 1 + broad_light * broad.at(at) + fine_light * fine.at(at + CellPoint{41, 77}) +
                             swell_light * soil * sunward;
        const float rock = 1 - landscape.rock[at] * (rock_shade / 255);
        landscape.light[at] =
            static_cast<std::uint8_t>(std::min(round_to_int(landscape.light[at] * factor * rock), 255));
    });
}

} // namespace craterline::paint
