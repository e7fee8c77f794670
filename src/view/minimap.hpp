#pragma once

#include "base/workers.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"
#include "view/ground_art.hpp"

namespace craterline {

// The largest size of the map's shape that fits in `room`.
Size fitted_into(Size room, Size map);

// The whole map, a colour to a tile, stretched over a target of any size.
class Minimap {
public:
    static constexpr Tick ticks_between_rebuilds = 24;

    Minimap(const GroundArt& art, Size tiles, Workers& workers);

    // `view` is outlined.
    void draw(const Snapshot& seen, const std::optional<Camera>& view, ImageView target);

private:
    void rebuild(const Snapshot& seen);
    void draw_ground(const Snapshot& seen, ImageView target);

    TileGrid<Pixel> bare_; // before creep
    Pixel creep_color_ = 0;
    TileGrid<Pixel> colors_;
    std::optional<std::pair<Tick, std::optional<PlayerId>>> built_for_; // the period and the viewer
    std::vector<Pixel> lit_row_;
    std::vector<int> tile_of_column_;
};

} // namespace craterline
