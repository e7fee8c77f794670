#include "view/terrain/layers/creep_layer.hpp"

namespace craterline::paint {
namespace {

// A weighted share of the tiles around. A wider reach would let the cells of the lattice's ring see a tile that is no
// neighbour, and the two sides of a border would disagree.
float creep_share(CreepNeighbours around, CellPoint cell) {
    constexpr float reach = 1.375F; // tiles
    float covered = 0;
    float total = 0;
    float core = 0; // keeps a lone tile from being smoothed away
    for_each_point(TileRect{-1, -1, 2, 2}, [&](TilePoint tile) {
        const float dx = (cell.x + 0.5F) / cells_per_tile - 0.5F - tile.x;
        const float dy = (cell.y + 0.5F) / cells_per_tile - 0.5F - tile.y;
        const float square = dx * dx + dy * dy;
        const float weight = positive(1 - square / (reach * reach));
        total += weight;
        if (!around.has(tile)) { return; }
        covered += weight;
        core = std::max(core, 0.9F - 2 * square);
    });
    return std::max(covered / total, core);
}

Lattice growth_of(const TileJob& job, CreepNeighbours around) {
    Lattice growth = lattice_of({0, 0}, [&](CellPoint cell) { return creep_share(around, cell); });
    const Lattice lobes = job.map.fine.around(job.tile, 53);
    for (std::size_t i = 0; i < growth.size(); ++i) {
        growth[i] *= 1 + (1 - growth[i]) * std::clamp(1.5F * lobes[i], -1.0F, 1.3F);
    }
    return growth;
}

// The rise of a noise from one cell to the next, `way` being a cell across or down.
Lattice rise_of(const TileJob& job, const NoiseTable& noise, std::uint32_t seed, CellPoint way) {
    Lattice rise = noise.around(job.tile, seed, way);
    const Lattice behind = noise.around(job.tile, seed, CellPoint{} - way);
    for (std::size_t i = 0; i < rise.size(); ++i) { rise[i] = 0.5F * (rise[i] - behind[i]); }
    return rise;
}

// Mounds of flesh, lit from the north-west.
Lattice light_on_mounds(const TileJob& job) {
    Lattice light = rise_of(job, job.map.broad, 54, {1, 1});
    const Lattice folds = rise_of(job, job.map.fine, 55, {1, 1});
    for (std::size_t i = 0; i < light.size(); ++i) { light[i] = 1 + 0.9F * light[i] + 0.45F * folds[i]; }
    return light;
}

} // namespace

CreepLayer::Vessels CreepLayer::trace_vessels(const TileJob& job, const NoiseTable& noise, std::uint32_t seed,
                                              float radius) {
    const float shown = std::max(radius, 0.8F * cells_per_tile / job.side());
    const Lattice east = rise_of(job, noise, seed, {1, 0});
    const Lattice south = rise_of(job, noise, seed, {0, 1});
    Lattice width = job.map.broad.around(job.tile, seed + 10);
    Lattice sunward;
    for (std::size_t i = 0; i < width.size(); ++i) {
        const float steepness = std::sqrt(east[i] * east[i] + south[i] * south[i] + 1e-4F);
        width[i] = shown * steepness * std::max(0.35F, 1 + 0.7F * width[i]);
        sunward[i] = -0.707F * (east[i] + south[i]) / steepness;
    }
    return {SplineField(noise.around(job.tile, seed), job.spline), SplineField(width, job.spline),
            SplineField(sunward, job.spline), radius / shown};
}

CreepLayer::CreepLayer(const TileJob& job, CreepNeighbours around)
    : job_(job),
      flesh_(job, Material::creep),
      arteries_(trace_vessels(job, job.map.broad, 50, 0.42F)),
      veins_(trace_vessels(job, job.map.fine, 51, 0.15F)),
      flush_(job.map.broad.around(job.tile, 52), job.spline),
      mounds_(light_on_mounds(job), job.spline) {
    if (!around.all()) { growth_.emplace(growth_of(job, around), job.spline); }
}

CRATERLINE_ALSO_FOR_AVX2 void CreepLayer::swell(const Vessels& vessels, Scanline& flesh, Row& bulk, int y) const {
    const int count = job_.side();
    const Color skin = job_.map.palette[Material::creep].colors[1];
    const Color shine = job_.map.palette[Material::creep].colors[2];
    const Row value = vessels.value.row(y);
    const Row width = vessels.width.row(y);
    const Row sunward = vessels.sunward.row(y);
    const float most = vessels.strength;
    for (int x = 0; x < count; ++x) {
        // They dive under the lobes, which also opens the rings that a noise draws.
        const float strength = most * saturate(2.3F - 2.1F * flesh.relief[x]);
        const float across = value[x] / width[x] + 1.1F * (flesh.relief[x] - 0.5F);
        const float body = positive(1 - across * across);
        const float facing = 2 * saturate(0.5F + 0.5F * across * sunward[x]) - 1;
        const float cover = 0.66F * saturate(1.5F * body) * strength;
        const float kept = (1 - cover) * (1 - strength * (0.26F - 0.2F * facing) * saturate(2.2F - std::abs(across)));
        const float lit = cover * (0.55F + 0.3F * body + 0.55F * facing);
        const float glint = cover * saturate(1 - 3.2F * std::abs(facing - 0.4F)) * 0.6F * flesh.relief[x];
        flesh.red[x] = flesh.red[x] * kept + skin.red * lit * 1.08F + shine.red * glint;
        flesh.green[x] = flesh.green[x] * kept + skin.green * lit + shine.green * glint;
        flesh.blue[x] = flesh.blue[x] * kept + skin.blue * lit + shine.blue * glint;
        bulk[x] += strength * saturate(1.3F - 0.55F * std::abs(across));
    }
}

CRATERLINE_ALSO_FOR_AVX2 Scanline CreepLayer::flesh_row(Row& bulk, int y) const {
    const int count = job_.side();
    Scanline flesh = flesh_.row(y);
    std::fill_n(bulk.begin(), count, 0.0F);
    swell(veins_, flesh, bulk, y);
    swell(arteries_, flesh, bulk, y);
    const Row flush = flush_.row(y);
    const Row mounds = mounds_.row(y);
    for (int x = 0; x < count; ++x) {
        const float light = positive(mounds[x]);
        flesh.red[x] *= light * (1 + 0.22F * flush[x]);
        flesh.green[x] *= light * (1 + 0.12F * flush[x]);
        flesh.blue[x] *= light * (1 + 0.08F * flush[x]);
    }
    return flesh;
}

Scanline CreepLayer::row(int y) const {
    Row bulk;
    return flesh_row(bulk, y);
}

CRATERLINE_ALSO_FOR_AVX2 void CreepLayer::apply(Scanline& strip, int y) const {
    constexpr float edge = 0.36F; // of growth
    const int count = job_.side();
    const float sharpness = 2 + 50 * job_.sharpness();
    Row bulk;
    Scanline flesh = flesh_row(bulk, y);
    const Row growth = growth_->row(y);
    Row opacity;
    Row stain;
    Row lip;
    for (int x = 0; x < count; ++x) {
        // The middle of the creep is always covered, and where there is no growth nothing is.
        const float reach = 0.26F * saturate(bulk[x]) + 0.3F * (flesh.relief[x] - 0.5F);
        const float inside = growth[x] - edge + reach * saturate(growth[x] * 7);
        opacity[x] = saturate(inside * sharpness + 0.5F);
        stain[x] = 1 - 0.55F * saturate(growth[x] * 6) * saturate(1 + inside * 2.6F);
        lip[x] = 1 - 0.4F * saturate(1 - inside * 14) + 0.25F * saturate(1 - std::abs(inside - 0.13F) * 11);
    }
    brighten(strip, stain, count);
    brighten(flesh, lip, count);
    cover(strip, flesh, opacity, count);
}

} // namespace craterline::paint
