#include "view/top_down/flat_ground.hpp"

#include "draw/render_target.hpp"
#include "view/top_down/fog_light.hpp"

namespace craterline {
namespace {

// They differ in lightness, so they survive colour blindness and grey print.
Pixel flat_color_of(const Snapshot& seen, TilePoint tile) {
    constexpr std::array levels{opaque(0xD6D2C8), opaque(0xE8E5DC), opaque(0xF8F6F0)};
    constexpr int middle = cells_per_tile / 2;
    const Cell& cell = seen.terrain->cells[{tile.x * cells_per_tile + middle, tile.y * cells_per_tile + middle}];
    if (is_water(cell.kind)) { return opaque(cell.walkable ? 0xB4C8D4 : 0x94ACBE); }
    if (cell.kind == TerrainKind::void_) { return opaque(0x585A60); }
    if (cell.kind == TerrainKind::lava) { return opaque(0xA88878); }
    if (!cell.walkable) { return opaque(0x8C8A86); }
    const Pixel bare = cell.kind == TerrainKind::ramp ? opaque(0xC4BEAE) : levels[std::min<int>(cell.level, 2)];
    return seen.creep[tile] != 0 ? multiply(bare, opaque(0xE4D4EC)) : bare;
}

} // namespace

void FlatGround::stretch(const Snapshot& seen, Size size, DrawList& list) {
    const Size tiles = seen.terrain->tiles();
    Image colors(tiles);
    for_each_point(TileRect::of(tiles), [&](TilePoint tile) { colors.at(tile.x, tile.y) = flat_color_of(seen, tile); });
    if (stretched_.size() != size) { stretched_ = Image(size); }
    RenderTarget(stretched_.view()).stretch(colors.view());
    list.backdrop = stretched_.view();
    list.cells = {.columns = tiles.width, .rows = tiles.height};
    if (!seen.sight.empty()) { light_corners(seen.sight, TileRect::of(tiles), list.light); }
}

void FlatGround::arrange(const Snapshot& seen, const Camera& camera, DrawList& list) {
    if (!camera.zoom.is_a_level()) { return stretch(seen, camera.size, list); }
    const TileRect tiles = camera.tiles();
    const int side = camera.zoom.tile_pixels();
    list.cells = {ScreenPoint{tiles.left * side, tiles.top * side} - camera.scroll, side, tiles.width(),
                  tiles.height()};
    if (!seen.sight.empty()) { light_corners(seen.sight, tiles, list.light); }
    list.ground.assign(tiles.size().area(), nullptr);
    list.ground_serials.assign(tiles.size().area(), 0);
    for_each_point(tiles.clipped(seen.creep.bounds()), [&](TilePoint tile) {
        const Pixel color = flat_color_of(seen, tile);
        Swatch& swatch = swatches_[{color, side}];
        if (swatch.pixels.data() == nullptr) {
            swatch.pixels = AlignedBuffer<Pixel>(Size{side, side}.area());
            std::fill_n(swatch.pixels.data(), side * side, color);
        }
        const int cell = (tile.y - tiles.top) * tiles.width() + tile.x - tiles.left;
        list.ground[cell] = swatch.pixels.data();
        list.ground_serials[cell] = swatch.serial;
    });
}

} // namespace craterline
