#pragma once

#include "model/pose.hpp"

namespace craterline::models {

// A pose as one list of triangles in model space, shared by every direction it is drawn from.
struct PosedMesh {
    struct Instance {
        Piece piece;
        mat3 normal_transform{1};
        std::uint32_t first_vertex = 0, first_triangle = 0;
    };
    struct Triangle {
        std::array<std::uint32_t, 3> corners; // anticlockwise from outside, even on a mirrored piece
        std::uint32_t instance;
    };

    // `ground_height` hides what is below it.
    PosedMesh(const ModelPose& pose, float ground_height);

    const Face& face(std::uint32_t triangle) const {
        const Instance& instance = instances[triangles[triangle].instance];
        return instance.piece.part->mesh->faces[triangle - instance.first_triangle];
    }
    std::span<const Triangle> solid_triangles() const { return std::span(triangles).first(solid_count); }

    std::vector<Instance> instances;
    std::vector<vec3> positions;
    std::vector<Triangle> triangles; // those that cast shadows come first
    std::size_t solid_count = 0;
    Bounds bounds;
    float ground;
    float opacity;
};

} // namespace craterline::models
