#include "models/raster.hpp"

namespace craterline::models {
namespace {

// The first texel whose centre lies beyond `edge`, which is positive.
int first_after(float edge) { return floor_to_int(edge + 0.5F); }

// Always measured from its upper end, so that the triangles on both sides of an edge agree and leave no crack.
struct Edge {
    Edge(vec3 upper, vec3 lower)
        : x(upper.x), y(upper.y), slope((lower.x - upper.x) / std::max(lower.y - upper.y, 1e-6F)) {}
    int column_at(float row) const { return first_after(x + slope * (row - y)); }

    float x, y, slope;
};

template <class Span>
void scan(vec3 a, vec3 b, vec3 c, Span span) {
    const vec3 ab = b - a;
    const vec3 ac = c - a;
    const float area = ab.x * ac.y - ab.y * ac.x;
    if (area > -1e-6F) { return; }
    const int top = first_after(std::min({a.y, b.y, c.y}));
    const int bottom = first_after(std::max({a.y, b.y, c.y}));
    if (top == bottom) { return; }
    const vec2 slope = vec2(ab.z * ac.y - ac.z * ab.y, ac.z * ab.x - ab.z * ac.x) / area;
    if (b.y < a.y) { std::swap(a, b); }
    if (c.y < b.y) { std::swap(b, c); }
    if (b.y < a.y) { std::swap(a, b); }
    const Edge longest(a, c);
    const Edge upper(a, b);
    const Edge lower(b, c);
    const int middle = first_after(b.y);
    for (int y = top; y < bottom; ++y) {
        const float row = y + 0.5F;
        const int one = longest.column_at(row);
        const int other = (y < middle ? upper : lower).column_at(row);
        const int left = std::min(one, other);
        span(TexelPoint{left, y}, std::abs(one - other), a.z + slope.x * (left + 0.5F - a.x) + slope.y * (row - a.y),
             slope.x);
    }
}

} // namespace

Projection::Projection(const PosedMesh& stage, const mat4& transform, int margin, int grain) : points(stage.positions) {
    Bounds bounds;
    for (vec3& point : points) {
        point = transformed(transform, point);
        bounds.add(point);
    }
    if (bounds.empty()) { bounds.add(vec3(0)); }
    const auto below = [&](float edge) { return floor_div(floor_to_int(edge) - margin - 1, grain) * grain; };
    area = {below(bounds.low.x), below(bounds.low.y), -below(-bounds.high.x), -below(-bounds.high.y)};
    for (vec3& point : points) { point -= vec3(area.left, area.top, 0); }
}

void rasterize(std::span<const PosedMesh::Triangle> triangles, std::span<const vec3> points, TexelGrid<float>& nearness,
               TexelGrid<std::uint32_t>* winners) {
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const auto [a, b, c] = triangles[index].corners;
        scan(points[a], points[b], points[c], [&](TexelPoint first, int count, float start, float slope) {
            float* row = &nearness[first];
            if (!winners) {
                for (int i = 0; i < count; ++i) { row[i] = std::max(row[i], start + slope * i); }
                return;
            }
            std::uint32_t* winner = &(*winners)[first];
            for (int i = 0; i < count; ++i) {
                const float here = start + slope * i;
                const std::uint32_t wins = here > row[i] ? ~0U : 0U; // a mask, so that the loop is vectorised
                winner[i] = (index & wins) | (winner[i] & ~wins);
                row[i] = std::max(row[i], here);
            }
        });
    }
}

} // namespace craterline::models
