#include "draw/mesh/rasteriser.hpp"

namespace craterline::models {

ProjectedScene::ProjectedScene(const MeshScene& scene, const mat4& transform, int margin, int grain) {
    std::size_t count = 0;
    for (const MeshInstance& instance : scene.instances) {
        first_points.push_back(count);
        count += instance.mesh->vertices.size();
    }
    points.resize(count);
    Bounds bounds;
    vec3* next = points.data();
    for (const MeshInstance& instance : scene.instances) {
        const mat4 whole = transform * instance.transform;
        for (const Vertex& vertex : instance.mesh->vertices) {
            bounds.add(*next++ = transformed(whole, vertex.position));
        }
    }
    if (bounds.empty()) { bounds.add(vec3(0)); }
    const auto below = [&](float edge) { return floor_div(floor_to_int(edge) - margin - 1, grain) * grain; };
    area = {below(bounds.low.x), below(bounds.low.y), -below(-bounds.high.x), -below(-bounds.high.y)};
    for (vec3& point : points) { point -= vec3(area.left, area.top, 0); }
}

DepthBuffer::DepthBuffer(Size size, float farthest, Keeps keeps)
    : nearness({size.width + padding, size.height}, farthest),
      faces(keeps == Keeps::faces ? nearness.size() : Size(), no_face) {}

float texture_area_of(const Mesh& mesh, const Face& face, const vec3* points) {
    const auto area = [](vec2 a, vec2 b, vec2 c) {
        return std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    };
    const auto [a, b, c] = face.corners;
    return area(mesh.vertices[a].wrap, mesh.vertices[b].wrap, mesh.vertices[c].wrap) /
           std::max(area(points[a], points[b], points[c]), 1e-6F);
}

} // namespace craterline::models
