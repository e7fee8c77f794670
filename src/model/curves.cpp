#include "model/curves.hpp"

namespace craterline::models {
namespace {

// Enough that the outline strays less than half a texel from the circle.
int segments_in_quarter(float radius) { return std::clamp(static_cast<int>(1.5F + 1.7F * std::sqrt(radius)), 2, 14); }

vec2 superellipse(float angle, float square) {
    const vec2 circle(std::cos(angle), std::sin(angle));
    const float power = 2 / (1 - 0.85F * square);
    return circle / std::pow(std::pow(std::abs(circle.x), power) + std::pow(std::abs(circle.y), power), 1 / power);
}

void add_arc(std::vector<vec2>& points, vec2 centre, vec2 radii, int first_quarter, int quarters, float square) {
    const int each = segments_in_quarter(std::max(radii.x, radii.y)) + (square > 0 ? 1 : 0);
    for (int i = first_quarter * each; i <= (first_quarter + quarters) * each; ++i) {
        points.push_back(centre + radii * superellipse(pi / 2 * i / each, square));
    }
}

// Rounds each sharp corner. A closed curve is given without its repeated point, and returned with it.
Curve bevelled(const std::vector<vec2>& points, float bevel, bool closed) {
    Curve curve;
    const std::size_t count = points.size();
    const int segments = bevel > 0.9F ? 3 : 1;
    for (std::size_t i = 0; i < count; ++i) {
        const vec2 corner = points[i];
        const vec2 back = points[(i + count - 1) % count] - corner;
        const vec2 on = points[(i + 1) % count] - corner;
        const bool end = !closed && (i == 0 || i + 1 == count);
        if (end || bevel <= 0 || dot(back, on) <= -0.93F * length(back) * length(on)) {
            curve.push_back({corner});
            continue;
        }
        const vec2 from = corner + back * std::min(bevel / length(back), 0.45F);
        const vec2 to = corner + on * std::min(bevel / length(on), 0.45F);
        const bool convex = on.x * back.y > on.y * back.x;
        for (int k = 0; k <= segments; ++k) {
            const float t = static_cast<float>(k) / segments;
            const bool worn = convex && k == segments / 2;
            curve.push_back({mix(mix(from, corner, t), mix(corner, to, t), t), worn ? saturate(1.6F / bevel) : 0});
        }
    }
    if (closed) { curve.push_back(curve.front()); }
    return curve;
}

// Gives long stretches the rows that bending and swelling need.
Curve divided(const Curve& curve, float longest) {
    Curve finer;
    for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
        const int pieces = 1 + static_cast<int>(std::min(distance(curve[i].at, curve[i + 1].at) / longest, 24.0F));
        for (int k = 0; k < pieces; ++k) {
            finer.push_back({mix(curve[i].at, curve[i + 1].at, static_cast<float>(k) / pieces), curve[i].edge});
        }
    }
    finer.push_back(curve.back());
    return finer;
}

float lump_spacing(const Shape& shape) { return std::max(length(shape.size) / (shape.flat ? 4 : 14), 1.0F); }

Curve plain_profile(const Shape& shape) {
    const float radius = std::min(shape.size.x, shape.size.y) / 2;
    const float top = shape.size.z / 2;
    std::vector<vec2> points;
    if (!shape.profile.empty()) {
        for (const vec2 p : shape.profile) { points.emplace_back(p.x * radius, (2 * p.y - 1) * top); }
        if (points.front().x > 0) { points.insert(points.begin(), vec2(0, points.front().y)); }
        if (points.back().x > 0) { points.emplace_back(0, points.back().y); }
        return bevelled(points, shape.bevel, false);
    }
    switch (shape.form) {
        case Form::ball: add_arc(points, {0, 0}, {radius, top}, -1, 2, shape.square.y); break;
        case Form::dome:
            points = {{0, -top}, {radius * 0.98F, -top}};
            add_arc(points, {0, -top}, {radius, 2 * top}, 0, 1, shape.square.y);
            break;
        case Form::limb:
            add_arc(points, {0, -top}, {radius, radius}, -1, 1, 0);
            add_arc(points, {0, top}, {radius, radius * std::max(shape.taper.x, 0.05F)}, 0, 1, 0);
            break;
        case Form::torus: add_arc(points, {radius - top, 0}, {top, top}, -1, 4, shape.square.y); break;
        default:
            const float inner = shape.wall > 0 ? std::max(radius - shape.wall, 0.01F) : 0;
            return bevelled({{inner, -top}, {radius, -top}, {radius, top}, {inner, top}}, shape.bevel, shape.wall > 0);
    }
    return bevelled(points, 0, false);
}

} // namespace

Curve section_of(const Shape& shape) {
    const vec2 half = vec2(shape.size) / 2.0F;
    std::vector<vec2> points = shape.outline;
    if (shape.form == Form::box) {
        points = {{half.x, -half.y}, half, {-half.x, half.y}, -half};
    } else if (shape.sides > 0) {
        // A flat side faces -y, and touches the shape's size.
        for (int i = 0; i < shape.sides; ++i) {
            const float angle = pi * (2 * i + 1) / shape.sides - pi / 2;
            points.push_back(half * vec2(std::cos(angle), std::sin(angle)) / std::cos(pi / shape.sides));
        }
    } else if (shape.form != Form::plate) {
        add_arc(points, {0, 0}, half, 0, 4, shape.square.x);
        points.pop_back();
        return bevelled(points, 0, true);
    }
    const Curve curve = bevelled(points, shape.bevel, true);
    return shape.lumpy > 0 ? divided(curve, lump_spacing(shape)) : curve;
}

Curve profile_of(const Shape& shape) {
    const Curve curve = plain_profile(shape);
    if (shape.lumpy > 0) { return divided(curve, lump_spacing(shape)); }
    return shape.bend == vec3(0) ? curve : divided(curve, shape.size.z / 8);
}

} // namespace craterline::models
