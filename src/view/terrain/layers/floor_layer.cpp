#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

std::vector<MaterialBlend::Weighted> soil_claims(const TileJob& job, const Neighbourhood& near) {
    std::vector<MaterialBlend::Weighted> claims;
    for (auto material = Material::dirt; is_soil(material); material = static_cast<Material>(index_of(material) + 1)) {
        if (!near.has(material)) { continue; }
        Lattice weight = near.share_of(material, job.map.landscape.isometric ? Size{8, 8} : Size{6, 6});
        const Lattice push = job.map.fine.around(job.tile, index_of(material));
        for (std::size_t i = 0; i < push.size(); ++i) {
            // Levelling the weights widens the belt in which relief decides.
            weight[i] = weight[i] / (weight[i] + 0.35F) * (1 + 0.38F * push[i]);
        }
        claims.push_back({material, weight});
    }
    return claims;
}

std::variant<MaterialBlend, Slabs> surface_of(const TileJob& job, Material paving) {
    if (job.map.palette[paving].pattern == Material::road) { return MaterialBlend(job, paving); }
    return Slabs(job, paving);
}

template <class Either>
auto row_of(const Either& either, int y) {
    return std::visit([y](const auto& rows) { return rows.row(y); }, either);
}

// Whether the paving, with those laid over it, has about half of the cells around a diamond's centre.
bool paves(const CellGrid<Material>& ground, CellPoint centre, Material paving) {
    int count = 0;
    for_each_point(Rect<Cells>{-4, -2, 4, 2}.moved(centre),
                   [&](CellPoint at) { count += ground.nearest(at) >= paving ? 1 : 0; });
    return count >= 14;
}

} // namespace

FloorLayer::FloorLayer(const TileJob& job) : job_(job) {
    const Neighbourhood near(job.map.landscape.ground, job.tile);
    for (auto material = Material::stairs; is_paving(material) && !base_;
         material = static_cast<Material>(index_of(material) - 1)) {
        if (near.has(material)) { add_paving(near, material); }
    }
    if (!base_) { base_ = MaterialBlend(job, soil_claims(job, near)); }
}

void FloorLayer::add_paving(const Neighbourhood& near, Material material) {
    const Landscape& landscape = job_.map.landscape;
    if (!near.has_any_before(material)) {
        base_ = surface_of(job_, material);
    } else if (landscape.isometric) {
        const Diamonds outline(job_.tile, job_.side(),
                               [&](CellPoint at) { return paves(landscape.ground, at, material); });
        if (outline.any_inside()) { pavings_.push_back({surface_of(job_, material), outline}); }
    } else {
        const Lattice inside = lattice_of(
            job_.tile, [&](CellPoint at) { return landscape.ground.nearest(at) >= material ? 22.0F : -22.0F; });
        if (most_of(inside) > 0) { pavings_.push_back({surface_of(job_, material), SplineField(inside, job_.spline)}); }
    }
}

CRATERLINE_ALSO_FOR_AVX2 void FloorLayer::lay(const Paving& paving, Scanline& strip, int y) const {
    const int count = job_.side();
    // Softer than this, the outline's limited reach would never give full cover.
    const float sharpness = std::max(job_.sharpness(), 1 / 24.0F);
    const Row inside = row_of(paving.outline, y);
    Row opacity;
    Row kerb;
    for (int x = 0; x < count; ++x) {
        const float in = inside[x] + 2 * (0.5F - strip.relief[x]);
        opacity[x] = saturate(in * sharpness + 0.5F);
        const float gutter = saturate(1 + in / 13) * (1 - opacity[x]);
        const float stone = saturate((8 - in) * sharpness + 0.5F) * opacity[x];
        const float joint = saturate(1 - std::abs(in - 9) * 0.7F) * sharpness;
        kerb[x] = 1 - 0.55F * gutter + 0.28F * stone - 0.4F * joint;
    }
    cover(strip, row_of(paving.surface, y), opacity, count);
    brighten(strip, kerb, count);
}

Scanline FloorLayer::row(int y) const {
    Scanline strip = row_of(*base_, y);
    for (std::size_t above = pavings_.size(); above > 0; --above) { lay(pavings_[above - 1], strip, y); }
    return strip;
}

} // namespace craterline::paint
