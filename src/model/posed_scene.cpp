#include "model/posed_scene.hpp"

#include "draw/mesh/occlusion.hpp"
#include "draw/mesh/rasteriser.hpp"
#include "draw/mesh/sprite_camera.hpp"

namespace craterline::models {
namespace {

static_assert(most_triangles < most_faces_in_a_mesh);

Mesh bent(Mesh mesh, const Skin& skin, std::span<const mat4> bones) {
    mesh.bounds = {};
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const mat4 blend = blend_of(skin.influences[i], bones);
        Vertex& vertex = mesh.vertices[i];
        vertex.position = transformed(blend, vertex.position);
        vertex.normal = unit_or(mat3(blend) * vertex.normal, {0, 0, 1});
        mesh.probes[i] = {transformed(blend, mesh.probes[i].position), vertex.normal};
        mesh.bounds.add(vertex.position);
        mesh.bounds.add(mesh.probes[i].position);
    }
    for (Face& face : mesh.faces) {
        const auto at = [&](int corner) { return mesh.vertices[face.corners[corner]].position; };
        face.normal = unit_or(cross(at(1) - at(0), at(2) - at(0)), face.normal);
    }
    return mesh;
}

} // namespace

PosedScene::PosedScene(const ModelPose& pose, float ground) : scene_{.ground = ground, .opacity = pose.opacity} {
    constexpr float least_volume = 1e-24F;
    for (const Piece& piece : pose.pieces) {
        if (std::abs(determinant(mat3(piece.transform))) < least_volume || parts_.size() == most_instances) {
            continue;
        }
        const Part& part = *piece.part;
        const Mesh* mesh =
            part.skin ? &skinned_.emplace_back(bent(*part.mesh, *part.skin, piece.bones)) : part.mesh.get();
        scene_.instances.push_back({mesh, part.material.get(), piece.transform, piece.seed, piece.state});
        parts_.push_back(&part);
    }
}

void PosedScene::use_openness(const Model& model, std::span<const Openness> at_rest) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        scene_.instances[i].openness = at_rest[parts_[i] - model.parts.data()];
    }
}

void PosedScene::measure_openness() {
    openness_ = models::measure_openness(scene_, scene_.instances.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) { scene_.instances[i].openness = openness_[i]; }
}

std::vector<Openness> measure_at_rest(const Model& model) {
    std::vector<Openness> all(model.parts.size());
    const ModelPose rest = rest_pose(model);
    for (const bool is_turret : {false, true}) {
        ModelPose group;
        const auto add = [&](bool is_hidden) {
            std::ranges::copy_if(rest.pieces, std::back_inserter(group.pieces), [&](const Piece& piece) {
                return piece.turret == is_turret && piece.is_hidden == is_hidden;
            });
            return group.pieces.size();
        };
        const std::size_t shown = add(false);
        add(true);
        const PosedScene posed(group, ground_below(model.altitude));
        const std::size_t count = posed.parts_.size();
        std::vector<Openness> measured = measure_openness(posed.scene(), std::min(count, shown));
        for (std::size_t i = 0; i < count; ++i) { all[posed.parts_[i] - model.parts.data()] = std::move(measured[i]); }
    }
    return all;
}

} // namespace craterline::models
