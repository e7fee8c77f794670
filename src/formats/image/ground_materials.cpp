#include "formats/image/ground_materials.hpp"

#include <fmt/core.h>

#include "formats/byte_reader.hpp"

namespace craterline {
namespace {

constexpr int most_tiles = 64;

std::size_t level_bytes(Size tiles, int side) { return tiles.area() * side * side * material_planes; }

} // namespace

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
