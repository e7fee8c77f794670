#pragma once

#include <array>
#include <string_view>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"

namespace craterline {

// Texels to a tile's side, for each level that a material holds.
constexpr std::array<int, 8> material_sides{128, 96, 64, 48, 32, 16, 8, 4};

// A file is the signature; the width and height of a strip in tiles, and the count of strips (u16 each); and then each
// level in turn. A level is cut into upright strips, so that the rows of one tile or prop lie together in memory. A row
// of a strip is four runs of bytes: the amounts of a palette's three colours, and the relief.
constexpr std::string_view material_signature = "CRGMAT01";
constexpr std::size_t material_header_bytes = 14;
constexpr int material_planes = 4;
constexpr float material_full_amount = 128; // sunlit level ground of one pure colour
constexpr float material_brightest = 1.98F; // full amounts in a texel, so that mixing its colour fits 16 bits

// A whole file, from the `byte_planes` of its finest level: a square for a seamless material, or a row of square props.
Result<ByteBuffer> material_from_planes(const File& file);

// A row of texels, from some column to the end of its strip.
struct MaterialRow {
    const std::uint8_t* first;
    const std::uint8_t* second;
    const std::uint8_t* third;
    const std::uint8_t* relief; // height in a seamless material, opacity in a sheet of props
};

// One strip at one level. The material must outlive it.
struct MaterialStrip {
    const std::uint8_t* texels = nullptr;
    std::ptrdiff_t width = 0;

    MaterialRow row(TexelPoint from) const {
        const std::uint8_t* const at = texels + from.y * width * material_planes + from.x;
        return {at, at + width, at + 2 * width, at + 3 * width};
    }
};

// Baked ground art. It holds light but no colour, so that every mood can share it.
class GroundMaterial {
public:
    static Result<GroundMaterial> parse(File file);

    Size strip_tiles() const { return strip_tiles_; }
    int strip_count() const { return strip_count_; }
    // `side` is one of `material_sides`.
    MaterialStrip strip(int index, int side) const;
    std::size_t bytes() const { return file_.bytes.size(); }

private:
    GroundMaterial(File file, Size strip_tiles, int strip_count)
        : file_(std::move(file)), strip_tiles_(strip_tiles), strip_count_(strip_count) {}

    File file_;
    Size strip_tiles_;
    int strip_count_;
};

} // namespace craterline
