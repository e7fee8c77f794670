#pragma once

#include <array>
#include <bit>

#include "bake/effects/billows.hpp"
#include "bake/effects/box3.hpp"
#include "bake/effects/particles.hpp"

namespace craterline::effects {

// What changes slowly through a cloud. The billows add the rest, ray by ray.
struct Voxel {
    vec3 noise_place;
    float body; // 0 outside every puff, about 1 at the middle of one
    vec3 albedo;
    float thickness; // extinction across one voxel of full density
    float heat;
    float sun; // how much of it gets here
    float sky;
    float crispness; // how fast density rises with the depth inside

    // As a row of floats, which compilers turn into three vector operations.
    friend Voxel mix(const Voxel& a, const Voxel& b, float part) {
        using Floats = std::array<float, sizeof(Voxel) / sizeof(float)>;
        auto floats = std::bit_cast<Floats>(a);
        const auto to = std::bit_cast<Floats>(b);
        for (std::size_t i = 0; i < floats.size(); ++i) { floats[i] += (to[i] - floats[i]) * part; }
        return std::bit_cast<Voxel>(floats);
    }
};

// How far past a puff's radius its lumps can reach.
constexpr float puff_reach = 1.55F;
// With less body than this there is nothing, even on a lump.
constexpr float least_body = 0.08F;

// Positive inside the cloud, and larger further in.
constexpr float depth_inside(float body, float billow) { return body - least_body - 0.56F * (1 - billow); }

// The puffs of one moment, merged and lit on a coarse grid in view space.
class Cloud {
public:
    Cloud(std::span<const Speck> puffs, const ParticleSystem& effect, float voxel_side, const Billows& billows);

    // Its outermost voxels are empty.
    Box3 bounds() const { return bounds_; }
    const Voxel& operator[](ivec3 at) const { return voxels_[slots_[index_of(at)]]; }
    // Whether there may be any density within a voxel of here.
    bool near_surface(ivec3 at) const { return near_surface_[index_of(at)] != 0; }

private:
    std::size_t index_of(ivec3 at) const {
        const ivec3 from_low = at - bounds_.low;
        return (static_cast<std::size_t>(from_low.y) * bounds_.size().x + from_low.x) * bounds_.size().z + from_low.z;
    }
    Box3 footprint_of(const Speck& puff) const;
    void add(const Speck& puff, float billow_side);
    void settle(const Billows& billows);
    void shine(const Billows& billows);

    float voxel_side_;
    Box3 bounds_;
    std::vector<std::uint32_t> slots_; // into `voxels_`; 0 is the empty voxel
    std::vector<Voxel> voxels_{Voxel{}};
    std::vector<std::uint8_t> near_surface_;
};

} // namespace craterline::effects
