#include "models/stale_texels.hpp"

#include "models/lighting.hpp"

namespace craterline::models {
namespace {

// Map pixels. Occlusion reaches further, but too faintly to show.
constexpr int influence = 6;

TexelRect influenced_by(const Piece& piece, const SpriteCamera& camera, float ground) {
    const mat3 to_world = camera.model_to_world();
    const mat3 to_screen = view_from(camera.towards_eye()) * static_cast<float>(camera.density);
    const vec3 sunward = towards_sun(camera) / towards_sun(camera).z;
    Bounds seen;
    for (const Vertex& vertex : piece.part->mesh->vertices) {
        const vec3 point = to_world * transformed(piece.transform, vertex.position);
        seen.add(to_screen * point);
        seen.add(to_screen * (point - sunward * (point.z - ground)));
    }
    const TexelRect area{floor_to_int(seen.low.x), floor_to_int(seen.low.y), floor_to_int(seen.high.x),
                         floor_to_int(seen.high.y)};
    return area.grown(influence * camera.density);
}

} // namespace

TexelGrid<std::uint8_t> stale_texels(std::span<const PosedMesh::Instance> before, const PosedMesh& after,
                                     const SpriteCamera& camera, TexelRect area) {
    TexelGrid<std::uint8_t> stale(area.size(), 0);
    const auto mark_missing = [&](std::span<const PosedMesh::Instance> these,
                                  std::span<const PosedMesh::Instance> among) {
        for (const PosedMesh::Instance& instance : these) {
            if (std::ranges::find(among, instance.piece, &PosedMesh::Instance::piece) != among.end()) { continue; }
            const TexelRect near = influenced_by(instance.piece, camera, after.ground).clipped(area);
            for (int y = near.top; y < near.bottom && !near.empty(); ++y) {
                std::fill_n(&stale[TexelPoint{near.left, y} - area.corner()], near.width(), 1);
            }
        }
    };
    mark_missing(before, after.instances);
    mark_missing(after.instances, before);
    return stale;
}

} // namespace craterline::models
