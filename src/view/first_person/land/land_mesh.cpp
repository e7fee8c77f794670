#include "view/first_person/land/land_mesh.hpp"

namespace craterline {

std::uint32_t LandMeshBuilder::add_vertex(LandFinish finish, const solid::Vertex& vertex) {
    std::vector<solid::Vertex>& vertices = meshes_[static_cast<std::size_t>(finish)].vertices;
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

void LandMeshBuilder::add_face(LandFinish finish, std::array<std::uint32_t, 3> corners) {
    std::ranges::copy(corners, std::back_inserter(meshes_[static_cast<std::size_t>(finish)].corners));
}

void LandMeshBuilder::add_textured_face(LandFinish finish, std::array<solid::Vertex, 3> vertices) {
    constexpr std::array<float, land_finishes> repeats{1, 96, 80, 80, 72, 22, 16, 32, 1}; // map pixels
    const vec3 facing =
        abs(cross(vertices[1].position - vertices[0].position, vertices[2].position - vertices[0].position));
    const bool is_level = facing.z > 2.5F * std::max(facing.x, facing.y);
    std::array<std::uint32_t, 3> corners{};
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const vec3 at = vertices[i].position;
        vertices[i].texture_place = (is_level ? vec2(at) : vec2(facing.x > facing.y ? at.y : at.x, at.z)) /
                                    repeats[static_cast<std::size_t>(finish)];
        corners[i] = add_vertex(finish, vertices[i]);
    }
    add_face(finish, corners);
}

void LandMeshBuilder::flush(LandMesh& to) {
    for (std::size_t finish = 0; finish < meshes_.size(); ++finish) {
        solid::Mesh& own = meshes_[finish];
        const auto count = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
        const LandMesh::Batch batch{static_cast<LandFinish>(finish),
                                    {count(to.mesh.vertices), count(own.vertices), count(to.mesh.corners),
                                     count(own.corners), own.bounds_of(0, own.vertices.size())}};
        if (!own.corners.empty()) {
            to.mesh.vertices.insert(to.mesh.vertices.end(), own.vertices.begin(), own.vertices.end());
            to.mesh.corners.insert(to.mesh.corners.end(), own.corners.begin(), own.corners.end());
            to.batches.push_back(batch);
        }
        own.vertices.clear();
        own.corners.clear();
    }
}

} // namespace craterline
