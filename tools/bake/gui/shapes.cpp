#include "shapes.hpp"

namespace craterline::gui_art {
namespace {

constexpr float diagonal = 0.70711F;

vec2 lesser(vec2 a, vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
vec2 greater(vec2 a, vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

Shape line_through(const std::vector<vec2>& path) {
    Shape line{path.front(), path.front(), [path](vec2 at) {
                   float nearest = 1e9F;
                   for (std::size_t i = 1; i < path.size(); ++i) {
                       const vec2 along = path[i] - path[i - 1];
                       const vec2 from = at - path[i - 1];
                       const vec2 off = from - along * saturate(dot(from, along) / dot(along, along));
                       nearest = std::min(nearest, dot(off, off));
                   }
                   return std::sqrt(nearest);
               }};
    for (const vec2 point : path) {
        line.least = lesser(line.least, point);
        line.most = greater(line.most, point);
    }
    return line;
}

} // namespace

Shape Shape::grown(float by) const {
    return {least - vec2{by, by}, most + vec2{by, by}, [old = distance, by](vec2 at) { return old(at) - by; }};
}

Shape Shape::moved(vec2 by) const {
    return {least + by, most + by, [old = distance, by](vec2 at) { return old(at - by); }};
}

Shape Shape::scaled(float by) const {
    return {least * by, most * by, [old = distance, by](vec2 at) { return old(at * (1 / by)) * by; }};
}

Shape operator|(const Shape& a, const Shape& b) {
    return {lesser(a.least, b.least), greater(a.most, b.most),
            [a, b](vec2 at) { return std::min(a.distance(at), b.distance(at)); }};
}

Shape operator&(const Shape& a, const Shape& b) {
    return {greater(a.least, b.least), lesser(a.most, b.most),
            [a, b](vec2 at) { return std::max(a.distance(at), b.distance(at)); }};
}

Shape operator-(const Shape& a, const Shape& b) {
    return {a.least, a.most, [a, b](vec2 at) { return std::max(a.distance(at), -b.distance(at)); }};
}

Shape box(float left, float top, float right, float bottom, float cut) {
    return {{left, top}, {right, bottom}, [=](vec2 at) {
                const float x = std::max(left - at.x, at.x - right);
                const float y = std::max(top - at.y, at.y - bottom);
                return std::max({x, y, (x + y + cut) * diagonal});
            }};
}

Shape disc(vec2 centre, float radius) {
    return Shape{centre, centre, [centre](vec2 at) { return length(at - centre); }}.grown(radius);
}

Shape ring(vec2 centre, float radius, float width) {
    return disc(centre, radius + width / 2) - disc(centre, radius - width / 2);
}

Shape polygon(const std::vector<vec2>& corners) {
    std::vector<vec2> path = corners;
    path.push_back(corners.front());
    const Shape edge = line_through(path);
    return {edge.least, edge.most, [edge, path](vec2 at) {
                bool inside = false;
                for (std::size_t i = 1; i < path.size(); ++i) {
                    const vec2 a = path[i - 1];
                    const vec2 b = path[i];
                    if ((a.y > at.y) != (b.y > at.y) && at.x < mix(a.x, b.x, (at.y - a.y) / (b.y - a.y))) {
                        inside = !inside;
                    }
                }
                return inside ? -edge.distance(at) : edge.distance(at);
            }};
}

Shape stroke(const std::vector<vec2>& path, float width) { return line_through(path).grown(width / 2); }

Shape stripes(const Shape& area, float period) {
    return area & Shape{area.least, area.most,
                        [period](vec2 at) { return (off_multiple(at.x + at.y, period) - period / 4) * diagonal; }};
}

} // namespace craterline::gui_art
