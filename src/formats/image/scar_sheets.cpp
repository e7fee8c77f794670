#include "formats/image/scar_sheets.hpp"

namespace craterline::scar_sheets {

Result<ByteBuffer> from_planes(const File& file) {
    CRL_TRY(BytePlanes planes, unpack_planes(file));
    if (planes[0].size() != planes_size) { return fail(error_in(file.name, "the planes are not those of scars")); }
    ByteBuffer texels(texel_count * sizeof(Texel));
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
        BytePlane& plane = planes[channel];
        for (int level = 0; level < levels; ++level) {
            if (level > 0) { plane = shrunk(plane, 2); }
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
