#include "view/first_person/first_person_view.hpp"

#include "draw/solid/solid_renderer.hpp"
#include "model/solid/textures.hpp"
#include "view/first_person/shadow_maps.hpp"
#include "view/first_person/sky.hpp"
#include "view/visuals/health_bar.hpp"

namespace craterline {
namespace {

constexpr float least_clearance = 10; // map pixels between the eye and any ground beside it
constexpr float chase_rise = 0.22F;   // for each map pixel back, so that the unit leaves the middle clear

bool is_solid_at(const solid::Billboard& billboard, ScreenPoint point) {
    const vec2 place = billboard.origin + vec2(point.x, point.y) * billboard.step;
    const ScreenPoint texel{round_to_int(place.x), round_to_int(place.y)};
    return billboard.area.contains(point) && ScreenRect::of(billboard.image->size).contains(texel) &&
           alpha_of(billboard.image->row(texel.y)[texel.x]) >= 128;
}

bool can_be_picked(const SeenUnit* unit) { return unit != nullptr && unit->presence == Presence::plain; }

} // namespace

FirstPersonView::FirstPersonView(std::shared_ptr<const Terrain> terrain, const GroundArt& ground, GroundPainter shaper,
                                 solid::Atmosphere air, Visuals& visuals, ArtCache& cache, Workers& workers)
    : terrain_(std::move(terrain)),
      shaper_(std::move(shaper)),
      heights_(shaper_.map().landscape, *terrain_),
      noise_(cached_texture(Digest().with("noise"), models::noise_texture)),
      visuals_(visuals),
      cache_(cache),
      workers_(workers),
      clipmap_(ground.without_solids(), shaper_.map().landscape, cache),
      land_({heights_, shaper_.map().landscape, *terrain_}, shaper_.map().palette, ground.painter().has_value(), cache),
      models_(cache),
      billboards_(cache),
      scene_{.air = air} {
    scene_.air.noise = noise_.get();
    cache_.hold(heights_.bytes());
}

solid::Lens FirstPersonView::lens_of(const Snapshot& seen, const Eye& eye) {
    heights_.use(seen.scars, seen.sight);
    const Size map = seen.terrain->pixels();
    const MapPosition at{std::clamp(eye.at.x, 1.0F, static_cast<float>(map.width - 1)),
                         std::clamp(eye.at.y, 1.0F, static_cast<float>(map.height - 1))};
    // It stands on a patch, so that rough ground does not shake it. This is the patch's mean and its highest.
    const auto ground_around = [&](MapPosition middle) {
        vec2 ground(0, HeightField::lowest);
        for (const MapPosition foot : {MapPosition{-7, 0}, {7, 0}, {0, -7}, {0, 7}}) {
            const float height = heights_.height_at(middle + foot);
            ground = {ground.x + height / 4, std::max(ground.y, height)};
        }
        return ground;
    };
    const float height = eye.lift + (eye.aloft ? heights_.flight_level_at(at) : ground_around(at).x);
    solid::Lens lens =
        solid::Lens::at({at.x, at.y, height}, eye.heading,
                        std::clamp(eye.pitch, -Eye::steepest_pitch, Eye::steepest_pitch), eye.focal_length(), eye.size);
    lens.eye -= (lens.ahead + lens.down * chase_rise) * eye.behind;
    lens.eye.z = std::max(lens.eye.z, ground_around({lens.eye.x, lens.eye.y}).y + least_clearance);
    return lens;
}

void FirstPersonView::arrange(const Snapshot& seen, const Eye& eye, ScreenRect area,
                              const std::unordered_set<UnitId>* selected) {
    scene_.lens = lens_of(seen, eye);
    const solid::Lens& lens = scene_.lens;
    const solid::Frustum frustum(lens, area);
    scene_.billboards.clear();
    if (selected) {
        place_shadow_maps(heights_, scene_);
    } else {
        scene_.shadows = {};
    }
    cache_.begin_picture();
    land_.arrange(lens, frustum, scene_.shadows[1].reach);

    const MapPosition from{lens.eye.x, lens.eye.y};
    MapRect around = MapRect::at(pixel_at(from), {}).grown(chunk_side);
    for (const TileRect tiles : land_.shown()) { around = around.joined(area_of(tiles)); }
    const Viewpoint viewpoint{around, from, eye.inside};
    visuals_.pose(seen, viewpoint);
    if (selected) { visuals_.stage_effects(seen, viewpoint); }
    const std::optional<UnitId> hidden = eye.behind == 0 ? eye.inside : std::nullopt;
    billboards_.arrange(seen, visuals_, hidden, heights_, frustum, scene_);
    models_.pin_meshes(visuals_, eye, heights_, frustum, scene_);
    cache_.fill_orders(workers_);
    models_.pin_poses();
    cache_.fill_orders(workers_);

    // Each of these starts with a stretch that one thread must do.
    workers_.for_each(selected ? 2 : 1, [&](std::size_t job) {
        if (job == 1) {
            scene_.ground = clipmap_.update(seen, lens, land_.shown(), workers_);
            return;
        }
        models_.attach(seen.time, heights_, scene_, workers_);
        land_.attach(seen, frustum, scene_);
    });
    const auto add_bar = [&](const BarPlace& place) {
        if (selected && place.unit->id != eye.inside &&
            has_health_bar(*place.unit, selected->contains(place.unit->id), Zoom())) {
            billboards_.add_bar(place, lens);
        }
    };
    for (const ModelLayer::Body& body : models_.bodies()) { add_bar(body.bar); }
    std::ranges::for_each(billboards_.bar_places(), add_bar);
    billboards_.attach(scene_);
}

const solid::Scene& FirstPersonView::scene(const Snapshot& seen, const Eye& eye, std::span<const UnitId> selected) {
    const std::unordered_set<UnitId> selection(selected.begin(), selected.end());
    arrange(seen, eye, ScreenRect::of(eye.size), &selection);
    marks_.attach(seen, selection, heights_, scene_);
    set_time(scene_.air, seen.time);
    scene_.light = light_map_of(seen, land_.shown(), billboards_.lights());
    return scene_;
}

std::vector<UnitId> FirstPersonView::units_in(const Snapshot& seen, const Eye& eye, ScreenRect box) {
    box = box.clipped(ScreenRect::of(eye.size));
    if (box.empty()) { return {}; }
    arrange(seen, eye, box, nullptr);
    const solid::Frustum frustum(scene_.lens, box);
    std::vector<std::pair<float, UnitId>> found;
    for (const ModelLayer::Body& body : models_.bodies()) {
        if (can_be_picked(body.bar.unit) && frustum.touches(body.bounds)) {
            found.emplace_back(scene_.lens.depth_of(body.bounds.centre()), body.bar.unit->id);
        }
    }
    for (std::size_t index = 0; index < scene_.billboards.size(); ++index) {
        const SeenUnit* body = billboards_.bodies()[index];
        if (can_be_picked(body) && scene_.billboards[index].area.overlaps(box)) {
            found.emplace_back(scene_.billboards[index].depth, body->id);
        }
    }
    std::ranges::sort(found);
    std::vector<UnitId> ids;
    std::unordered_set<UnitId> listed;
    for (const auto& entry : found) {
        if (listed.insert(entry.second).second) { ids.push_back(entry.second); }
    }
    return ids;
}

std::optional<ScreenPosition> FirstPersonView::project(const Snapshot& seen, const Eye& eye, MapPosition at) {
    const solid::Lens lens = lens_of(seen, eye);
    const vec3 place(at.x, at.y, heights_.height_at(at));
    if (lens.depth_of(place) < solid::Lens::nearest) { return std::nullopt; }
    return ScreenPosition{lens.to_screen(place).x, lens.to_screen(place).y};
}

PickResult FirstPersonView::sight(const Snapshot& seen, const Eye& eye, ScreenPoint point) {
    if (!ScreenRect::of(eye.size).contains(point)) { return {}; }
    arrange(seen, eye, ScreenRect::at(point, {1, 1}), nullptr);
    const solid::Lens& lens = scene_.lens;
    PickResult sighting;
    if (const float depth = solid::hit_at(lens, land_.ground(), point).depth; depth > 0) {
        const vec3 at = lens.eye + lens.ray_at(vec2(point.x, point.y) + 0.5F) * depth;
        if (MapRect::of(seen.terrain->pixels()).contains(pixel_at({at.x, at.y}))) { sighting.ground = {at.x, at.y}; }
    }
    float nearest = std::numeric_limits<float>::max();
    const auto meet = [&](float depth, const SeenUnit* unit) {
        if (depth <= 0 || depth >= nearest) { return; }
        nearest = depth;
        sighting.unit = can_be_picked(unit) ? std::optional(unit->id) : std::nullopt;
    };
    for (const std::vector<solid::MeshDraw>* draws : {&scene_.opaque, &scene_.translucent}) {
        const solid::Hit hit = solid::hit_at(lens, *draws, point);
        const SeenUnit* const unit = hit.draw ? models_.body_of(scene_, *hit.draw) : nullptr;
        if (draws == &scene_.opaque || can_be_picked(unit)) { meet(hit.depth, unit); }
    }
    for (std::size_t index = 0; index < scene_.billboards.size(); ++index) {
        const SeenUnit* body = billboards_.bodies()[index];
        if (can_be_picked(body) && is_solid_at(scene_.billboards[index], point)) {
            meet(std::max(scene_.billboards[index].depth, solid::Lens::nearest), body);
        }
    }
    return sighting;
}

// The same as `sight`, for every pixel.
void FirstPersonView::write_planes(const Snapshot& seen, const Eye& eye, const Planes& planes) {
    const ScreenRect screen = ScreenRect::of(eye.size);
    arrange(seen, eye, screen, nullptr);
    std::vector<Pixel> labels(scene_.opaque.size());
    for (const ModelLayer::Body& body : models_.bodies()) {
        const Pixel label = label_of(seen, body.bar.unit);
        for (std::size_t draw = body.draws[0]; draw < body.draws[1] && label != 0; ++draw) {
            if (body.is_translucent) {
                scene_.opaque.push_back(scene_.translucent[draw]);
                labels.push_back(label);
            } else {
                labels[draw] = label;
            }
        }
    }
    Image labelled(eye.size);
    std::vector<float> own_depths(planes.depth ? 0 : eye.size.area());
    const BasicImageView<float> depths{planes.depth ? planes.depth : own_depths.data(), eye.size.width, eye.size.height,
                                       eye.size.width};
    solid::survey(scene_.lens, scene_.opaque, labels, labelled.view(), depths, workers_);
    for (std::size_t index = 0; index < scene_.billboards.size(); ++index) {
        const solid::Billboard& card = scene_.billboards[index];
        const Pixel label = label_of(seen, billboards_.bodies()[index]);
        const float depth = std::max(card.depth, solid::Lens::nearest);
        for_each_point(label == 0 ? ScreenRect() : card.area.clipped(screen), [&](ScreenPoint at) {
            if (depth >= depths.at(at.x, at.y) || !is_solid_at(card, at)) { return; }
            depths.at(at.x, at.y) = depth;
            labelled.at(at.x, at.y) = label;
        });
    }
    UnitPlanes(seen, planes).write(labelled.pixels(), 0);

    const solid::Lens& lens = scene_.lens;
    std::vector<CellPoint> cells(eye.size.width);
    for (int y = 0; y < eye.size.height && planes.has_ground(); ++y) {
        const vec2 first = lens.ray_at({0.5F, static_cast<float>(y) + 0.5F});
        const vec2 step = vec2(lens.right) / lens.focal_length;
        for (int x = 0; x < eye.size.width; ++x) {
            const float depth = depths.at(x, y);
            const vec2 at =
                std::isinf(depth) ? vec2(-1) : vec2(lens.eye) + (first + step * static_cast<float>(x)) * depth;
            cells[x] = cell_at(pixel_at({at.x, at.y}));
        }
        write_ground(seen, cells, planes.from(static_cast<std::size_t>(y) * eye.size.width));
    }
}

} // namespace craterline
