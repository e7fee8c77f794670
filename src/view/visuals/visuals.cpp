#include "view/visuals/visuals.hpp"

namespace craterline {
namespace {

// In map pixels from its position, with its selection circle and health bar.
int reach_of(const SeenUnit& unit, const TypeArt& art) {
    constexpr int marks_margin = 16;
    const Size size = unit.type->size;
    const int of_art =
        art.source ? static_cast<int>(static_cast<float>(art.reach) * scale_of(unit, art)) + 1 : marker_reach;
    return std::max(of_art, static_cast<int>(static_cast<float>(std::max(size.width, size.height)) * unit.scale) +
                                marks_margin) +
           static_cast<int>(unit.stance.z);
}

} // namespace

void Visuals::pose(const Snapshot& seen, const Viewpoint& viewpoint) {
    types_.use(seen.types);
    posed_.clear();
    effects_.clear();
    types_.art_set().pose_scenery(seen, viewpoint, posed_);
    for (const SeenUnit& unit : seen.units) {
        const bool is_given = posed_.is_given(unit);
        if (is_given && !viewpoint.eye) { continue; }
        const TypeArt& art = types_.of(*unit.type);
        if (!viewpoint.area.grown(reach_of(unit, art)).contains(pixel_at(unit.stance.at))) { continue; }

        // From the ground a feed's own sprites serve only for remains.
        const bool is_dying = unit.presence == Presence::dying;
        if (is_dying && (art.source == nullptr || (is_given && art.is_scripted))) { continue; }
        if (art.source) {
            art.source->pose(unit, art, viewpoint, posed_);
        } else {
            PosedSprite& marker = posed_.begin_sprite(&unit, unit.stance.at, unit.elevation);
            marker.part = PosedSprite::Part::marker;
            marker.carries_bar = true;
        }
    }
}

void Visuals::stage_effects(const Snapshot& seen, const Viewpoint& viewpoint) {
    craterline::stage_effects(seen, types_, posed_, viewpoint, effects_);
}

UnitMarks Visuals::marks_of(const SeenUnit& unit) {
    const TypeArt& art = types_.of(*unit.type);
    return art.source ? art.source->marks_of(unit, art) : UnitMarks();
}

} // namespace craterline
