#include "art/ground_materials.hpp"

#include <fmt/core.h>

#include "formats/byte_reader.hpp"

namespace craterline {
namespace {

std::size_t level_bytes(Size tiles, int side) { return tiles.area() * side * side * material_planes; }

} // namespace

Result<GroundMaterial> GroundMaterial::parse(File file) {
    ByteReader reader(file);
    if (as_text(reader.take(material_signature.size(), "the signature")) != material_signature) {
        reader.refuse_at(0, "not a ground material");
    }
    const Size tiles{reader.u16("the width"), reader.u16("the height")};
    if (tiles.area() == 0) { reader.refuse_at(material_signature.size(), "the material has no tiles"); }
    for (const int side : material_sides) {
        reader.take(level_bytes(tiles, side), fmt::format("the level of side {}", side));
    }
    if (reader.error()) { return fail(*reader.error()); }
    return GroundMaterial(std::move(file), tiles);
}

MaterialLevel GroundMaterial::level(int side) const {
    std::size_t offset = material_header_bytes;
    for (const int finer : material_sides) {
        if (finer > side) { offset += level_bytes(tiles_, finer); }
    }
    return {file_.bytes.data() + offset, std::ptrdiff_t{tiles_.width} * side};
}

} // namespace craterline
