#include "model/solid/part_mesh.hpp"

#include <meshoptimizer.h>

#include "model/solid/textures.hpp"

namespace craterline::models {
namespace {

// The corners of the faces that are left.
std::vector<std::uint32_t> simplify(const Mesh& mesh, bool keeps_seams, float tolerance) {
    constexpr std::size_t fewest_corners = 36; // a box's, so that a thin limb does not vanish
    constexpr float corners_per_square = 12;   // of the tolerance's side: with more, it cannot matter which go
    const vec3 size = mesh.bounds.size();
    const float middling =
        size.x + size.y + size.z - std::max({size.x, size.y, size.z}) - std::min({size.x, size.y, size.z});
    if (length(size) < 2.4F * tolerance || middling < 0.5F * tolerance) { return {}; }
    std::vector<vec3> places(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, places.begin(), [](const Vertex& vertex) { return vertex.position + 0.0F; });
    std::vector<std::uint32_t> corners;
    corners.reserve(3 * mesh.faces.size());
    for (const Face& face : mesh.faces) { corners.insert(corners.end(), face.corners.begin(), face.corners.end()); }
    if (tolerance == 0 || corners.empty()) { return corners; }
    if (!keeps_seams) {
        meshopt_generateShadowIndexBuffer(corners.data(), std::vector(corners).data(), corners.size(), places.data(),
                                          places.size(), sizeof(vec3), sizeof(vec3));
    }
    const float error = tolerance / std::max({size.x, size.y, size.z});
    std::vector<std::uint32_t> fewer(corners.size());
    fewer.resize(meshopt_simplify(fewer.data(), corners.data(), corners.size(), &places[0].x, places.size(),
                                  sizeof(vec3), std::min(fewest_corners, corners.size()), error, 0, nullptr));
    // Seams everywhere, as a scanned model has them, stop that.
    if (const float enough = corners_per_square / (error * error) + 10 * fewest_corners;
        static_cast<float>(fewer.size()) > enough) {
        corners.resize(meshopt_simplifySloppy(corners.data(), fewer.data(), fewer.size(), &places[0].x, places.size(),
                                              sizeof(vec3), static_cast<std::size_t>(enough), error, nullptr));
        return corners;
    }
    return fewer;
}

float openness_near(const Mesh& mesh, const Openness& openness, std::uint32_t vertex) {
    if (openness.empty()) { return 1; }
    if (mesh.probe_columns == 0) { return static_cast<float>(openness[vertex]) / 255; }
    // A corner often lies inside another part, and must not darken the whole of a large face.
    constexpr int spread = 2;
    const vec2 probe = mesh.vertices[vertex].probe;
    const TexelRect near = TexelRect::at({round_to_int(probe.x), round_to_int(probe.y)}, {1, 1})
                               .grown(spread)
                               .clipped(TexelRect::of({mesh.probe_columns, mesh.probe_rows}));
    float sum = 0;
    for_each_point(near, [&](TexelPoint at) { sum += static_cast<float>(openness[at.y * mesh.probe_columns + at.x]); });
    return sum / (255 * static_cast<float>(std::max<std::size_t>(near.size().area(), 1)));
}

// As from above: around a round part, and else along the axis that the face looks down.
std::array<vec2, 3> texture_places(const Part& part, const std::array<const Vertex*, 3>& own, vec3 normal) {
    const Material& material = *part.material;
    if (has_own_textures(material)) { return {own[0]->wrap, own[1]->wrap, own[2]->wrap}; }
    const vec3 facing = abs(normal);
    const bool follows_lines = material.pattern != Pattern::none && !is_natural(material.pattern);
    const bool wraps = follows_lines && (part.mesh->round || material.pattern == Pattern::treads) && facing.z < 0.999F;
    int axis = facing.x > facing.y + 0.01F ? 0 : 1;
    if (facing.z > facing[axis] + 0.01F) { axis = 2; }
    const float girth =
        material.cell * static_cast<float>(std::max(round_to_int(part.mesh->perimeter / material.cell), 1));
    const float last = std::max({own[0]->wrap.x, own[1]->wrap.x, own[2]->wrap.x});
    std::array<vec2, 3> places{};
    std::ranges::transform(own, places.begin(), [&](const Vertex* vertex) {
        const vec3 at = vertex->position;
        const vec2 around((vertex->wrap.x + (last - vertex->wrap.x > 0.5F ? 1.0F : 0.0F)) * girth, vertex->wrap.y);
        const vec2 projected =
            vec2(axis == 0 ? at.y : at.x, axis == 2 ? at.y : at.z) + material.cell * (static_cast<float>(axis) + 0.5F);
        return (wraps ? around : projected) / pattern_repeat(material);
    });
    return places;
}

Pixel tint_at(const Part& part, const Openness& openness, std::uint32_t index, bool is_worn) {
    const Mesh& mesh = *part.mesh;
    const Material& material = *part.material;
    const bool is_lamp = material.glow > 0.5F || material.emission != vec3(0);
    const float open = is_lamp ? 1 : openness_near(mesh, openness, index);
    vec3 tint(mix(0.5F, 1.05F, open) * (1 - 0.12F * material.grime) * (is_worn ? 1 + 0.3F * material.wear : 1));
    if (!has_own_textures(material)) { tint *= 1 / pattern_grey; }
    if (!mesh.colors.empty()) { tint *= sqrt(mesh.colors[index]); }
    const float along = mesh.vertices[index].position.z / mesh.length + 0.5F;
    return solid::packed_color(tint / 2.0F, material.tip > 0 ? smoothstep(1 - material.tip, 1, along) : 0);
}

struct SourcedVertex {
    solid::Vertex vertex;
    std::uint32_t source;
};

} // namespace

solid::MeshRange PartMesher::add(const Part& part, const Openness& openness, float tolerance) {
    const Mesh& mesh = *part.mesh;
    const auto [known, added] = simplified_.try_emplace({&mesh, std::ldexp(1.0F, std::ilogb(tolerance))});
    if (added) { known->second = simplify(mesh, has_own_textures(*part.material), tolerance); }
    const std::vector<std::uint32_t>& corners = known->second;

    // A bevel that has gone leaves normals which would make a box look like a cushion.
    const float least_alignment = mesh.round || mesh.probe_columns == 0 ? 0.45F : 0.93F;
    std::vector<SourcedVertex> all;
    all.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const std::array own{&mesh.vertices[corners[i]], &mesh.vertices[corners[i + 1]],
                             &mesh.vertices[corners[i + 2]]};
        const vec3 normal =
            unit_or(cross(own[1]->position - own[0]->position, own[2]->position - own[0]->position), {0, 0, 1});
        const std::array places = texture_places(part, own, normal);
        const bool is_bevel =
            !mesh.round && std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}) < 0.8F;
        for (std::size_t k = 0; k < own.size(); ++k) {
            const bool is_smooth = !mesh.flat && dot(own[k]->normal, normal) > least_alignment;
            all.push_back({{own[k]->position, solid::packed_normal(is_smooth ? own[k]->normal : normal), places[k],
                            tint_at(part, openness, corners[i + k], is_bevel)},
                           corners[i + k]});
        }
    }

    solid::Mesh& out = solid_.mesh;
    std::vector<std::uint32_t> places(all.size());
    const std::size_t count = all.empty() ? 0
                                          : meshopt_generateVertexRemap(places.data(), nullptr, all.size(), all.data(),
                                                                        all.size(), sizeof(SourcedVertex));
    solid::MeshRange range{static_cast<std::uint32_t>(out.vertices.size()), static_cast<std::uint32_t>(count),
                           static_cast<std::uint32_t>(out.corners.size()), static_cast<std::uint32_t>(all.size())};
    out.vertices.resize(range.first_vertex + count);
    if (solid_.facts.is_skinned) { solid_.sources.resize(out.vertices.size()); }
    for (std::size_t i = 0; i < all.size(); ++i) {
        out.vertices[range.first_vertex + places[i]] = all[i].vertex;
        if (solid_.facts.is_skinned) { solid_.sources[range.first_vertex + places[i]] = all[i].source; }
    }
    out.corners.insert(out.corners.end(), places.begin(), places.end());
    range.bounds = out.bounds_of(range.first_vertex, count);
    return range;
}

} // namespace craterline::models
