#pragma once

#include <unordered_set>

#include "art/solid/solid_art.hpp"
#include "view/first_person/land/height_field.hpp"

namespace craterline {

// Selection circles and a feed's shapes, as ribbons that lie on the ground.
class GroundMarks {
public:
    // The scene points to what is kept until the next call.
    void attach(const Snapshot& seen, const std::unordered_set<UnitId>& selected, const HeightField& heights,
                solid::Scene& scene);

private:
    solid::Mesh mesh_;
    SharedTexture plain_ = cached_pattern({});
};

} // namespace craterline
