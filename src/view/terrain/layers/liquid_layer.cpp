#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

// A quay or a bridge keeps its straight edge.
bool is_beside_paving(const CellGrid<Material>& ground, CellPoint at) {
    return std::ranges::any_of(std::array<CellPoint, 4>{{{-2, 0}, {2, 0}, {0, -2}, {0, 2}}},
                               [&](CellPoint way) { return is_paving(ground.nearest(at + way)); });
}

} // namespace

LiquidLayer::LiquidLayer(const TileJob& job) : job_(job) {
    const Landscape& landscape = job.map.landscape;
    Lattice offshore = job.lattice(landscape.shore);
    if (most_of(offshore) < 0.5F - 2.5F / shore_span) { return; }

    const Neighbourhood near(landscape.liquid, job.tile);
    Lattice total{};
    pools_.reserve(2);
    for (const Material material : {Material::water, Material::tar, Material::lava, Material::space}) {
        if (!near.has(material)) { continue; }
        // Its share of itself and those before it, which is how much it must cover them.
        Lattice share = near.share_of(material, {8, 8});
        for (std::size_t i = 0; i < share.size(); ++i) {
            total[i] += share[i];
            share[i] /= std::max(total[i], 0.1F);
        }
        pools_.push_back({material, MaterialBlend(job, material), SplineField(share, job.spline)});
    }
    const Lattice push = job.map.fine.around(job.tile, 40);
    const CellPoint corner = cell_at(corner_of(job.tile)) - CellPoint{1, 1};
    for (int i = 0; i < std::ssize(push); ++i) {
        const float cells = (offshore[i] - 0.5F) * shore_span;
        const CellPoint at = corner + CellPoint{i % lattice_side, i / lattice_side};
        const bool built = std::abs(cells) < 2 && is_beside_paving(landscape.ground, at);
        offshore[i] = cells + (built ? -0.2F : 0.5F * push[i] + 0.25F);
    }
    offshore_.emplace(offshore, job.spline);
    const Lattice depth = job.lattice(landscape.depth);
    depth_.emplace(depth, job.spline);
    reaches_ = rows_above(offshore, -1.3F);
    hides_floor_ = pools_.size() == 1 && std::ranges::min(offshore) > 2 && std::ranges::min(depth) > 0.5F;
}

CRATERLINE_ALSO_FOR_AVX2 void LiquidLayer::add_shallows(Scanline& water, const Scanline& bed, const Row& offshore,
                                                        int y) const {
    const int count = job_.side();
    const Color tint = job_.map.palette.shallows;
    const Color foam = job_.map.palette.foam;
    const Row depth = depth_->row(y);
    Scanline seen;
    for (int x = 0; x < count; ++x) {
        const float net = water.relief[x];
        const float shallow = (1 - depth[x]) * (1 - depth[x]);
        const float murk = saturate(0.16F + 1.4F * depth[x] + 0.17F * saturate(offshore[x]));
        const float lit_bed = (1 - murk) * (0.8F + 0.3F * net);
        const float wash = saturate(1.15F - offshore[x] * 3.4F) * (0.3F + 0.6F * net);
        const float breaker = saturate(1 - std::abs(offshore[x] - 0.7F) * 4) * saturate(net * 1.2F - 0.2F) * 0.4F;
        const float white = 0.7F * wash + breaker;
        seen.red[x] = mix((water.red[x] + tint.red * shallow) * murk + bed.red[x] * lit_bed * 0.8F, foam.red, white);
        seen.green[x] = mix((water.green[x] + tint.green * shallow) * murk + bed.green[x] * lit_bed, foam.green, white);
        seen.blue[x] = mix((water.blue[x] + tint.blue * shallow) * murk + bed.blue[x] * lit_bed, foam.blue, white);
    }
    for (const auto plane : {&Scanline::red, &Scanline::green, &Scanline::blue}) {
        std::copy_n((seen.*plane).begin(), count, (water.*plane).begin());
    }
}

CRATERLINE_ALSO_FOR_AVX2 void LiquidLayer::apply(Scanline& strip, int y) const {
    if (pools_.empty() || !reaches_[job_.cell_row(y)]) { return; }
    const int count = job_.side();
    const float pixels_per_cell = static_cast<float>(count) / cells_per_tile;
    Row offshore = offshore_->row(y);
    Row damp;
    for (int x = 0; x < count; ++x) {
        offshore[x] += 0.7F * (0.5F - strip.relief[x]);
        damp[x] = 1 - 0.3F * saturate(1.4F + 1.6F * offshore[x]);
    }
    brighten(strip, damp, count);
    for (const Pool& pool : pools_) {
        Scanline surface = pool.surface.row(y);
        if (pool.material == Material::water) { add_shallows(surface, strip, offshore, y); }
        Row opacity = pool.share.row(y);
        const float edge =
            pool.material == Material::space ? 0.8F : 0.5F * pixels_per_cell; // the ground falls away into the dark
        for (int x = 0; x < count; ++x) {
            opacity[x] = saturate(opacity[x] * 6 - 2.5F) * saturate(offshore[x] * edge + 0.5F);
            surface.relief[x] = 0.5F;
        }
        cover(strip, surface, opacity, count);
    }
}

} // namespace craterline::paint
