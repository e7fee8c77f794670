#pragma once

#include "view/first_person/billboard_layer.hpp"
#include "view/first_person/ground_marks.hpp"
#include "view/first_person/land/ground_clipmap.hpp"
#include "view/first_person/land/land_layer.hpp"
#include "view/first_person/model_layer.hpp"
#include "view/planes.hpp"

namespace craterline {

// Makes the solid scene of one map. Its slots must be dropped from the cache before it goes.
class FirstPersonView {
public:
    // `shaper` gives the land its shape and its rock, whether or not it paints the ground.
    FirstPersonView(std::shared_ptr<const Terrain> terrain, const GroundArt& ground, GroundPainter shaper,
                    solid::Atmosphere air, Visuals& visuals, ArtCache& cache, Workers& workers);
    FirstPersonView(const FirstPersonView&) = delete;
    FirstPersonView& operator=(const FirstPersonView&) = delete;
    ~FirstPersonView() { cache_.release(heights_.bytes()); }

    // It lasts until the next call of anything here.
    const solid::Scene& scene(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected);
    PickResult sight(const Snapshot& seen, const Eye& eye, ScreenPoint point);
    void write_planes(const Snapshot& seen, const Eye& eye, const Planes& planes);
    std::optional<ScreenPosition> project(const Snapshot& seen, const Eye& eye, MapPosition at);
    // Those that the box touches, nearest first, whatever hides them.
    std::vector<UnitId> units_in(const Snapshot& seen, const Eye& eye, ScreenRect box);

private:
    solid::Lens lens_of(const Snapshot& seen, const Eye& eye);
    // All that may show in the area, but for light. With no selection it is for picking, and has only the shapes.
    void arrange(const Snapshot& seen, const Eye& eye, ScreenRect area, const std::unordered_set<UnitId>* selected);

    std::shared_ptr<const Terrain> terrain_;
    GroundPainter shaper_;
    HeightField heights_;
    SharedTexture noise_;
    Visuals& visuals_;
    ArtCache& cache_;
    Workers& workers_;
    GroundClipmap clipmap_;
    LandLayer land_;
    ModelLayer models_;
    BillboardLayer billboards_;
    GroundMarks marks_;
    solid::Scene scene_;
};

} // namespace craterline
