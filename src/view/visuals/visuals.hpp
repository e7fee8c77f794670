#pragma once

#include "view/visuals/staged_effects.hpp"

namespace craterline {

// What each unit, decoration and effect of a Snapshot shows. Both views work it out here, and only place it themselves.
class Visuals {
public:
    explicit Visuals(ArtSet& art) : types_(art) {}

    // What these list points into `seen`, and lasts until the next call.
    void pose(const Snapshot& seen, const Viewpoint& viewpoint);
    // After `pose`, with the same arguments.
    void stage_effects(const Snapshot& seen, const Viewpoint& viewpoint);

    // Units come by rising id, so an index breaks ties the same way in every frame.
    const PosedSprites& posed() const { return posed_; }
    std::span<const StagedEffect> effects() const { return effects_; }
    UnitMarks marks_of(const SeenUnit& unit);
    // After the art set has been reopened.
    void forget_art() { types_.forget(); }

private:
    TypeArtTable types_;
    PosedSprites posed_;
    std::vector<StagedEffect> effects_;
};

} // namespace craterline
