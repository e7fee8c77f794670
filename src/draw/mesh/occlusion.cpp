// Ambient occlusion. The surfaces are marked in a grid of bits, and a fan of short rays steps through it from each
// probe. That needs no search structure, takes the same steps in every lane of a vector, and costs little more for a
// model of many small triangles.
#include "draw/mesh/occlusion.hpp"

#include "draw/mesh/voxels.hpp"

namespace craterline::models {

Voxels::Voxels(const MeshScene& scene, std::size_t occluders) {
    constexpr float smallest_side = 0.5F;
    constexpr float most_along_a_side = 200;
    // map pixels
    constexpr float reach_of_diagonal = 0.2F;
    constexpr float least_reach = 6;
    constexpr float most_reach = 16;
    Bounds bounds;
    for (const MeshInstance& instance : scene.instances) {
        bounds.add(instance.mesh->bounds.moved(instance.transform));
    }
    const vec3 extent = bounds.size();
    const float far = std::clamp(reach_of_diagonal * length(extent), least_reach, most_reach);
    const float side =
        std::max({smallest_side, far / most_steps, std::max({extent.x, extent.y, extent.z}) / most_along_a_side});
    reach = far / side;
    const float margin = reach + 4;
    from_model = translation(vec3(margin)) * scaling(vec3(1 / side)) * translation(-bounds.low);
    ground = transformed(from_model, {0, 0, scene.ground}).z;
    size = ivec3(extent / side + 2 * margin) + 1;
    words.resize(static_cast<std::size_t>(size.x) * size.y * size.z / 32 + 1);

    std::vector<vec3> points;
    for (const MeshInstance& instance : std::span(scene.instances).first(occluders)) {
        if (!instance.material->shadow || instance.material->least_alpha > 0) { continue; }
        const mat4 transform = from_model * instance.transform;
        points.clear();
        for (const Vertex& vertex : instance.mesh->vertices) {
            points.push_back(transformed(transform, vertex.position));
        }
        for (const Face& face : instance.mesh->faces) {
            mark(points[face.corners[0]], points[face.corners[1]], points[face.corners[2]]);
        }
    }
}

// In rows along its shorter sides, so that a sliver costs no more than its length.
void Voxels::mark(vec3 a, vec3 b, vec3 c) {
    constexpr float points_a_voxel = 1.3F;
    const auto squared = [](vec3 side) { return dot(side, side); };
    if (squared(a - b) > squared(b - c)) { std::swap(a, c); }
    if (squared(a - c) > squared(b - c)) { std::swap(a, b); }
    const int rows = 1 + static_cast<int>(length(b - a) * points_a_voxel);
    const int columns = 1 + static_cast<int>(length(c - a) * points_a_voxel);
    const vec3 down = (b - a) / static_cast<float>(rows);
    const vec3 across = (c - a) / static_cast<float>(columns);
    for (int row = 0; row < rows; ++row, a += down) {
        vec3 point = a;
        for (int left = columns * (rows - row); left >= 0; left -= rows, point += across) {
            const ivec3 voxel(point);
            const int bit = (voxel.z * size.y + voxel.y) * size.x + voxel.x;
            words[bit >> 5] |= static_cast<std::int32_t>(1U << (bit & 31));
        }
    }
}

std::vector<Openness> measure_openness(const MeshScene& scene, std::size_t occluders) {
    if (scene.instances.empty()) { return {}; }
    const Voxels voxels(scene, occluders);
    std::vector<Openness> all;
    all.reserve(scene.instances.size());
    for (const MeshInstance& instance : scene.instances) { all.push_back(trace_probes(voxels, instance)); }
    return all;
}

} // namespace craterline::models
