#pragma once

#include "view/first_person/billboard_layer.hpp"
#include "view/first_person/eye.hpp"
#include "view/first_person/ground_clipmap.hpp"
#include "view/first_person/sky.hpp"

namespace craterline {

struct ScreenPosition {
    float x = 0, y = 0;
};

// What lies under a point of a first-person picture.
struct PickResult {
    std::optional<UnitId> unit;        // one that is alive and plainly seen
    std::optional<MapPosition> ground; // behind it; none for the sky
};

// The first-person view of one map. Its slots must be dropped from the cache before it goes.
class FirstPersonView {
public:
    FirstPersonView(HeightField height_field, SkyPainting sky, Visuals& visuals, Symbols& symbols, ArtCache& cache,
                    Workers& workers);
    FirstPersonView(const FirstPersonView&) = delete;
    FirstPersonView& operator=(const FirstPersonView&) = delete;
    ~FirstPersonView() { cache_.release(heights_.bytes() + sky_.bytes()); }

    void draw(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected, GroundTiles& ground,
              CpuBackend& backend, ImageView target);
    PickResult sight(const Snapshot& seen, const Eye& eye, ScreenPoint point);
    std::optional<ScreenPosition> project(const Snapshot& seen, const Eye& eye, MapPosition at);
    // Those that the box touches, nearest first, whatever hides them.
    std::vector<UnitId> units_in(const Snapshot& seen, const Eye& eye, ScreenRect box);

private:
    Projection projection_of(const Snapshot& seen, const Eye& eye);
    void begin(const Snapshot& seen, const Eye& eye);
    void arrange_billboards(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected);
    void stand_up(const Snapshot& seen, const Eye& eye);
    // The depth at which a point's ray meets the ground.
    std::optional<float> ground_depth_at(ScreenPoint point) const;

    HeightField heights_;
    SkyPainting sky_;
    Visuals& visuals_;
    ArtCache& cache_;
    Workers& workers_;
    GroundClipmap ground_clipmap_;
    BillboardLayer billboards_;
    Perspective view_;
};

} // namespace craterline
