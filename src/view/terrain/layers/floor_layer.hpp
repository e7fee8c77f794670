// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_FLOOR_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_FLOOR_LAYER
#undef CRATERLINE_FLOOR_LAYER
#else
#define CRATERLINE_FLOOR_LAYER
#endif

#include <variant>

#include "view/terrain/layers/diamonds.hpp"
#include "view/terrain/layers/material_blend.hpp"
#include "view/terrain/layers/slabs.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Soils, which thin into one another, and paving over them, which has a straight edge and a kerb.
class FloorLayer {
public:
    explicit FloorLayer(const TileJob& job) : job_(job) {
        const Neighbourhood near(job.map.landscape.ground, job.tile);
        for (std::size_t index = index_of(Material::stairs); index >= index_of(Material::road) && !base_; --index) {
            if (near.has(static_cast<Material>(index))) { add_paving(near, static_cast<Material>(index)); }
        }
        if (!base_) { base_ = MaterialBlend(job, soils(near)); }
    }

    Scanline row(int y) const {
        Scanline line = row_of(*base_, y);
        for (std::size_t above = pavings_.size(); above > 0; --above) { lay(pavings_[above - 1], line, y); }
        return line;
    }

private:
    using Texturing = std::variant<MaterialBlend, Slabs>;
    struct Paving {
        Texturing texturing;
        std::variant<SplineField, Diamonds> outline; // finest texels inside its edge
    };

    template <class First, class Second>
    static auto row_of(const std::variant<First, Second>& either, int y) -> decltype(std::get<0>(either).row(y)) {
        return either.index() == 0 ? std::get<0>(either).row(y) : std::get<1>(either).row(y);
    }

    std::vector<MaterialBlend::Weighted> soils(const Neighbourhood& near) const {
        constexpr float half_weight = 0.35F; // levelling the weights widens the belt in which relief decides
        constexpr float border_roughness = 0.38F;
        const Size box = job_.map.landscape.isometric ? Size{8, 8} : Size{6, 6};
        std::vector<MaterialBlend::Weighted> found;
        for (auto soil = Material::dirt; is_soil(soil); soil = static_cast<Material>(index_of(soil) + 1)) {
            if (!near.has(soil)) { continue; }
            Lattice weight = near.share_of(soil, box);
            const Lattice push = job_.noise(job_.map.fine, index_of(soil));
            for (std::size_t i = 0; i < push.size(); ++i) {
                weight[i] = weight[i] / (weight[i] + half_weight) * (1 + border_roughness * push[i]);
            }
            found.push_back({soil, weight});
        }
        return found;
    }

    Texturing texturing_of(Material paving) const {
        if (job_.map.palette[paving].pattern == Material::road) { return MaterialBlend(job_, paving); }
        return Slabs(job_, paving);
    }

    // Whether the paving, with those laid over it, has about half of the cells around a diamond's centre.
    bool paves(CellPoint centre, Material paving) const {
        constexpr Rect<Cells> around{-4, -2, 4, 2};
        constexpr int fewest = 14;
        int count = 0;
        for_each_point(around.moved(centre),
                       [&](CellPoint at) { count += job_.map.landscape.ground.nearest(at) >= paving ? 1 : 0; });
        return count >= fewest;
    }

    void add_paving(const Neighbourhood& near, Material paving) {
        constexpr float from_edge = 22; // finest texels, at a cell beside it
        const Landscape& landscape = job_.map.landscape;
        if (!near.has_any_before(paving)) {
            base_ = texturing_of(paving);
        } else if (landscape.isometric) {
            const Diamonds outline(job_.tile, job_.side(), [&](CellPoint at) { return paves(at, paving); });
            if (outline.any_inside()) { pavings_.push_back({texturing_of(paving), outline}); }
        } else {
            const Lattice inside = lattice_of(job_.tile, [&](CellPoint at) {
                return landscape.ground.nearest(at) >= paving ? from_edge : -from_edge;
            });
            if (most_of(inside) > 0) { pavings_.push_back({texturing_of(paving), SplineField(inside, job_.spline)}); }
        }
    }

    // Lengths are in finest texels.
    void lay(const Paving& paving, Scanline& line, int y) const {
        constexpr float softest = 1 / 24.0F; // softer, the outline's limited reach would never give full cover
        constexpr float roughness = 2;
        constexpr float gutter_width = 13;
        constexpr float gutter_shade = 0.55F;
        constexpr float kerb_width = 8;
        constexpr float kerb_light = 0.28F;
        constexpr float joint_at = 9;
        constexpr float joint_sharpness = 0.7F;
        constexpr float joint_shade = 0.4F;
        const int count = job_.side();
        const float sharpness = std::max(job_.sharpness(), softest);
        const Row inside = row_of(paving.outline, y);
        Row opacity;
        Row light;
        for (int x = 0; x < count; ++x) {
            const float in = inside[x] + roughness * (0.5F - line.relief[x]);
            opacity[x] = coverage(in * sharpness);
            const float gutter = saturate(1 + in / gutter_width) * (1 - opacity[x]);
            const float kerb = coverage((kerb_width - in) * sharpness) * opacity[x];
            const float joint = saturate(1 - std::abs(in - joint_at) * joint_sharpness) * sharpness;
            light[x] = 1 - gutter_shade * gutter + kerb_light * kerb - joint_shade * joint;
        }
        cover(line, row_of(paving.texturing, y), opacity, count);
        brighten(line, light, count);
    }

    const TileJob& job_;
    std::optional<Texturing> base_;
    std::vector<Paving> pavings_; // from the top down
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
