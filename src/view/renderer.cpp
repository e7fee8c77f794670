#include "view/renderer.hpp"

#include "view/fog_light.hpp"
#include "view/picking.hpp"

namespace craterline {

Renderer::Renderer(FileTree data, RenderSettings settings, const Warn& warn)
    : data_(std::move(data)),
      workers_(settings.threads),
      backend_(workers_, *settings.kernels),
      cache_(settings.art_budget),
      art_(data_, warn),
      symbols_(cache_, warn),
      sprites_(art_, symbols_, cache_),
      shapes_(symbols_),
      gore_(settings.gore) {}

Result<void> Renderer::use_terrain(const std::shared_ptr<const Terrain>& terrain) {
    if (terrain == terrain_) { return {}; }
    Result<GroundArt> art = GroundArt::open(terrain, data_, gore_);
    if (!art) { return fail(art.error()); }
    minimap_.reset();
    ground_.emplace(std::move(*art), terrain->tiles(), cache_);
    terrain_ = terrain;
    return {};
}

void Renderer::pin_ground(const Snapshot& seen, const Camera& camera) {
    const TileRect tiles = camera.tiles();
    const int side = camera.zoom.tile_pixels();
    list_.cells = {ScreenPoint{tiles.left * side, tiles.top * side} - camera.scroll, side, tiles.width(),
                   tiles.height()};
    if (!seen.sight.empty()) { light_corners(seen.sight, tiles, list_.light); }

    const auto is_dark = [&](TilePoint cell) {
        const std::uint8_t* above = &list_.light[cell.y * (tiles.width() + 1) + cell.x];
        const std::uint8_t* below = above + tiles.width() + 1;
        return (above[0] | above[1] | below[0] | below[1]) == 0;
    };
    pinned_tiles_.assign(tiles.size().area(), nullptr);
    for_each_point(tiles.clipped(seen.creep.bounds()), [&](TilePoint tile) {
        const TilePoint cell = tile - tiles.corner();
        if (list_.light.empty() || !is_dark(cell)) {
            pinned_tiles_[cell.y * tiles.width() + cell.x] = &ground_->require(seen, tile, camera.zoom);
        }
    });
}

Result<const DrawList*> Renderer::list(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected) {
    if (const Result<void> ready = use_terrain(seen.terrain); !ready) { return fail(ready.error()); }
    list_.clear();
    cache_.begin_picture();
    pin_ground(seen, camera);
    paint_ahead_.order(seen, camera, *ground_);
    ground_->stamp_new_scars();
    sprites_.arrange(seen, camera, selected, list_.items);
    shapes_.arrange(seen.shapes, camera, list_);
    cache_.fill_orders(workers_);

    list_.ground.resize(pinned_tiles_.size());
    std::ranges::transform(pinned_tiles_, list_.ground.begin(),
                           [](const TileSlot* slot) { return slot ? slot->content.data() : nullptr; });
    sprites_.attach(list_.items);
    list_.warp_texture = art_.warp_texture();
    return &list_;
}

Result<void> Renderer::draw(const Snapshot& seen, const Camera& camera, ImageView target,
                            std::span<const UnitId> selected, std::span<const DrawItem> overlays) {
    // A huge picture is drawn in strips, so that the ground which one of them pins is a small part of the budget.
    const std::size_t row_bytes = std::max(target.width, 1) * sizeof(Pixel);
    const auto strip = static_cast<int>(
        std::clamp<std::size_t>(cache_.budget() / 4 / row_bytes, largest_cell_side, limits::picture_side));
    for (int top = 0; top < target.height; top += strip) {
        const ScreenRect area{0, top, target.width, std::min(top + strip, target.height)};
        const Result<const DrawList*> items = list(seen, camera.part(area), selected);
        if (!items) { return fail(items.error()); }
        for (const DrawItem& item : overlays) { list_.overlays.push_back(item.moved({0, -top})); }
        backend_.draw(**items, target.part(area));
    }
    return {};
}

Result<void> Renderer::draw_minimap(const Snapshot& seen, const std::optional<Camera>& view, ImageView target) {
    if (Result<void> ready = use_terrain(seen.terrain); !ready) { return ready; }
    if (!minimap_) { minimap_.emplace(ground_->art(), seen.terrain->tiles(), workers_); }
    minimap_->draw(seen, view, target);
    return {};
}

std::optional<UnitId> Renderer::pick(const Snapshot& seen, const Camera& camera, ScreenPoint point) {
    const ScreenRect around = ScreenRect::at(point, {1, 1}).grown(pick_radius);
    cache_.begin_picture();
    sprites_.arrange(seen, camera.part(around), {}, list_.items);
    cache_.fill_orders(workers_);
    sprites_.attach(list_.items);
    return pick_among(list_.items, sprites_.origins(), point - around.corner());
}

} // namespace craterline
