#include "bake/effects/volume.hpp"

#include <utility>

#include "bake/effects/cloud.hpp"

namespace craterline::effects {
namespace {

constexpr int rays_per_voxel = 4; // along a side
constexpr int rays_per_bundle = rays_per_voxel * rays_per_voxel;
constexpr float opaque_enough = 0.03F;

struct Ray {
    vec3 scattered{}, emitted{}; // linear
    float clearness = 1;
    float depth = 0;

    EffectTexel spot() const {
        const float alpha = 1 - clearness;
        if (alpha <= 0) { return {}; }
        const float cover = saturate(alpha / (1 - opaque_enough));
        // Exposing the colour and not the sum keeps a flame's thin edge as bright as its middle, only more transparent.
        const vec3 light = exposed(emitted / alpha);
        // The engine adds displayed colours, so smoke left at full strength would turn the fire in it pink.
        const vec3 smoke = to_display(scattered / alpha) * square(1 - std::max({light.r, light.g, light.b}));
        return {vec4(smoke, 1) * cover, light * cover, depth / alpha * cover};
    }
};

using Corners = std::array<Voxel, 4>; // top left, top right, bottom left, bottom right
using Bundle = std::array<Ray, rays_per_bundle>;

class Marcher {
public:
    Marcher(const Cloud& cloud, float voxel_side, const Billows& billows, const Flame& flame)
        : cloud_(cloud), voxel_side_(voxel_side), billows_(billows), flame_(flame) {}

    // The rays between four columns of voxels, which share their look-ups.
    Bundle march(int x, int y) const {
        Bundle rays;
        const auto corner = [&](int i, int z) -> const Voxel& { return cloud_[{x + i % 2, y + i / 2, z}]; };
        const auto near_surface = [&](int z) {
            return cloud_.near_surface({x, y, z}) || cloud_.near_surface({x + 1, y, z}) ||
                   cloud_.near_surface({x, y + 1, z}) || cloud_.near_surface({x + 1, y + 1, z});
        };
        for (int z = cloud_.bounds().low.z; z + 1 < cloud_.bounds().high.z; ++z) {
            if (!near_surface(z) && !near_surface(z + 1)) { continue; }
            // Only a dense surface shows the steps as contour lines.
            const int steps = corner(0, z).thickness > 0.7F ? 2 : 1;
            const float stride = 1 / static_cast<float>(steps);
            for (int step = 0; step < steps; ++step) {
                const float part = static_cast<float>(step) * stride;
                Corners corners;
                for (int i = 0; i < 4; ++i) { corners[i] = mix(corner(i, z), corner(i, z + 1), part); }
                cross(corners, (static_cast<float>(z) + part) * voxel_side_, stride, rays);
            }
            if (std::ranges::all_of(rays, [](const Ray& ray) { return ray.clearness < opaque_enough; })) { break; }
        }
        return rays;
    }

private:
    // In stages over all the rays, so that their look-ups overlap instead of waiting for each other.
    void cross(const Corners& corners, float depth, float stride, Bundle& rays) const {
        constexpr float fine_share = 0.24F;
        const auto part = [](int i) { return (static_cast<float>(i) + 0.5F) / rays_per_voxel; };
        std::array<Voxel, rays_per_bundle> voxels;
        std::array<int, rays_per_bundle> live;
        int count = 0;
        for (int y = 0; y < rays_per_voxel; ++y) {
            const Voxel left = mix(corners[0], corners[2], part(y));
            const Voxel right = mix(corners[1], corners[3], part(y));
            for (int x = 0; x < rays_per_voxel; ++x) {
                const int ray = y * rays_per_voxel + x;
                voxels[ray] = mix(left, right, part(x));
                live[count] = ray;
                count += static_cast<int>(rays[ray].clearness >= opaque_enough);
            }
        }

        std::array<vec2, rays_per_bundle> coarse;
        std::array<vec2, rays_per_bundle> fine;
        for (const int ray : std::span(live).first(std::exchange(count, 0))) {
            coarse[ray] = billows_.at(voxels[ray].noise_place);
            live[count] = ray;
            count += static_cast<int>(depth_inside(voxels[ray].body, coarse[ray].x + fine_share / 4) > 0);
        }
        for (const int ray : std::span(live).first(count)) {
            fine[ray] = billows_.at(voxels[ray].noise_place * 2.9F + coarse[ray].x * 0.6F);
            coarse[ray].x = std::min(coarse[ray].x + (fine[ray].x - 0.5F) * fine_share, 1.0F);
        }
        for (const int ray : std::span(live).first(count)) {
            advance(rays[ray], voxels[ray], coarse[ray], fine[ray], depth, stride);
        }
    }

    void advance(Ray& ray, const Voxel& voxel, vec2 coarse, vec2 fine, float depth, float stride) const {
        const float billow = coarse.x;
        const float inside = depth_inside(voxel.body, billow);
        const float extinction = smoothstep(inside * voxel.crispness) * voxel.thickness * 2 * stride;
        const float stopped = ray.clearness * extinction / (1 + extinction);
        ray.clearness -= stopped;
        ray.depth += stopped * depth;

        const vec3 sunlight{2.5F, 2.2F, 1.85F};
        const vec3 skylight{0.44F, 0.46F, 0.50F};
        const float facing = saturate(0.5F + 0.6F * coarse.y + 0.42F * fine.y);
        const float open = voxel.sky * (0.35F + billow);
        // Soot forms on the lumps, which cool first, while the creases and the inside stay hot.
        const float heat =
            voxel.heat * (0.40F + 1.1F * std::min(inside, 0.3F) + 1.1F * (0.8F - billow) + 0.5F * (0.6F - fine.x));
        ray.emitted += flame_.light(heat) * stopped;
        ray.scattered += voxel.albedo * (sunlight * (voxel.sun * facing) + skylight * open) * stopped;
    }

    const Cloud& cloud_;
    float voxel_side_;
    const Billows& billows_;
    const Flame& flame_;
};

} // namespace

EffectCanvas render_volume(std::span<const Speck> puffs, const ParticleSystem& effect, const Billows& billows,
                           const Flame& flame) {
    if (puffs.empty()) { return {{}, effect.detail}; }
    const float voxel_side = rays_per_voxel / effect.detail;
    const Cloud cloud(puffs, effect, voxel_side, billows);
    const Marcher marcher(cloud, voxel_side, billows, flame);

    const auto [low, high] = cloud.bounds();
    const TexelRect columns{low.x, low.y, high.x - 1, high.y - 1};
    const auto first_ray = [](TexelPoint column) {
        return TexelPoint{column.x * rays_per_voxel, column.y * rays_per_voxel};
    };
    EffectCanvas canvas(TexelRect::at(first_ray(columns.corner()),
                                      {columns.width() * rays_per_voxel, columns.height() * rays_per_voxel}),
                        effect.detail);
    for_each_point(columns, [&](TexelPoint column) {
        const Bundle rays = marcher.march(column.x, column.y);
        for_each_point(TexelRect::of({rays_per_voxel, rays_per_voxel}), [&](TexelPoint ray) {
            canvas[first_ray(column) + ray] = rays[ray.y * rays_per_voxel + ray.x].spot();
        });
    });
    return canvas;
}

} // namespace craterline::effects
