#include "view/first_person/first_person_view.hpp"

#include <numbers>
#include <unordered_set>

#include "scene/frame.hpp"

namespace craterline {
namespace {

constexpr float least_clearance = 10; // map pixels between the eye and any ground beside it

bool is_solid_at(const Billboard& billboard, ScreenPoint point) {
    const ScreenPoint texel{round_to_int(billboard.across + static_cast<float>(point.x) * billboard.step_across),
                            round_to_int(billboard.down + static_cast<float>(point.y) * billboard.step_down)};
    return billboard.area.contains(point) && ScreenRect::of(billboard.image->size).contains(texel) &&
           alpha_of(billboard.image->row(texel.y)[texel.x]) >= 128;
}

} // namespace

FirstPersonView::FirstPersonView(HeightField height_field, SkyPainting sky, Visuals& visuals, Symbols& symbols,
                                 ArtCache& cache, Workers& workers)
    : heights_(std::move(height_field)),
      sky_(std::move(sky)),
      visuals_(visuals),
      cache_(cache),
      workers_(workers),
      ground_clipmap_(symbols, cache),
      billboards_(cache) {
    cache_.hold(heights_.bytes() + sky_.bytes());
}

Projection FirstPersonView::projection_of(const Snapshot& seen, const Eye& eye) {
    heights_.use(seen.scars, seen.sight);
    const Size map = seen.terrain->pixels();
    Projection projection{.eye = {std::clamp(eye.at.x, 1.0F, static_cast<float>(map.width - 1)),
                                  std::clamp(eye.at.y, 1.0F, static_cast<float>(map.height - 1))},
                          .ahead = way_of(eye.heading),
                          .size = eye.size,
                          .focal_length = eye.focal_length()};
    // It stands on a patch, so that rough ground does not shake it.
    float mean = 0;
    float highest = -INFINITY;
    for (const MapPosition foot : {MapPosition{-7, 0}, {7, 0}, {0, -7}, {0, 7}}) {
        const float height = heights_.height_at(projection.eye + foot);
        mean += height / 4;
        highest = std::max(highest, height);
    }
    projection.height =
        std::max(eye.lift + (eye.aloft ? heights_.flight_level_at(projection.eye) : mean), highest + least_clearance);
    const float pitch = std::clamp(eye.pitch, -Eye::steepest_pitch, Eye::steepest_pitch);
    projection.horizon = static_cast<float>(eye.size.height) / 2 +
                         projection.focal_length * std::tan(pitch * std::numbers::pi_v<float> / 180);
    return projection;
}

void FirstPersonView::begin(const Snapshot& seen, const Eye& eye) {
    view_.projection = projection_of(seen, eye);
    view_.map = seen.terrain->pixels();
    view_.sky = sky_.sky();
    view_.slices = cut_slices(view_.projection, view_.projection.height - heights_.height_at(view_.projection.eye));
    cache_.begin_picture();
}

void FirstPersonView::arrange_billboards(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected) {
    const Viewpoint viewpoint{area_of(tiles_in_view(view_.projection, farthest_depth)), view_.projection.eye,
                              eye.inside};
    visuals_.pose(seen, viewpoint);
    visuals_.stage_effects(seen, viewpoint);
    billboards_.arrange(seen, visuals_, selected, heights_, view_);
}

void FirstPersonView::draw(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected, GroundTiles& ground,
                           CpuBackend& backend, ImageView target) {
    begin(seen, eye);
    const Projection& projection = view_.projection;
    ground_clipmap_.arrange(seen, visuals_, selected, projection.height - heights_.height_at(projection.eye), ground,
                            view_);
    arrange_billboards(seen, eye, selected);
    cache_.fill_orders(workers_);
    view_.heights = heights_.nodes(tiles_in_view(projection, farthest_depth), workers_);
    ground_clipmap_.draw(backend, view_);
    billboards_.attach(view_);
    draw_perspective(view_, target, workers_);
}

std::optional<float> FirstPersonView::ground_depth_at(ScreenPoint point) const {
    const Projection& projection = view_.projection;
    const MapPosition ray = projection.ray_of(static_cast<float>(point.x) + 0.5F);
    float near_depth = 0;
    float near_gap = projection.height - heights_.height_at(projection.eye);
    for (const Slice& slice : view_.slices) {
        const MapPosition at = projection.eye + ray * slice.depth;
        if (!MapRect::of(view_.map).contains(pixel_at(at))) { break; }
        const float fall =
            (static_cast<float>(point.y) + 0.5F - projection.horizon) * slice.depth / projection.focal_length;
        const float gap = projection.height - fall - heights_.height_at(at);
        if (gap <= 0) { return near_depth + (slice.depth - near_depth) * near_gap / (near_gap - gap); }
        near_depth = slice.depth;
        near_gap = gap;
    }
    return std::nullopt;
}

void FirstPersonView::stand_up(const Snapshot& seen, const Eye& eye) {
    begin(seen, eye);
    arrange_billboards(seen, eye, {});
    cache_.fill_orders(workers_);
    billboards_.attach(view_);
}

std::vector<UnitId> FirstPersonView::units_in(const Snapshot& seen, const Eye& eye, ScreenRect box) {
    stand_up(seen, eye);
    std::vector<UnitId> ids;
    std::unordered_set<UnitId> listed;
    for (std::size_t index = view_.billboards.size(); index-- > 0;) {
        const SeenUnit* body = billboards_.bodies()[index];
        if (body != nullptr && body->presence == Presence::plain && view_.billboards[index].area.overlaps(box) &&
            listed.insert(body->id).second) {
            ids.push_back(body->id);
        }
    }
    return ids;
}

std::optional<ScreenPosition> FirstPersonView::project(const Snapshot& seen, const Eye& eye, MapPosition at) {
    const Projection projection = projection_of(seen, eye);
    const float depth = projection.depth_of(at);
    if (depth < 1) { return std::nullopt; }
    return ScreenPosition{projection.column_of(at), projection.row_of(heights_.height_at(at), depth)};
}

PickResult FirstPersonView::sight(const Snapshot& seen, const Eye& eye, ScreenPoint point) {
    stand_up(seen, eye);
    PickResult sighting;
    const std::optional<float> depth = ground_depth_at(point);
    if (depth) {
        sighting.ground = view_.projection.eye + view_.projection.ray_of(static_cast<float>(point.x) + 0.5F) * *depth;
    }
    for (std::size_t index = 0; index < view_.billboards.size(); ++index) {
        const Billboard& billboard = view_.billboards[index];
        const SeenUnit* body = billboards_.bodies()[index];
        if (body != nullptr && body->presence == Presence::plain && is_solid_at(billboard, point) &&
            view_.slices[billboard.slice].depth < depth.value_or(farthest_depth)) {
            sighting.unit = body->id;
        }
    }
    return sighting;
}

} // namespace craterline
