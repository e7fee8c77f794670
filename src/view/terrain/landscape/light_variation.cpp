#include "view/terrain/landscape/light_variation.hpp"

namespace craterline::paint {

void vary_light(Landscape& landscape, const NoiseTable& broad, const NoiseTable& fine) {
    for_each_point(landscape.light.bounds(), [&](CellPoint at) {
        const auto swell = [&](CellPoint cell) { return broad.at(cell + CellPoint{90, 17}) + 0.22F * fine.at(cell); };
        const float soil = is_soil(landscape.ground[at]) ? saturate((118 - landscape.shore[at]) / 30.0F) : 0;
        const float sunward = swell(at + CellPoint{1, 1}) - swell(at - CellPoint{0, 1});
        const float factor = 1 + 0.1F * broad.at(at) + 0.04F * fine.at(at + CellPoint{41, 77}) + 0.3F * soil * sunward;
        const float rock = 1 - landscape.rock[at] * (0.1F / 255);
        landscape.light[at] =
            static_cast<std::uint8_t>(std::min(round_to_int(landscape.light[at] * factor * rock), 255));
    });
}

} // namespace craterline::paint
