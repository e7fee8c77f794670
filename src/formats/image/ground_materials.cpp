#include "formats/image/ground_materials.hpp"

#include <numeric>

#include <fmt/core.h>

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/byte_planes.hpp"

namespace craterline {
namespace {

constexpr int most_tiles = 64;

std::size_t level_bytes(Size tiles, int side) { return tiles.area() * side * side * material_planes; }

// On a thumbnail, what is left of a seamless pattern would show as a weave.
void flatten(BytePlane& plane) {
    const std::span values = plane.values();
    const std::size_t mean = std::accumulate(values.begin(), values.end(), std::size_t{0}) / values.size();
    for (std::uint8_t& value : values) { value = (2 * std::size_t{value} + 3 * mean + 4) / 5; }
}

} // namespace

Result<ByteBuffer> material_from_planes(const File& file) {
    constexpr int finest = material_sides.front();
    std::array<BytePlanes, material_sides.size()> levels;
    CRL_TRY(levels[0], unpack_planes(file));
    const Size size = levels[0][0].size();
    if (size.height % finest != 0 || size.width % size.height != 0) {
        return fail(error_in(file.name, "the planes are no row of squares of whole tiles"));
    }
    const Size tiles{size.width / finest, size.height / finest};
    const bool is_seamless = tiles.width == tiles.height;
    const int strip_tiles = is_seamless ? 1 : tiles.height;
    ByteBuffer bytes(material_signature.begin(), material_signature.end());
    for (const int count : {strip_tiles, tiles.height, tiles.width / strip_tiles}) { append_u16(bytes, count); }

    for (std::size_t level = 0; level < levels.size(); ++level) {
        const int side = material_sides[level];
        const std::size_t source =
            std::ranges::find(material_sides, std::min(2 * side, finest)) - material_sides.begin();
        for (int plane = 0; level > 0 && plane < material_planes; ++plane) {
            levels[level][plane] = shrunk(levels[source][plane], static_cast<float>(material_sides[source]) / side);
            if (is_seamless && side == material_sides.back() && plane + 1 < material_planes) {
                flatten(levels[level][plane]);
            }
        }
        const int run = strip_tiles * side;
        for (int left = 0; left < tiles.width * side; left += run) {
            for (int y = 0; y < tiles.height * side; ++y) {
                for (const BytePlane& plane : levels[level]) { append_bytes(bytes, Bytes(&plane[{left, y}], run)); }
            }
        }
    }
    return bytes;
}

Result<GroundMaterial> GroundMaterial::parse(File file) {
    ByteReader reader(file);
    if (as_text(reader.take(material_signature.size(), "the signature")) != material_signature) {
        reader.refuse_at(0, "not a ground material");
    }
    const Size tiles{reader.u16("the width"), reader.u16("the height")};
    const int count = reader.u16("the count of strips");
    if (tiles.area() == 0 || count == 0) { reader.refuse_at(material_signature.size(), "the material has no tiles"); }
    if (std::max({tiles.width, tiles.height, count}) > most_tiles) {
        reader.refuse_at(material_signature.size(), fmt::format("a size is over the limit of {}", most_tiles));
    }
    for (const int side : material_sides) {
        reader.take(count * level_bytes(tiles, side), fmt::format("the level of side {}", side));
    }
    if (reader.error()) { return fail(*reader.error()); }
    return GroundMaterial(std::move(file), tiles, count);
}

MaterialStrip GroundMaterial::strip(int index, int side) const {
    std::size_t offset = material_header_bytes + index * level_bytes(strip_tiles_, side);
    for (const int finer : material_sides) {
        if (finer > side) { offset += strip_count_ * level_bytes(strip_tiles_, finer); }
    }
    return {file_.bytes.data() + offset, std::ptrdiff_t{strip_tiles_.width} * side};
}

} // namespace craterline
