#include "sheet.hpp"

#include "formats/image/byte_planes.hpp"
#include "formats/image/ground_materials.hpp"

namespace craterline::ground {
namespace {

// The mean of the square of `sheet` that a coarser texel covers; `span` is that square's side.
LitTexel mean_under(const MaterialImage& sheet, TexelPoint coarse, float span) {
    const auto overlap = [&](int fine, int index) {
        return std::max(0.0F, std::min(fine + 1.0F, (index + 1) * span) - std::max<float>(fine, index * span));
    };
    const TexelRect under{floor_to_int(coarse.x * span), floor_to_int(coarse.y * span),
                          -floor_to_int(-(coarse.x + 1) * span), -floor_to_int(-(coarse.y + 1) * span)};
    LitTexel mean;
    for_each_point(under.clipped(sheet.bounds()), [&](TexelPoint at) {
        const float share = overlap(at.x, coarse.x) * overlap(at.y, coarse.y) / (span * span);
        mean = {mean.pigment + sheet[at].pigment * share, mean.relief + sheet[at].relief * share};
    });
    return mean;
}

std::uint8_t to_byte(float value) { return static_cast<std::uint8_t>(std::clamp(round_to_int(value), 0, 255)); }

} // namespace

MaterialImage evened(MaterialImage sheet) {
    constexpr int knots = 8;
    const float span = static_cast<float>(sheet.size().width) / knots;
    MaterialImage coarse({knots, knots});
    Pigment mean;
    for_each_point(coarse.bounds(), [&](TexelPoint at) {
        coarse[at] = mean_under(sheet, at, span);
        mean = mean + coarse[at].pigment * (1.0F / (knots * knots));
    });
    const auto total = [](Pigment pigment) { return 0.55F * pigment.dark + pigment.light + pigment.accent; };
    for_each_point(sheet.bounds(), [&](TexelPoint at) {
        const vec2 place = centre_of(at) * (1 / span) + vec2{knots - 0.5F, knots - 0.5F};
        const auto knot = [&](int dx, int dy) {
            return total(coarse[{(floor_to_int(place.x) + dx) % knots, (floor_to_int(place.y) + dy) % knots}].pigment);
        };
        const float across = fraction(place.x);
        const float local =
            mix(mix(knot(0, 0), knot(1, 0), across), mix(knot(0, 1), knot(1, 1), across), fraction(place.y));
        sheet[at].pigment = sheet[at].pigment * (total(mean) / local);
    });
    return sheet;
}

ByteBuffer encode_material(const MaterialImage& sheet) {
    constexpr int step = 3;
    BytePlanes planes;
    planes.fill(BytePlane(sheet.size()));
    for_each_point(sheet.bounds(), [&](TexelPoint at) {
        const auto [dark, light, accented] = sheet[at].pigment;
        // With room for all three to be rounded up.
        constexpr float brightest = material_brightest - 3 * (step / 2.0F) / material_full_amount;
        const float scale = material_full_amount / std::max(1.0F, (dark + light + accented) / brightest);
        planes[0][at] = to_byte(dark * scale);
        planes[1][at] = to_byte(light * scale);
        planes[2][at] = to_byte(accented * scale);
        planes[3][at] = to_byte(sheet[at].relief * 255);
    });
    return pack_planes(planes, step);
}

} // namespace craterline::ground
