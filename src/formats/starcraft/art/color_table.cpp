#include "formats/starcraft/art/color_table.hpp"

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {

ColorTable load_color_table(Bytes stored) {
    ColorTable colors{};
    for (std::size_t i = 0; i < colors.size(); ++i) {
        colors[i] = rgba(stored[4 * i], stored[4 * i + 1], stored[4 * i + 2]);
    }
    return colors;
}

void append_color_table(ByteBuffer& to, const ColorTable& colors) {
    for (const Pixel color : colors) { append_u32(to, red_of(color) | green_of(color) << 8 | blue_of(color) << 16); }
}

Result<ColorTable> parse_wpe(const File& file) {
    ByteReader reader(file);
    const Bytes stored = reader.take(color_table_bytes, "the palette");
    if (reader.error()) { return fail(*reader.error()); }
    return load_color_table(stored);
}

Image colored(const PaletteIndices& indices, const ColorTable& colors) {
    Image image(indices.size());
    std::ranges::transform(indices.values(), image.pixels().begin(), [&](std::size_t index) { return colors[index]; });
    return image;
}

} // namespace craterline
