#include "view/terrain/ground_prefetch.hpp"

namespace craterline {
namespace {

constexpr int pixels_at_rest = 8 * 1024; // painted with each picture, so that a scroll can start in any direction
constexpr double catching_up = 1.4;

// Along one axis, for a tile that starts `start` pixels from the picture's corner.
float pictures_until_shown(int start, int side, int extent, int speed) {
    constexpr float crawl = 0.01F;
    if (start >= extent) { return static_cast<float>(start - extent + 1) / std::max(static_cast<float>(speed), crawl); }
    if (start + side <= 0) {
        return static_cast<float>(1 - start - side) / std::max(static_cast<float>(-speed), crawl);
    }
    return 0;
}

bool borders_on_explored(const Snapshot& seen, TilePoint tile) {
    bool explored = seen.sight.empty();
    for_each_point(TileRect::at(tile, {1, 1}).grown(1).clipped(seen.sight.bounds()),
                   [&](TilePoint near) { explored = explored || seen.sight[near] != TileSight::unexplored; });
    return explored;
}

} // namespace

void GroundPrefetch::order(const Snapshot& seen, const Camera& camera, GroundTiles& ground) {
    const std::optional<Camera> last = std::exchange(last_, camera);
    if (!last || last->zoom != camera.zoom || last->size != camera.size) { return; }
    const ScreenPoint speed = camera.scroll - last->scroll;
    const Size size = camera.size;
    if (std::abs(speed.x) > size.width / 8 || std::abs(speed.y) > size.height / 8) { return; } // a jump

    const int side = camera.zoom.tile_pixels();
    const TileRect shown = camera.tiles();
    const TileRect around =
        shown.grown(1 + std::max(std::abs(speed.x), std::abs(speed.y)) / side).clipped(seen.creep.bounds());
    waiting_.clear();
    const auto consider = [&](TilePoint tile) {
        if (ground.has(seen, tile, camera.zoom) || !borders_on_explored(seen, tile)) { return; }
        const ScreenPoint corner = ScreenPoint{tile.x, tile.y} * side - camera.scroll;
        waiting_.emplace_back(std::max(pictures_until_shown(corner.x, side, size.width, speed.x),
                                       pictures_until_shown(corner.y, side, size.height, speed.y)),
                              tile);
    };
    for (const TileRect edge : {TileRect{around.left, around.top, around.right, shown.top},
                                TileRect{around.left, shown.bottom, around.right, around.bottom},
                                TileRect{around.left, shown.top, shown.left, shown.bottom},
                                TileRect{shown.right, shown.top, around.right, shown.bottom}}) {
        for_each_point(edge.clipped(around), consider);
    }

    const double uncovered = std::abs(speed.x) * (size.height + side) + std::abs(speed.y) * (size.width + side);
    const double pixels = std::max<double>(uncovered * catching_up, pixels_at_rest);
    const auto quota = std::min(static_cast<std::size_t>(pixels / (side * side)) + 1, waiting_.size());
    std::ranges::partial_sort(waiting_, waiting_.begin() + static_cast<std::ptrdiff_t>(quota), {},
                              &std::pair<float, TilePoint>::first);
    for (const auto& [until, tile] : std::span(waiting_).first(quota)) { ground.require(seen, tile, camera.zoom); }
}

} // namespace craterline
