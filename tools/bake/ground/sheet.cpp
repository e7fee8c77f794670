#include "sheet.hpp"

#include "art/ground_materials.hpp"

namespace craterline::ground {
namespace {

// The mean of the square of `sheet` that a coarser texel covers; `span` is that square's side.
LitTexel mean_under(const Sheet& sheet, TexelPoint coarse, float span) {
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

ByteBuffer encode_material(const Sheet& sheet) {
    const Size tiles{sheet.size().width / tile_texels, sheet.size().height / tile_texels};
    ByteBuffer file(material_signature.begin(), material_signature.end());
    for (const int count : {tiles.width, tiles.height}) {
        file.push_back(count & 255);
        file.push_back(count >> 8);
    }
    for (const int side : material_sides) {
        const Size size{tiles.width * side, tiles.height * side};
        const std::size_t start = file.size();
        file.resize(start + size.area() * material_planes);
        for_each_point(TexelRect::of(size), [&](TexelPoint at) {
            const LitTexel texel = mean_under(sheet, at, static_cast<float>(tile_texels) / side);
            std::uint8_t* const out = &file[start + at.y * size.width * material_planes + at.x];
            out[0] = to_byte(texel.pigment.dark * material_full_amount);
            out[size.width] = to_byte(texel.pigment.light * material_full_amount);
            out[2 * size.width] = to_byte(texel.pigment.accent * material_full_amount);
            out[3 * size.width] = to_byte(texel.relief * 255);
        });
    }
    return file;
}

} // namespace craterline::ground
