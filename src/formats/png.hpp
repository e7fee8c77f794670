#pragma once

#include <functional>
#include <memory>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline {

enum class PngChannels : std::uint8_t { rgb, rgba };

// Encodes a picture a few rows at a time, so that one of any height needs little memory. Pixels are straight.
class PngWriter {
public:
    using Sink = std::function<Result<void>(Bytes)>;

    PngWriter(Size size, PngChannels channels, Sink sink);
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
ByteBuffer encode_png(ConstImageView straight, PngChannels channels);
// Gives straight pixels.
Result<Image> decode_png(const File& file);

} // namespace craterline
