#include "client/camera_controller.hpp"

#include <chrono>

#include "base/math/scalar.hpp"

namespace craterline {

CameraController::CameraController(Size map_tiles, Size window, Zoom zoom, MapPosition centre, int spare_rows)
    : above_({map_tiles.width, map_tiles.height + spare_rows}, window, zoom, centre),
      eye_({map_tiles.width * tile_side, map_tiles.height * tile_side}) {}

std::optional<Eye> CameraController::eye() const {
    return first_person_ ? std::optional(eye_.eye(camera().size)) : std::nullopt;
}

void CameraController::look_at(MapPosition place) {
    above_.look_at(place);
    eye_.look_at(place);
}

void CameraController::switch_view(bool stays_in_unit) {
    if (!stays_in_unit || !entered()) { look_at(focus()); }
    first_person_ = !first_person_;
}

void CameraController::enter(const SeenUnit& unit) {
    eye_.enter(unit);
    first_person_ = true;
    dragging_ = false;
}

void CameraController::step_out() {
    look_at(eye_.focus());
    first_person_ = false;
}

void CameraController::zoom_by(int steps, std::optional<ScreenPoint> pivot) {
    if (first_person_) { return eye_.rise(-steps); }
    above_.zoom_by(steps, pivot.value_or(ScreenPoint{camera().size.width / 2, camera().size.height / 2}));
}

void CameraController::move(ScreenPoint keys, ScreenPoint edges, double speed, double seconds) {
    if (rides()) {
        eye_.turn(keys.x, seconds);
    } else if (first_person_) {
        eye_.turn(edges.x, seconds);
        eye_.walk(keys, seconds);
    } else {
        const ScreenPoint way = keys + edges;
        above_.scroll_by(std::clamp(way.x, -1, 1) * speed * seconds, std::clamp(way.y, -1, 1) * speed * seconds);
    }
}

ScreenPoint CameraController::edges_at(ScreenPoint pointer, int width) const {
    const ScreenRect inner = ScreenRect::of(camera().size).grown(-width);
    const auto past = [](int at, int first, int end) { return (at >= end ? 1 : 0) - (at < first ? 1 : 0); };
    return {past(pointer.x, inner.left, inner.right), past(pointer.y, inner.top, inner.bottom)};
}

void CameraController::pointer_moved(ScreenPoint from, ScreenPoint to) {
    if (dragging_ && !first_person_) { above_.scroll_by(from.x - to.x, from.y - to.y); }
}

void CameraController::mouse_moved(ScreenPoint motion) {
    if (rides() || (dragging_ && first_person_)) { eye_.look_by(motion); }
}

std::optional<UnitId> CameraController::unit_at(Renderer& renderer, const Snapshot& seen, ScreenPoint point) const {
    return first_person_ ? renderer.sight(seen, *eye(), point).unit : renderer.pick(seen, camera(), point);
}

MapPosition CameraController::ground_at(Renderer& renderer, const Snapshot& seen, ScreenPoint point) const {
    constexpr float beyond_sight = 900; // map pixels
    if (!first_person_) { return camera().to_map(point); }
    const Eye from = *eye();
    const float slant = (static_cast<float>(point.x) - static_cast<float>(from.size.width) / 2) / from.focal_length();
    return renderer.sight(seen, from, point)
        .ground.value_or(from.at + way_facing(from.heading, slant, 1) * beyond_sight);
}

void CameraController::glide(double seconds) {
    constexpr double glide_seconds = 0.6;
    glided_ = saturate(glided_ + static_cast<float>((first_person_ ? seconds : -seconds) / glide_seconds));
}

// At one end it looks straight down on the ground that the view from above shows.
Eye CameraController::eye_on_its_way() const {
    constexpr float highest = 1500;
    Eye eye = ground_eye_;
    eye.size = camera().size;
    if (glided_ == 1) { return eye; }
    const float left = 1 - smoothstep(glided_);
    const float above = std::min(eye.focal_length() / static_cast<float>(camera().zoom.factor()), highest);
    eye.at = eye.at + (camera().centre() - eye.at) * left;
    eye.lift *= std::pow(above / eye.lift, left);
    eye.heading = std::remainder(eye.heading, 360.0F) * (1 - left);
    eye.pitch = mix(eye.pitch, -Eye::steepest_pitch, left);
    eye.behind *= 1 - left;
    eye.inside.reset();
    return eye;
}

Result<void> CameraController::draw(Renderer& renderer, const Snapshot& seen, const RenderTarget& target,
                                    std::span<const UnitId> selected, std::span<const DrawItem> overlays) {
    if (first_person_) { ground_eye_ = *eye(); }
    is_unsettled_ = glided_ != (first_person_ ? 1 : 0);
    if (glided_ == 0) { return renderer.draw(seen, camera(), target, selected, overlays); }

    Eye shown = eye_on_its_way();
    const bool is_still = std::exchange(last_drawn_, {shown, seen.time}) == std::pair(shown, seen.time);
    const bool is_governed = !is_still && !target.is_on_gpu();
    if (is_governed) { shown.size = governor_.size_for(shown.size); }
    is_unsettled_ = is_unsettled_ || (is_governed && !governor_.is_full());
    const auto start = std::chrono::steady_clock::now();
    CRL_TRY(renderer.draw(seen, shown, target, rides() ? std::span<const UnitId>() : selected, overlays));
    if (is_governed) {
        governor_.note(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return {};
}

Result<void> draw_minimap(Renderer& renderer, const Snapshot& seen, const Camera& camera, const std::optional<Eye>& eye,
                          const RenderTarget& target) {
    CRL_TRY(renderer.draw_minimap(seen, eye ? std::nullopt : std::optional(camera), target));
    if (!eye) { return {}; }
    const auto map_width = static_cast<float>(seen.terrain->pixels().width);
    const float scale = static_cast<float>(target.size().width) / map_width;
    const auto plotted = [&](MapPosition at) {
        return ScreenPoint{round_to_int(at.x * scale), round_to_int(at.y * scale)};
    };
    const float spread = static_cast<float>(eye->size.width) / 2 / eye->focal_length();
    DrawList cone;
    for (const float side : {-spread, spread}) {
        cone.strokes.push_back(
            {plotted(eye->at), plotted(eye->at + way_facing(eye->heading, side, 1) * (map_width / 8))});
    }
    renderer.draw(cone, target);
    return {};
}

} // namespace craterline
