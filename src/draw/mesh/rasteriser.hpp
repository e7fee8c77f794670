#pragma once

#include "base/grid.hpp"
#include "draw/mesh/mesh_scene.hpp"

namespace craterline::models {

template <class Value>
using TexelGrid = Grid<Value, Texels>;

// A scene's vertices as right, down and nearness, in samples.
struct ProjectedScene {
    // The area holds every vertex and `margin` more, and its sides are multiples of `grain`.
    ProjectedScene(const MeshScene& scene, const mat4& transform, int margin, int grain);

    TexelRect area;
    std::vector<vec3> points;                // from the area's corner, instance by instance
    std::vector<std::uint32_t> first_points; // of each instance
};

// A face of an instance. The limits of a model keep both within their bits.
constexpr int face_bits = 19;
constexpr std::uint32_t no_face = 0xFFFFFFFF;
constexpr std::size_t most_faces_in_a_mesh = std::size_t{1} << face_bits, most_instances = 8191;

// Its rows are longer than the area's by a vector.
struct DepthBuffer {
    static constexpr int padding = 16;
    enum class Keeps : std::uint8_t { depth, faces };

    DepthBuffer(Size size, float farthest, Keeps keeps);

    TexelGrid<float> nearness;
    TexelGrid<std::uint32_t> faces; // the nearest one at each sample; without them, only what casts a shadow is drawn
};

// Draws the faces that cover a sample's centre and are nearer than what is there.
void rasterise(const MeshScene& scene, const ProjectedScene& projected, DepthBuffer& buffer);

// Barycentric weights of a point in a face, from the places of its corners.
inline vec3 weights_in(const Face& face, const vec3* points, vec2 at) {
    const auto area = [&](vec3 p, vec3 q) { return (p.x - at.x) * (q.y - at.y) - (p.y - at.y) * (q.x - at.x); };
    const auto [a, b, c] = face.corners;
    const vec3 areas(area(points[b], points[c]), area(points[c], points[a]), area(points[a], points[b]));
    const float whole = areas.x + areas.y + areas.z;
    return std::abs(whole) > 1e-12F ? areas * (1 / whole) : vec3(1, 0, 0);
}

// How much of a texture lies under one sample of a face.
float texture_area_of(const Mesh& mesh, const Face& face, const vec3* points);

} // namespace craterline::models
