#include "model/posed_mesh.hpp"

#include <iterator>

#include <glm/matrix.hpp>

namespace craterline::models {

PosedMesh::PosedMesh(const ModelPose& pose, float ground_height) : ground(ground_height), opacity(pose.opacity) {
    const auto solid = [](const Piece& piece) { return piece.part->material->shadow; };
    std::vector<Piece> pieces;
    std::ranges::copy_if(pose.pieces, std::back_inserter(pieces), solid);
    std::ranges::remove_copy_if(pose.pieces, std::back_inserter(pieces), solid);
    for (const Piece& piece : pieces) {
        const mat3 axes(piece.transform);
        const float volume = determinant(axes);
        if (std::abs(volume) < 1e-9F) { continue; }
        const auto first = static_cast<std::uint32_t>(positions.size());
        const auto instance = static_cast<std::uint32_t>(instances.size());
        instances.push_back({piece, transpose(inverse(axes)), first, static_cast<std::uint32_t>(triangles.size())});
        for (const Vertex& vertex : piece.part->mesh->vertices) {
            positions.push_back(transformed(piece.transform, vertex.position));
            bounds.add(positions.back());
        }
        for (const Face& face : piece.part->mesh->faces) {
            const auto [a, b, c] = face.corners;
            triangles.push_back({{first + a, first + (volume > 0 ? b : c), first + (volume > 0 ? c : b)}, instance});
        }
        if (piece.part->material->shadow) { solid_count = triangles.size(); }
    }
}

} // namespace craterline::models
