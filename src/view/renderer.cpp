#include "view/renderer.hpp"

#include <numeric>

#include "art/fill_cache.hpp"
#include "draw/resample.hpp"
#include "files/disk_cache.hpp"
#include "view/first_person/first_person_view.hpp"
#include "view/first_person/sky.hpp"
#include "view/terrain/ground_prefetch.hpp"
#include "view/top_down/fitted_ground.hpp"
#include "view/top_down/fog_light.hpp"
#include "view/top_down/picking.hpp"

namespace craterline {

// It holds what the background has opened, so that the renderer's own art set finds that shared.
struct Renderer::PreparedArt {
    explicit PreparedArt(const FileTree& data) : art(data, [](const Error&) {}) {}

    std::mutex mutex;
    ArtSet art;
};

struct Renderer::Seat {
    GroundTiles::Marked marked;
    FittedGround fitted, bare;
    GroundPrefetch prefetch;
    std::optional<Minimap> minimap;
    std::unique_ptr<FirstPersonView> first_person;
};

Renderer::Renderer(FileTree data, RenderSettings settings, const Warn& warn)
    : data_(std::move(data)),
      warn_(warn),
      workers_(settings.threads),
      backend_(workers_, *settings.kernels),
      queue_(settings.waits_for_art ? nullptr : std::make_unique<ArtQueue>()),
      cache_(settings.art_budget, queue_.get()),
      art_(data_, warn),
      symbols_(cache_, warn),
      visuals_(art_),
      sprites_(symbols_, cache_),
      shapes_(symbols_),
      gore_(settings.gore),
      budget_of_a_seat_(settings.art_budget) {
    use_seat(0);
}

Renderer::~Renderer() = default;

void Renderer::use_seat(std::size_t seat) {
    std::unique_ptr<Seat>& own = seats_[seat];
    if (!own) { own = std::make_unique<Seat>(); }
    seat_ = own.get();
    cache_.set_budget(budget_of_a_seat_ * seats_.size());
}

void Renderer::prepare(const std::string& type, Size size) {
    if (!queue_) { return; }
    if (!prepared_) {
        prepared_ = std::make_shared<PreparedArt>(data_);
        queue_->add_chore([data = data_] {
            Workers alone(1);
            if (disk_cache::folder()) { cache_ground(data, alone); }
        });
    }
    queue_->add_chore([prepared = prepared_, type, size] {
        const std::scoped_lock lock(prepared->mutex);
        prepared->art.prepare(type, size);
    });
}

bool Renderer::reload_models() {
    if (!art_.reload_models()) { return false; }
    cache_.drop_all();
    cache_.release_images();
    for (const auto& [number, seat] : seats_) { seat->first_person.reset(); }
    art_.reopen();
    if (terrain_) { art_.use_terrain(*terrain_); }
    visuals_.forget_art();
    return true;
}

std::optional<Error> Renderer::model_fault() { return art_.model_fault(); }

Result<void> Renderer::use_terrain(const std::shared_ptr<const Terrain>& terrain) {
    if (terrain == terrain_) { return {}; }
    CRL_TRY(GroundArt art, GroundArt::open(terrain, art_.tile_art(*terrain), data_, gore_));
    ground_.emplace(std::move(art), terrain->tiles(), cache_);
    // Only now has the cache let go of their slots.
    for (const auto& [number, seat] : seats_) {
        seat->marked.clear();
        seat->fitted = seat->bare = {};
        seat->minimap.reset();
        seat->first_person.reset();
    }
    art_.use_terrain(*terrain);
    terrain_ = terrain;
    return {};
}

Result<FirstPersonView*> Renderer::first_person(const std::shared_ptr<const Terrain>& terrain) {
    CRL_TRY(use_terrain(terrain));
    if (!seat_->first_person) {
        CRL_TRY(const solid::Atmosphere air, read_atmosphere(terrain->mood, data_));
        const std::optional<GroundPainter>& painter = ground_->art().painter();
        CRL_TRY(GroundPainter shaper, painter ? *painter : GroundPainter::create(terrain, data_));
        seat_->first_person = std::make_unique<FirstPersonView>(terrain, ground_->art(), std::move(shaper), air,
                                                                visuals_, cache_, workers_);
    }
    return seat_->first_person.get();
}

void Renderer::arrange_sprites(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected) {
    if (look_.style == Style::art) {
        const Viewpoint viewpoint = viewpoint_of(camera);
        visuals_.pose(seen, viewpoint);
        visuals_.stage_effects(seen, viewpoint);
    }
    sprites_.arrange(seen, visuals_, camera, look_.style, selected, list_.items);
}

void Renderer::arrange_fitted_ground(const Snapshot& seen, const Camera& camera) {
    const Size tiles = seen.terrain->tiles();
    bool is_bare = std::reduce(seen.creep.values().begin(), seen.creep.values().end(), 0) == 0;
    seen.scars.for_each_change({}, [&](TilePoint) { is_bare = false; });
    // A bare one serves every game, and is kept at the first seat.
    list_.backdrop = (is_bare ? seats_.at(0)->bare : seat_->fitted)
                         .of(seen, camera.size, ground_->art().is_animated(), [&](ImageView fitted) {
                             const Camera whole = Camera::whole_map(tiles, Zoom::at_level(camera.zoom.level()));
                             DrawList ground;
                             ground_layer_.arrange(seen, whole, *ground_, ground, false);
                             ground_->stamp_new_scars();
                             cache_.fill_orders(workers_);
                             ground_layer_.attach(ground);
                             Image painted(whole.size);
                             backend_.draw(ground, painted.view());
                             resize(painted.view(), fitted);
                         });
    list_.cells = {.columns = tiles.width, .rows = tiles.height};
    if (!seen.sight.empty()) { light_corners(seen.sight, TileRect::of(tiles), list_.light); }
}

Result<void> Renderer::arrange_ground(const Snapshot& seen, const Camera& camera) {
    if (look_.style == Style::symbols) {
        cache_.begin_picture();
        flat_ground_.arrange(seen, camera, list_);
        return {};
    }
    CRL_TRY(use_terrain(seen.terrain));
    ground_->use_game(seat_->marked, seen.tick_ms);
    cache_.begin_picture();
    if (camera.zoom.is_a_level()) {
        ground_layer_.arrange(seen, camera, *ground_, list_);
        seat_->prefetch.order(seen, camera, *ground_);
        ground_->stamp_new_scars();
    } else {
        arrange_fitted_ground(seen, camera);
    }
    return {};
}

Result<const DrawList*> Renderer::list(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected) {
    list_.clear();
    CRL_TRY(arrange_ground(seen, camera));
    arrange_sprites(seen, camera, selected);
    shapes_.arrange(seen, camera, look_.names_units, list_);
    cache_.fill_orders(workers_);

    if (look_.style == Style::art && camera.zoom.is_a_level()) { ground_layer_.attach(list_); }
    sprites_.attach(list_.items);
    list_.warp_texture = art_.warp_texture();
    return &list_;
}

// So that the ground which a huge picture pins at once is a small part of the budget.
template <class DrawStrip>
Result<void> Renderer::draw_in_strips(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
                                      DrawStrip draw_strip) {
    stand_ins_before_ = cache_.stand_ins();
    const std::size_t row_bytes = std::max(camera.size.width, 1) * sizeof(Pixel);
    const std::size_t rows = camera.zoom.is_a_level() ? budget_of_a_seat_ / 4 / row_bytes : limits::picture_side;
    const auto strip = static_cast<int>(std::clamp<std::size_t>(rows, largest_cell_side, limits::picture_side));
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

Result<void> Renderer::draw(const Snapshot& seen, const Camera& camera, const Canvas& target,
                            std::span<const UnitId> selected) {
    return draw_in_strips(seen, camera, selected, [&](ScreenRect area) { backend_.draw(list_, target.part(area)); });
}

Result<void> Renderer::draw(const Snapshot& seen, const Eye& eye, const RenderTarget& target,
                            std::span<const UnitId> selected, std::span<const DrawItem> overlays) {
    CRL_TRY(FirstPersonView* const view, first_person(seen.terrain));
    stand_ins_before_ = cache_.stand_ins();
    if (eye.size.area() == 0) { return {}; }
    draw({.solid = &view->scene(seen, eye, selected), .overlays = {overlays.begin(), overlays.end()}}, target);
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
    if (!seat_->minimap) { seat_->minimap.emplace(ground_->art(), seen.terrain->tiles(), workers_); }
    seat_->minimap->draw(seen, view, target, backend_);
    return {};
}

void Renderer::list_units(const Snapshot& seen, const Camera& camera) {
    cache_.begin_picture();
    arrange_sprites(seen, camera, {});
    cache_.fill_orders(workers_);
    sprites_.attach(list_.items);
}

void Renderer::draw_units(const Snapshot& seen, const Camera& camera, const RenderTarget& target) {
    stand_ins_before_ = cache_.stand_ins();
    list_.clear();
    list_units(seen, camera);
    draw(list_, target);
}

std::optional<UnitId> Renderer::pick(const Snapshot& seen, const Camera& camera, ScreenPoint point) {
    const ScreenRect around = ScreenRect::at(point, {1, 1}).grown(pick_radius);
    list_units(seen, camera.part(around));
    return pick_among(list_.items, sprites_.origins(), point - around.corner());
}

} // namespace craterline
