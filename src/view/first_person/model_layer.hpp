#pragma once

#include <unordered_map>

#include "art/solid/solid_art.hpp"
#include "view/first_person/eye.hpp"
#include "view/first_person/standing.hpp"
#include "view/visuals/visuals.hpp"

namespace craterline {

// The solid things that move: it chooses their detail and their poses, and places them in a scene.
class ModelLayer {
public:
    explicit ModelLayer(ArtCache& cache) : cache_(cache) {}

    // The cache fills its orders after each of these two. `visuals` were posed from the eye, and the scene has its
    // lens and its shadow maps.
    void pin_meshes(const Visuals& visuals, const Eye& eye, const HeightField& heights, const solid::Frustum& frustum,
                    const solid::Scene& scene);
    void pin_poses();
    // Replaces all the draws of the scene. Writing over the last saves clearing megabytes.
    void attach(double time, const HeightField& heights, solid::Scene& scene, Workers& workers);

    // Of a draw in the scene's opaque or translucent list; null for what is no unit's body.
    const SeenUnit* body_of(const solid::Scene& scene, const solid::MeshDraw& draw) const;

    struct Body {
        BarPlace bar;
        Bounds bounds;
        std::array<std::size_t, 2> draws{}; // from and to
        bool is_translucent = false;
    };
    std::span<const Body> bodies() const { return bodies_; }

private:
    using ArtSlot = Slot<std::shared_ptr<const SolidArt>>;
    using PoseSlot = Slot<models::SolidPose>;
    struct ModelSlots {
        std::shared_ptr<const SolidSource> model;
        std::array<ArtSlot, models::detail_tolerances.size()> details;
        std::unordered_map<std::uint32_t, PoseSlot> poses;
    };
    enum class Role : std::uint8_t { shown, shadow_only, weapon };
    static constexpr std::size_t opaque_list = 2, translucent_list = 3, lists = 4; // after those of the shadow maps
    class Placement;
    struct Instance {
        const PosedModel* posed = nullptr;
        ModelSlots* slots = nullptr;
        vec3 foot{0};
        Role role = Role::shown;
        int detail = 0;
        std::array<int, 2> shadow_details{-1, -1}; // -1 where it casts none
        const PoseSlot* pose = nullptr;
        std::array<std::size_t, lists> first_draws{};
    };

    void pin_detail(ModelSlots& slots, int detail);

    ArtCache& cache_;
    std::unordered_map<const SolidSource*, ModelSlots> slots_;
    std::vector<Instance> instances_;
    std::vector<Body> bodies_;
};

} // namespace craterline
