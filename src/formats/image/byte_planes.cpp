#include "formats/image/byte_planes.hpp"

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/zstd_stream.hpp"

namespace craterline {
namespace {

// Calls `visit(multiple, expected)` for each texel in turn; it may set the multiple.
void predict(BytePlane& multiples, const auto& visit) {
    const auto [width, height] = multiples.size();
    const ByteBuffer zeros(width);
    for (int y = 0; y < height; ++y) {
        std::uint8_t* const row = &multiples[{0, y}];
        const std::uint8_t* const above = y > 0 ? row - width : zeros.data();
        for (int x = 0, left = above[0]; x < width; left = row[x++]) { visit(row[x], (left + above[x]) / 2); }
    }
}

} // namespace

ByteBuffer pack_planes(const BytePlanes& planes, int step) {
    ByteBuffer plain;
    for (const int number : {planes[0].size().width, planes[0].size().height, step}) { append_u16(plain, number); }
    for (BytePlane multiples : planes) {
        for (std::uint8_t& value : multiples.values()) { value = (value + step / 2) / step; }
        predict(multiples, [&](std::uint8_t multiple, int expected) { plain.push_back(multiple - expected); });
    }
    return pack_zstd(plain, ZstdEffort::smallest);
}

Result<BytePlanes> unpack_planes(const File& file) {
    CRL_TRY(const ByteBuffer plain, unpack_zstd(file));
    ByteReader reader(File{file.name, plain});
    const Size size{reader.u16("the width"), reader.u16("the height")};
    const int step = reader.u16("the step");
    if (size.area() == 0) { reader.refuse_at(0, "the planes are empty"); }
    BytePlanes planes;
    const std::uint8_t* next = reader.take(planes.size() * size.area(), "the planes").data();
    if (reader.error()) { return fail(*reader.error()); }
    for (BytePlane& plane : planes) {
        plane = BytePlane(size);
        predict(plane, [&](std::uint8_t& multiple, int expected) { multiple = expected + *next++; });
        for (std::uint8_t& value : plane.values()) { value = std::min(value * step, 255); }
    }
    return planes;
}

BytePlane shrunk(const BytePlane& plane, float span) {
    constexpr int whole = 4; // the weights are quarters, which is exact for the spans in use
    struct Taps {
        int first, weight;
    };
    const auto taps_along = [span](int length) {
        std::vector<Taps> taps(round_to_int(static_cast<float>(length) / span));
        for (int i = 0; Taps & tap : taps) {
            const float start = static_cast<float>(i++) * span;
            tap.first = floor_to_int(start + 0.01F);
            tap.weight = round_to_int(whole * (static_cast<float>(tap.first + 1) - start) / span);
        }
        return taps;
    };
    const std::vector<Taps> across = taps_along(plane.size().width);
    const std::vector<Taps> down = taps_along(plane.size().height);
    BytePlane small({static_cast<int>(across.size()), static_cast<int>(down.size())});
    std::vector<std::uint16_t> line(plane.size().width);
    std::uint8_t* out = small.values().data();
    for (const auto [row, weight] : down) {
        const std::uint8_t* const upper = &plane[{0, row}];
        const std::uint8_t* const lower = upper + line.size();
        for (std::size_t x = 0; x < line.size(); ++x) { line[x] = upper[x] * weight + lower[x] * (whole - weight); }
        for (const Taps tap : across) {
            *out++ = (line[tap.first] * tap.weight + line[tap.first + 1] * (whole - tap.weight) + 7) / (whole * whole);
        }
    }
    return small;
}

} // namespace craterline
