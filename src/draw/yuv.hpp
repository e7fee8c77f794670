#pragma once

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace craterline {

// Players need 4:2:0, and that needs even sides.
constexpr Size video_size(Size picture) {
    return {picture.width + picture.width % 2, picture.height + picture.height % 2};
}

// The planes of Y, U and V in BT.709's narrow range, with a U and a V for the mean of each four pixels. An odd side
// has its last pixels twice.
void convert_to_yuv(ConstImageView picture, ByteBuffer& planes);

} // namespace craterline
