#pragma once

#include <map>

#include "model/solid/solid_model.hpp"

namespace craterline::models {

// Adds parts to a solid model's mesh: simplified, with what does not change worked into their vertices.
class PartMesher {
public:
    explicit PartMesher(SolidModel& solid) : solid_(solid) {}

    // `tolerance` is in the units of the part's own mesh.
    solid::MeshRange add(const Part& part, const Openness& openness, float tolerance);

private:
    SolidModel& solid_;
    std::map<std::pair<const Mesh*, float>, std::vector<std::uint32_t>> simplified_; // copies of a part share theirs
};

} // namespace craterline::models
