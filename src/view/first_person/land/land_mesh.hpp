#pragma once

#include "draw/solid/solid_scene.hpp"

namespace craterline {

constexpr int chunk_tiles = 4, chunk_side = chunk_tiles * tile_side;
constexpr int land_details = 5;

enum class LandFinish : std::uint8_t { ground, cliff, wall, roof, rock, leaves, bark, machine, litter };
constexpr std::size_t land_finishes = 9;

// A square of land, with all that stands on it for good.
struct LandMesh {
    struct Batch {
        LandFinish finish = LandFinish::ground;
        solid::MeshRange range;
    };

    solid::Mesh mesh;
    std::vector<Batch> batches;
};

// Gathers faces in any order, and makes a batch of each finish.
class LandMeshBuilder {
public:
    std::uint32_t add_vertex(LandFinish finish, const solid::Vertex& vertex);
    void add_face(LandFinish finish, std::array<std::uint32_t, 3> corners);
    // With vertices of its own, whose texture is laid on along the axis that it looks down.
    void add_textured_face(LandFinish finish, std::array<solid::Vertex, 3> vertices);
    // It can then be used again.
    void flush(LandMesh& to);

private:
    std::array<solid::Mesh, land_finishes> meshes_;
};

} // namespace craterline
