#include "bake/effects/cloud.hpp"

namespace craterline::effects {
namespace {

// Voxels this far outside a puff get its noise place and colour too, so that blending with them distorts nothing.
constexpr float margin = 1.2F;

} // namespace

Cloud::Cloud(std::span<const Speck> puffs, const ParticleSystem& effect, float voxel_side, const Billows& billows)
    : voxel_side_(voxel_side) {
    for (const Speck& puff : puffs) { bounds_ = bounds_.joined(footprint_of(puff)); }
    bounds_ = {bounds_.low - 1, bounds_.high + 1};
    slots_.resize(static_cast<std::size_t>(bounds_.size().x) * bounds_.size().y * bounds_.size().z);
    for (const Speck& puff : puffs) { add(puff, effect.billow); }
    near_surface_.resize(slots_.size());
    settle(billows);
    shine(billows);
}

Box3 Cloud::footprint_of(const Speck& puff) const {
    return Box3::around(puff.view / voxel_side_, puff.radius * puff_reach / voxel_side_ + margin);
}

void Cloud::add(const Speck& puff, float billow_side) {
    const Particle& particle = *puff.particle;
    const vec3 centre = puff.view / voxel_side_;
    const float reach = puff.radius * puff_reach / voxel_side_;

    // The noise is tied to where the puff is in mid-life, so its lumps travel and swell with it. The drift rolls them.
    const float swelling = std::sqrt(puff.radius / particle.size);
    const float noise_step = voxel_side_ / billow_side / swelling;
    const vec3 drift = vec3(0, 0.3F, 1) * (puff.age / particle.life);
    const vec3 anchor = to_view(particle.position(0.3F * particle.life)) / billow_side + drift;

    // A fading puff thins, softens and is eaten away from its creases.
    const float fullness = mix(0.68F, 1.0F, saturate(puff.opacity));
    const float crispness = mix(3.0F, 16.0F, square(saturate(puff.opacity)));
    const float thickness = square(puff.opacity) * 13 * voxel_side_ / puff.radius;
    const vec3 albedo = to_linear(puff.emitter().color);

    footprint_of(puff).for_each([&](ivec3 at) {
        const vec3 away = vec3(at) - centre;
        const float distance_squared = glm::dot(away, away);
        if (distance_squared > square(reach + margin)) { return; }
        const float height = particle.flies ? 0 : height_of(vec3(at));
        if (height < -2 * margin) { return; }

        std::uint32_t& slot = slots_[index_of(at)];
        if (slot == 0) {
            slot = voxels_.size();
            voxels_.emplace_back();
        }
        const float body = saturate(1 - std::sqrt(distance_squared) / reach) * fullness * saturate(1 + height / 2);
        const float weight = square(square(body)) + 1e-9F;
        Voxel& voxel = voxels_[slot];
        voxel.noise_place += (anchor + away * noise_step) * weight;
        voxel.albedo += albedo * weight;
        voxel.thickness += thickness * weight;
        voxel.heat += puff.heat * weight;
        voxel.crispness += crispness * weight;
        voxel.body += weight;
    });
}

// Turns the weighted sums into means.
void Cloud::settle(const Billows& billows) {
    for (Voxel& voxel : std::span(voxels_).subspan(1)) {
        const float share = 1 / voxel.body;
        voxel.noise_place *= share;
        voxel.albedo *= share;
        voxel.thickness *= share;
        voxel.heat *= share;
        voxel.crispness *= share;
        voxel.body = std::sqrt(std::sqrt(voxel.body)); // a maximum with rounded seams
        // Eddies bend the lumps out of round.
        const vec2 eddy = billows.at(voxel.noise_place * 0.45F + 1.7F);
        voxel.noise_place += vec3(0.75F * eddy.x, 0.22F * eddy.y, -0.5F * eddy.x);
    }
}

// Light passes down through the rows of voxels, spreading as it goes: the sun's to the right and away, the sky's
// evenly.
void Cloud::shine(const Billows& billows) {
    const ivec3 size = bounds_.size();
    std::vector<vec2> above(static_cast<std::size_t>(size.x) * size.z, vec2(1));
    std::vector<vec2> passed = above;
    for (int y = 0; y < size.y; ++y) {
        Box3{{1, y, 1}, {size.x - 1, y + 1, size.z - 1}}.for_each([&](ivec3 at) {
            const auto from = [&](int dx, int dz) { return above[(at.x + dx) * size.z + at.z + dz]; };
            vec2 light{(from(0, 0).x + from(-1, 0).x + from(0, -1).x + from(-1, -1).x) / 4,
                       (from(-1, -1).y + from(1, -1).y + from(0, -1).y + from(0, 0).y) / 4};
            if (const std::uint32_t slot = slots_[index_of(at + bounds_.low)]; slot != 0) {
                Voxel& voxel = voxels_[slot];
                voxel.sun = light.x;
                voxel.sky = light.y;
                if (voxel.body > least_body) {
                    const float inside = depth_inside(voxel.body, billows.at(voxel.noise_place).x);
                    const float density = saturate(0.4F * voxel.crispness * inside);
                    near_surface_[index_of(at + bounds_.low)] = inside > -0.04F ? 1 : 0;
                    light /= 1.0F + vec2(0.9F, 0.3F) * (density * voxel.thickness);
                }
            }
            passed[at.x * size.z + at.z] = light;
        });
        std::swap(above, passed);
    }
}

} // namespace craterline::effects
