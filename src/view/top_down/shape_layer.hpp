#pragma once

#include "art/symbols.hpp"
#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// All but text.
void outline_shapes(std::span<const Shape> shapes, const Camera& camera, std::vector<Stroke>& strokes);

// A feed's debug drawing, and the names of units. It lies over the fog, since a bot mostly draws what it believes is
// there.
class ShapeLayer {
public:
    explicit ShapeLayer(Symbols& symbols) : labels_(symbols) {}

    // The list points to text that is kept until the next call.
    void arrange(const Snapshot& seen, const Camera& camera, bool names_units, DrawList& list);

private:
    void add_text(const Shape& shape, const Camera& camera, DrawList& list);

    LabelCache labels_;
};

} // namespace craterline
