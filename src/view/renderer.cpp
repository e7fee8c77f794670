#include "view/renderer.hpp"

#include "art/sources/starcraft/install.hpp"
#include "art/sources/starcraft/tilesets.hpp"
#include "view/top_down/picking.hpp"

namespace craterline {
namespace {

// A map with no tileset counts as the first.
int tileset_of(Mood mood) {
    static_assert(std::ranges::equal(std::span(mood_names).subspan(1), starcraft::tileset_names));
    return std::max(static_cast<int>(mood) - 1, 0);
}

} // namespace

Renderer::Renderer(FileTree data, RenderSettings settings, const Warn& warn)
    : data_(std::move(data)),
      workers_(settings.threads),
      backend_(workers_, *settings.kernels),
      cache_(settings.art_budget),
      art_(data_, warn),
      symbols_(cache_, warn),
      sprites_(art_, symbols_, cache_),
      shapes_(symbols_),
      warn_(warn),
      gore_(settings.gore) {}

Result<void> Renderer::use_terrain(const std::shared_ptr<const Terrain>& terrain) {
    if (terrain == terrain_) { return {}; }
    CRL_TRY(GroundArt art, GroundArt::open(terrain, data_, gore_, warn_));
    minimap_.reset();
    ground_.emplace(std::move(art), terrain->tiles(), cache_);
    first_person_.reset(); // only now has the cache let go of its slots
    // Only on a change, so that an install is not opened before it is needed.
    const int tileset = tileset_of(terrain->mood);
    if (tileset != (terrain_ ? tileset_of(terrain_->mood) : 0)) { art_.install().use_tileset(tileset); }
    terrain_ = terrain;
    return {};
}

Result<FirstPersonView*> Renderer::first_person(const std::shared_ptr<const Terrain>& terrain) {
    CRL_TRY(use_terrain(terrain));
    if (!first_person_) {
        CRL_TRY(SkyPainting sky, SkyPainting::paint(terrain->mood, data_, workers_));
        first_person_.emplace(HeightField(ground_->art().heights(*terrain), terrain->mood), std::move(sky), art_,
                              symbols_, cache_, workers_);
    }
    return &*first_person_;
}

Result<const DrawList*> Renderer::list(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected) {
    CRL_TRY(use_terrain(seen.terrain));
    list_.clear();
    cache_.begin_picture();
    ground_layer_.arrange(seen, camera, *ground_, list_);
    prefetch_.order(seen, camera, *ground_);
    ground_->stamp_new_scars();
    sprites_.arrange(seen, camera, selected, list_.items);
    shapes_.arrange(seen.shapes, camera, list_);
    cache_.fill_orders(workers_);

    ground_layer_.attach(list_);
    sprites_.attach(list_.items);
    list_.warp_texture = art_.warp_texture();
    return &list_;
}

// So that the ground which a huge picture pins at once is a small part of the budget.
template <class DrawStrip>
Result<void> Renderer::draw_in_strips(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
                                      DrawStrip draw_strip) {
    const std::size_t row_bytes = std::max(camera.size.width, 1) * sizeof(Pixel);
    const auto strip = static_cast<int>(
        std::clamp<std::size_t>(cache_.budget() / 4 / row_bytes, largest_cell_side, limits::picture_side));
    for (int top = 0; top < camera.size.height; top += strip) {
        const ScreenRect area{0, top, camera.size.width, std::min(top + strip, camera.size.height)};
        CRL_TRY(list(seen, camera.part(area), selected));
        draw_strip(area);
    }
    return {};
}

Result<void> Renderer::draw(const Snapshot& seen, const Camera& camera, const RenderTarget& target,
                            std::span<const UnitId> selected, std::span<const DrawItem> overlays) {
    return draw_in_strips(seen, {camera.zoom, camera.scroll, target.size()}, selected, [&](ScreenRect area) {
        for (const DrawItem& item : overlays) { list_.overlays.push_back(item.moved({0, -area.top})); }
        draw(list_, target.part(area));
    });
}

Result<void> Renderer::draw(const Snapshot& seen, const Camera& camera, const RowSink& sink,
                            std::span<const UnitId> selected) {
    return draw_in_strips(seen, camera, selected, [&](ScreenRect area) {
        backend_.draw(list_, area.size(), [&](ConstImageView rows, int top) { sink(rows, area.top + top); });
    });
}

Result<void> Renderer::draw(const Snapshot& seen, const Eye& eye, const RenderTarget& target,
                            std::span<const UnitId> selected, std::span<const DrawItem> overlays) {
    CRL_TRY(FirstPersonView* const view, first_person(seen.terrain));
    target.paint([&](ImageView pixels) { view->draw(seen, eye, selected, *ground_, backend_, pixels); });
    if (!overlays.empty()) { draw({.overlays = {overlays.begin(), overlays.end()}}, target); }
    return {};
}

PickResult Renderer::sight(const Snapshot& seen, const Eye& eye, ScreenPoint point) {
    const Result<FirstPersonView*> view = first_person(seen.terrain);
    return view ? (*view)->sight(seen, eye, point) : PickResult();
}

std::optional<ScreenPosition> Renderer::project(const Snapshot& seen, const Eye& eye, MapPosition at) {
    const Result<FirstPersonView*> view = first_person(seen.terrain);
    return view ? (*view)->project(seen, eye, at) : std::nullopt;
}

std::vector<UnitId> Renderer::units_in(const Snapshot& seen, const Eye& eye, ScreenRect box) {
    const Result<FirstPersonView*> view = first_person(seen.terrain);
    return view ? (*view)->units_in(seen, eye, box) : std::vector<UnitId>();
}

Result<void> Renderer::draw_minimap(const Snapshot& seen, const std::optional<Camera>& view,
                                    const RenderTarget& target) {
    CRL_TRY(use_terrain(seen.terrain));
    if (!minimap_) { minimap_.emplace(ground_->art(), seen.terrain->tiles(), workers_); }
    minimap_->draw(seen, view, target, backend_);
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
