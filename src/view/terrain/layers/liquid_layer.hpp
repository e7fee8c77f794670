// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_LIQUID_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_LIQUID_LAYER
#undef CRATERLINE_LIQUID_LAYER
#else
#define CRATERLINE_LIQUID_LAYER
#endif

#include "view/terrain/layers/material_blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Water, tar, lava and space, with damp ground beside them. Water shows its bed and its surf. Lengths are in cells.
class LiquidLayer {
public:
    explicit LiquidLayer(const TileJob& job) : job_(job) {
        constexpr float farthest_inland = 2.5F;
        constexpr float damp_reach = 1.3F;
        constexpr float opaque_offshore = 2;
        constexpr float opaque_depth = 0.5F;
        Lattice offshore = job.lattice(job.map.landscape.shore);
        if (most_of(offshore) < 0.5F - farthest_inland / shore_span) { return; }
        add_pools();
        shape_waterline(offshore);
        offshore_.emplace(offshore, job.spline);
        const Lattice depth = job.lattice(job.map.landscape.depth);
        depth_.emplace(depth, job.spline);
        reaches_ = rows_above(offshore, -damp_reach);
        hides_floor_ = pools_.size() == 1 && std::ranges::min(offshore) > opaque_offshore &&
                       std::ranges::min(depth) > opaque_depth;
    }

    bool hides_floor() const { return hides_floor_; }

    void apply(Scanline& line, int y) const {
        if (pools_.empty() || !reaches_[job_.cell_row(y)]) { return; }
        constexpr float roughness = 0.7F;
        constexpr float damp_shade = 0.3F;
        constexpr float damp_at_waterline = 1.4F;
        constexpr float damp_fade = 1.6F;
        constexpr float space_sharpness = 0.8F; // the ground falls away into the dark
        constexpr float pool_sharpness = 6;
        constexpr float pool_threshold = 2.5F;
        const int count = job_.side();
        Row offshore = offshore_->row(y);
        Row damp;
        for (int x = 0; x < count; ++x) {
            offshore[x] += roughness * (0.5F - line.relief[x]);
            damp[x] = 1 - damp_shade * saturate(damp_at_waterline + damp_fade * offshore[x]);
        }
        brighten(line, damp, count);

        for (const Pool& pool : pools_) {
            Scanline surface = pool.surface.row(y);
            if (pool.material == Material::water) { add_shallows(surface, line, offshore, y); }
            Row opacity = pool.share.row(y);
            const float sharpness = pool.material == Material::space ? space_sharpness : job_.pixels_per_cell() / 2;
            for (int x = 0; x < count; ++x) {
                opacity[x] = saturate(opacity[x] * pool_sharpness - pool_threshold) * coverage(offshore[x] * sharpness);
                surface.relief[x] = 0.5F;
            }
            cover(line, surface, opacity, count);
        }
    }

private:
    struct Pool {
        Material material;
        MaterialBlend surface;
        SplineField share; // of itself and the pools before it, which is how much it must cover them
    };

    void add_pools() {
        constexpr float least_total = 0.1F;
        const Neighbourhood near(job_.map.landscape.liquid, job_.tile);
        Lattice total{};
        pools_.reserve(2);
        for (const Material liquid : {Material::water, Material::tar, Material::lava, Material::space}) {
            if (!near.has(liquid)) { continue; }
            Lattice share = near.share_of(liquid, {8, 8});
            for (std::size_t i = 0; i < share.size(); ++i) {
                total[i] += share[i];
                share[i] /= std::max(total[i], least_total);
            }
            pools_.push_back({liquid, MaterialBlend(job_, liquid), SplineField(share, job_.spline)});
        }
    }

    bool is_beside_paving(CellPoint at) const {
        return std::ranges::any_of(std::array<CellPoint, 4>{{{-2, 0}, {2, 0}, {0, -2}, {0, 2}}}, [&](CellPoint way) {
            return is_paving(job_.map.landscape.ground.nearest(at + way));
        });
    }

    // From the landscape's `shore` to cells from a waterline that wanders. A quay or a bridge keeps its straight edge.
    void shape_waterline(Lattice& offshore) const {
        constexpr float quay_shift = -0.2F;
        constexpr float beach_shift = 0.25F;
        constexpr float roughness = 0.5F;
        const Lattice push = job_.noise(job_.map.fine, 40);
        const CellPoint corner = cell_at(corner_of(job_.tile)) - CellPoint{1, 1};
        for (int i = 0; i < std::ssize(push); ++i) {
            const float cells = (offshore[i] - 0.5F) * shore_span;
            const bool is_quay =
                std::abs(cells) < 2 && is_beside_paving(corner + CellPoint{i % lattice_side, i / lattice_side});
            offshore[i] = cells + (is_quay ? quay_shift : roughness * push[i] + beach_shift);
        }
    }

    void add_shallows(Scanline& water, const Scanline& bed, const Row& offshore, int y) const {
        constexpr float least_murk = 0.16F;
        constexpr float murk_per_depth = 1.4F;
        constexpr float murk_offshore = 0.17F;
        constexpr float bed_light = 0.8F;
        constexpr float caustic_light = 0.3F;
        constexpr float red_through_water = 0.8F;
        constexpr float wash_reach = 1.15F;
        constexpr float wash_fade = 3.4F;
        constexpr float least_wash = 0.3F;
        constexpr float rippled_wash = 0.6F;
        constexpr float wash_foam = 0.7F;
        constexpr float breaker_at = 0.7F;
        constexpr float breaker_fade = 4;
        constexpr float breaker_foam = 0.4F;
        constexpr float crest_per_ripple = 1.2F;
        constexpr float least_crest = 0.2F;
        const int count = job_.side();
        const Color tint = job_.map.palette.shallows;
        const Color foam = job_.map.palette.foam;
        const Row depth = depth_->row(y);
        Scanline seen;
        for (int x = 0; x < count; ++x) {
            const float ripple = water.relief[x];
            const float shallow = square(1 - depth[x]);
            const float murk = saturate(least_murk + murk_per_depth * depth[x] + murk_offshore * saturate(offshore[x]));
            const float lit_bed = (1 - murk) * (bed_light + caustic_light * ripple);
            const float wash = saturate(wash_reach - offshore[x] * wash_fade) * (least_wash + rippled_wash * ripple);
            const float breaker = saturate(1 - std::abs(offshore[x] - breaker_at) * breaker_fade) *
                                  saturate(ripple * crest_per_ripple - least_crest) * breaker_foam;
            const float surf = wash_foam * wash + breaker;
            const float red = (water.red[x] + tint.red * shallow) * murk + bed.red[x] * lit_bed * red_through_water;
            const float green = (water.green[x] + tint.green * shallow) * murk + bed.green[x] * lit_bed;
            const float blue = (water.blue[x] + tint.blue * shallow) * murk + bed.blue[x] * lit_bed;
            seen.red[x] = mix(red, foam.red, surf);
            seen.green[x] = mix(green, foam.green, surf);
            seen.blue[x] = mix(blue, foam.blue, surf);
        }
        for (const auto plane : {&Scanline::red, &Scanline::green, &Scanline::blue}) {
            std::copy_n((seen.*plane).begin(), count, (water.*plane).begin());
        }
    }

    const TileJob& job_;
    std::vector<Pool> pools_;
    bool hides_floor_ = false;
    CellRows reaches_{};
    std::optional<SplineField> offshore_, depth_; // from the waterline; 0 to 1
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
