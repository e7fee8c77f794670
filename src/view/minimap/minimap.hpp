#pragma once

#include "draw/render_target.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"
#include "view/terrain/ground_art.hpp"

namespace craterline {

// The largest size of the map's shape that fits in `room`.
Size fitted_into(Size room, Size map);

struct MinimapMark {
    ScreenRect area;
    Pixel color = 0;
    const SeenUnit* unit = nullptr;
};
// The larger first, so that none hides a smaller.
std::vector<MinimapMark> minimap_marks(const Snapshot& seen, Size size);

// The whole map, a colour to a tile, stretched over a target of any size. A colour is rebuilt as soon as its tile
// changes, not on a timer, so that seeking to a tick gives the picture that playing to it gives.
class Minimap {
public:
    Minimap(const GroundArt& art, Size tiles, Workers& workers);

    // `view` is outlined.
    void draw(const Snapshot& seen, const std::optional<Camera>& view, const RenderTarget& target, CpuBackend& cpu);

private:
    Pixel damaged_color(TilePoint tile, const ScarMap::Entry& scars) const;
    void rebuild(const Snapshot& seen);
    ConstImageView lit_colors(const Snapshot& seen);

    const GroundArt& art_;
    TileGrid<Pixel> bare_;     // before creep
    TileGrid<Pixel> uprights_; // over creep; empty for none
    Pixel creep_color_ = 0;
    TileGrid<Pixel> colors_;
    TileGrid<std::uint8_t> creep_; // these two are what the colours were built from
    ScarMap scars_;
    Image lit_;
    DrawList marks_;
};

} // namespace craterline
