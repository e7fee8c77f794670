#pragma once

#include <map>

#include "base/aligned_buffer.hpp"
#include "base/image.hpp"
#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// The ground of the style `symbols`: a pale colour to a tile, by its level and by what can cross it.
class FlatGround {
public:
    // The list points to pixels that are kept until the next call.
    void arrange(const Snapshot& seen, const Camera& camera, DrawList& list);

private:
    struct Swatch {
        AlignedBuffer<Pixel> pixels;
        Serial serial = new_serial();
    };
    void stretch(const Snapshot& seen, Size size, DrawList& list);

    std::map<std::pair<Pixel, int>, Swatch> swatches_; // by colour and side
    Image stretched_;
};

} // namespace craterline
