#include "view/top_down/ground_layer.hpp"

#include "view/top_down/fog_light.hpp"

namespace craterline {

void GroundLayer::arrange(const Snapshot& seen, const Camera& camera, GroundTiles& ground, DrawList& list,
                          bool has_fog) {
    const TileRect tiles = camera.tiles();
    const int side = camera.zoom.tile_pixels();
    list.cells = {ScreenPoint{tiles.left * side, tiles.top * side} - camera.scroll, side, tiles.width(),
                  tiles.height()};
    if (has_fog && !seen.sight.empty()) { light_corners(seen.sight, tiles, list.light); }
    const auto is_dark = [&](TilePoint cell) {
        const std::uint8_t* above = &list.light[cell.y * (tiles.width() + 1) + cell.x];
        const std::uint8_t* below = above + tiles.width() + 1;
        return (above[0] | above[1] | below[0] | below[1]) == 0;
    };
    pinned_.assign(tiles.size().area(), nullptr);
    for_each_point(tiles.clipped(seen.creep.bounds()), [&](TilePoint tile) {
        const TilePoint cell = tile - tiles.corner();
        if (list.light.empty() || !is_dark(cell)) {
            pinned_[cell.y * tiles.width() + cell.x] = &ground.require(seen, tile, camera.zoom);
        }
    });
}

void GroundLayer::attach(DrawList& list) const {
    list.ground.resize(pinned_.size());
    std::ranges::transform(pinned_, list.ground.begin(),
                           [](const TileSlot* slot) { return slot ? slot->content.data() : nullptr; });
    list.ground_serials.resize(pinned_.size());
    std::ranges::transform(pinned_, list.ground_serials.begin(),
                           [](const TileSlot* slot) { return slot ? slot->serial : 0; });
}

} // namespace craterline
