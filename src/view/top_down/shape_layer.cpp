#include "view/top_down/shape_layer.hpp"

#include <ranges>

#include "view/top_down/name_tags.hpp"

namespace craterline {
namespace {

void add_outline(const Shape& shape, const Camera& camera, std::vector<Stroke>& strokes) {
    const double zoom = camera.zoom.factor();
    const auto width = static_cast<float>(zoom <= 1 ? 1 : 1 + zoom / 2);
    const auto add = [&](ScreenPoint from, ScreenPoint to, float radius = 0) {
        const ScreenRect box = ScreenRect::between(from, to);
        if (box.grown(round_to_int(radius + width) + 1).overlaps(ScreenRect::of(camera.size))) {
            strokes.push_back({from, to, radius, width, shape.color});
        }
    };
    const ScreenPoint from = camera.to_screen(shape.at);
    const ScreenPoint to = camera.to_screen(shape.to);
    if (shape.kind == ShapeKind::line) { add(from, to); }
    if (shape.kind == ShapeKind::circle) { add(from, from, static_cast<float>(shape.radius * zoom)); }
    if (shape.kind != ShapeKind::box) { return; }
    for (const ScreenPoint corner : {ScreenPoint{from.x, to.y}, ScreenPoint{to.x, from.y}}) {
        add(from, corner);
        add(corner, to);
    }
}

} // namespace

void outline_shapes(std::span<const Shape> shapes, const Camera& camera, std::vector<Stroke>& strokes) {
    for (const Shape& shape : shapes) { add_outline(shape, camera, strokes); }
}

void ShapeLayer::add_text(const Shape& shape, const Camera& camera, DrawList& list) {
    constexpr int fixed_size = 11;
    constexpr int zoomed_size = 2;
    const int size = fixed_size + std::max(round_to_int(zoomed_size * camera.zoom.factor()), 1);
    const int line_height = size * 5 / 4;
    ScreenPoint at = camera.to_screen(shape.at);
    at.y -= static_cast<int>(std::ranges::count(shape.text, '\n')) * line_height / 2;
    for (const auto part : std::views::split(shape.text, '\n')) {
        const std::string line = printable(std::string_view(part.begin(), part.end()));
        const int most_width = size * static_cast<int>(line.size() + 1);
        if (ScreenRect{at.x - most_width, at.y - size, at.x + most_width, at.y + size}.overlaps(
                ScreenRect::of(camera.size))) {
            list.overlays.push_back(sprite_item(labels_.get(line, size), at, shape.color));
        }
        at.y += line_height;
    }
}

void ShapeLayer::arrange(const Snapshot& seen, const Camera& camera, bool names_units, DrawList& list) {
    labels_.forget_unused();
    outline_shapes(seen.shapes, camera, list.strokes);
    for (const Shape& tag : name_tags(seen, camera.zoom, names_units)) { add_text(tag, camera, list); }
    for (const Shape& shape : seen.shapes) {
        if (shape.kind == ShapeKind::text) { add_text(shape, camera, list); }
    }
}

} // namespace craterline
