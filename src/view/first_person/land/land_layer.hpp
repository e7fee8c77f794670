#pragma once

#include <map>

#include "art/art_cache.hpp"
#include "art/solid/solid_art.hpp"
#include "view/first_person/land/ground_mesh.hpp"

namespace craterline {

// The land of a scene: chunks of ground with their props, in as much detail as their distance needs.
class LandLayer {
public:
    // `source` outlives it. Ground with art of its own has no props.
    LandLayer(const LandSource& source, const paint::Palette& palette, bool has_props, ArtCache& cache);

    // Pins the chunks that may show in the frustum, or may cast a shadow that does.
    void arrange(const solid::Lens& lens, const solid::Frustum& frustum, float shadow_reach);
    // Once the cache has filled its orders.
    void attach(const Snapshot& seen, const solid::Frustum& frustum, solid::Scene& scene) const;
    // The ground alone.
    std::vector<solid::MeshDraw> ground() const;
    // The tiles of the chunks that may show.
    std::span<const TileRect> shown() const { return shown_; }

private:
    struct Chunk {
        Slot<LandMesh> slot;
        std::uint32_t version = 0;
    };
    const LandMesh& require(TileRect tiles, int detail);
    solid::MeshDraw draw_of(const LandMesh& land, const LandMesh::Batch& batch) const;
    void attach_litter(const Snapshot& seen, const solid::Frustum& frustum, solid::Scene& scene) const;

    LandSource source_;
    bool has_props_;
    ArtCache& cache_;
    std::vector<SharedTexture> textures_;
    std::array<solid::Finish, land_finishes> finishes_;
    std::map<std::tuple<int, int, int>, Chunk> chunks_; // by first tile and detail
    std::vector<const LandMesh*> pinned_, litter_;
    std::vector<TileRect> shown_;
};

} // namespace craterline
