#pragma once

#include <functional>
#include <memory>

#include "formats/starcraft/art/color_table.hpp"

namespace craterline {

enum class PngChannels : std::uint8_t { rgb, rgba };
enum class PngEffort : std::uint8_t { quickest, smallest };

// Encodes a picture a few rows at a time, so that one of any height needs little memory. Pixels are straight.
class PngWriter {
public:
    using Sink = std::function<Result<void>(Bytes)>;

    PngWriter(Size size, PngChannels channels, Sink sink, PngEffort effort = PngEffort::quickest);
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter();

    // The picture's last row finishes the file.
    Result<void> write_rows(ConstImageView rows);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// The image is not empty.
ByteBuffer encode_png(ConstImageView straight, PngChannels channels, PngEffort effort = PngEffort::quickest);
// Without decoding it; 0 by 0 if it cannot be read.
Size png_size(const File& file);
// Gives straight pixels.
Result<Image> decode_png(const File& file);

// The indices are not empty.
ByteBuffer encode_indexed_png(const PaletteIndices& indices, const ColorTable& colors);
// Empty unless the file is a sound PNG with a palette of 8 bits.
PaletteIndices decode_png_indices(const File& file);

} // namespace craterline
