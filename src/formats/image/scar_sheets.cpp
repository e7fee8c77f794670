#include "formats/image/scar_sheets.hpp"

namespace craterline::scar_sheets {
namespace {

// Bilinear. The sheets are blank at their edges, so none bleeds into the next.
BytePlane doubled(const BytePlane& plane) {
    const auto [width, height] = plane.size();
    BytePlane large({2 * width, 2 * height});
    const auto beside = [](int at, int length) { return std::clamp(at / 2 + (at % 2 == 0 ? -1 : 1), 0, length - 1); };
    for (int y = 0; y < 2 * height; ++y) {
        const std::uint8_t* const near = &plane[{0, y / 2}];
        const std::uint8_t* const far = &plane[{0, beside(y, height)}];
        for (int x = 0; x < 2 * width; ++x) {
            const int other = beside(x, width);
            large[{x, y}] = (9 * near[x / 2] + 3 * (near[other] + far[x / 2]) + far[other] + 8) / 16;
        }
    }
    return large;
}

} // namespace

Result<ByteBuffer> from_planes(const File& file) {
    CRL_TRY(BytePlanes planes, unpack_planes(file));
    const bool is_halved = planes[0].size() == Size{planes_size.width / 2, planes_size.height / 2};
    if (planes[0].size() != planes_size && !is_halved) {
        return fail(error_in(file.name, "the planes are not those of scars"));
    }
    ByteBuffer texels(texel_count * sizeof(Texel));
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
        BytePlane plane = is_halved ? doubled(planes[channel]) : std::move(planes[channel]);
        for (int level = 0; level < levels; ++level) {
            if (level > 0) { plane = is_halved && level == 1 ? planes[channel] : shrunk(plane, 2); }
            const std::uint8_t* next = plane.values().data();
            for (int sheet = 0; sheet < kinds * variants; ++sheet) {
                std::uint8_t* const out = &texels[first_texel(0, sheet, level) * sizeof(Texel) + channel];
                for (int i = 0; i < side_of(level) * side_of(level); ++i) { out[i * sizeof(Texel)] = *next++; }
            }
        }
    }
    return texels;
}

} // namespace craterline::scar_sheets
