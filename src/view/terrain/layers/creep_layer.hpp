// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_CREEP_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_CREEP_LAYER
#undef CRATERLINE_CREEP_LAYER
#else
#define CRATERLINE_CREEP_LAYER
#endif

#include "view/terrain/layers/material_blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Creep: a fleshy material on low mounds, with vessels that run where a noise is 0, so that they never repeat or end at
// a tile's border. At its edge, `growth` falls to 0; lobes and vessels reach out beyond the rest, and stain the ground.
class CreepLayer {
public:
    CreepLayer(const TileJob& job, CreepNeighbours neighbours)
        : job_(job),
          flesh_(job, Material::creep),
          arteries_(trace_vessels(job.map.broad, 50, artery_radius)),
          veins_(trace_vessels(job.map.fine, 51, vein_radius)),
          flush_(job.noise(job.map.broad, 52), job.spline),
          mounds_(light_on_mounds(), job.spline) {
        if (!neighbours.all()) { growth_.emplace(growth_of(neighbours), job.spline); }
    }

    // For a tile with creep all round, where no other layer shows.
    Scanline row(int y) const {
        Row bulk;
        return flesh_row(bulk, y);
    }

    // For any other.
    void apply(Scanline& line, int y) const {
        constexpr float growth_at_edge = 0.36F;
        constexpr float least_sharpness = 2;
        constexpr float edge_sharpness = 50;
        constexpr float vessel_reach = 0.26F;
        constexpr float lobe_reach = 0.3F;
        constexpr float reach_per_growth = 7;
        constexpr float stain_shade = 0.55F;
        constexpr float stain_per_growth = 6;
        constexpr float stain_fade = 2.6F;
        constexpr float lip_shade = 0.4F;
        constexpr float lip_fade = 14;
        constexpr float lip_light = 0.25F;
        constexpr float lip_crest = 0.13F;
        constexpr float crest_fade = 11;
        const int count = job_.side();
        const float sharpness = least_sharpness + edge_sharpness * job_.sharpness();
        Row bulk;
        Scanline flesh = flesh_row(bulk, y);
        const Row growth = growth_->row(y);
        Row opacity;
        Row stain;
        Row lip;
        for (int x = 0; x < count; ++x) {
            // The middle of the creep is always covered, and where there is no growth nothing is.
            const float reach = vessel_reach * saturate(bulk[x]) + lobe_reach * (flesh.relief[x] - 0.5F);
            const float inside = growth[x] - growth_at_edge + reach * saturate(growth[x] * reach_per_growth);
            opacity[x] = coverage(inside * sharpness);
            stain[x] = 1 - stain_shade * saturate(growth[x] * stain_per_growth) * saturate(1 + inside * stain_fade);
            lip[x] = 1 - lip_shade * saturate(1 - inside * lip_fade) +
                     lip_light * saturate(1 - std::abs(inside - lip_crest) * crest_fade);
        }
        brighten(line, stain, count);
        brighten(flesh, lip, count);
        cover(line, flesh, opacity, count);
    }

private:
    static constexpr float artery_radius = 0.42F, vein_radius = 0.15F; // cells

    struct Vessels {
        SplineField value, width; // the two are equal at a vessel's side
        SplineField sunward;      // 1 where `value` rises straight towards the sun
        float strength;           // less where they are finer than a pixel
    };

    // A weighted share of the tiles around. A wider reach would let the cells of the lattice's ring see a tile that is
    // no neighbour, and the two sides of a border would disagree.
    static float creep_share(CreepNeighbours neighbours, CellPoint cell) {
        constexpr float reach = 1.375F; // tiles
        // keeps a lone tile from being smoothed away
        constexpr float core_share = 0.9F;
        constexpr float core_fade = 2;
        float covered = 0;
        float total = 0;
        float core = 0;
        for_each_point(TileRect{-1, -1, 2, 2}, [&](TilePoint tile) {
            const float away = square((cell.x + 0.5F) / cells_per_tile - 0.5F - tile.x) +
                               square((cell.y + 0.5F) / cells_per_tile - 0.5F - tile.y);
            const float weight = positive(1 - away / square(reach));
            total += weight;
            if (!neighbours.has(tile)) { return; }
            covered += weight;
            core = std::max(core, core_share - core_fade * away);
        });
        return std::max(covered / total, core);
    }

    Lattice growth_of(CreepNeighbours neighbours) const {
        constexpr float lobe_size = 1.5F;
        constexpr float deepest_bay = -1;
        constexpr float longest_lobe = 1.3F;
        Lattice growth = lattice_of({0, 0}, [&](CellPoint cell) { return creep_share(neighbours, cell); });
        const Lattice lobes = job_.noise(job_.map.fine, 53);
        for (std::size_t i = 0; i < growth.size(); ++i) {
            growth[i] *= 1 + (1 - growth[i]) * std::clamp(lobe_size * lobes[i], deepest_bay, longest_lobe);
        }
        return growth;
    }

    // The rise of a noise from one cell to the next, `way` being a cell across or down.
    Lattice rise_of(const NoiseTable& noise, std::uint32_t seed, CellPoint way) const {
        Lattice rise = noise_lattice(noise, job_.tile, seed, way);
        const Lattice behind = noise_lattice(noise, job_.tile, seed, CellPoint{} - way);
        for (std::size_t i = 0; i < rise.size(); ++i) { rise[i] = (rise[i] - behind[i]) / 2; }
        return rise;
    }

    // From the north-west.
    Lattice light_on_mounds() const {
        constexpr float mound_light = 0.9F;
        constexpr float fold_light = 0.45F;
        Lattice light = rise_of(job_.map.broad, 54, {1, 1});
        const Lattice folds = rise_of(job_.map.fine, 55, {1, 1});
        for (std::size_t i = 0; i < light.size(); ++i) {
            light[i] = 1 + mound_light * light[i] + fold_light * folds[i];
        }
        return light;
    }

    Vessels trace_vessels(const NoiseTable& noise, std::uint32_t seed, float radius) const {
        constexpr float least_radius = 0.8F; // pixels
        constexpr float least_steepness_squared = 1e-4F;
        constexpr float thinnest = 0.35F;
        constexpr float swelling = 0.7F;
        constexpr float diagonal = 0.707F;
        const float shown = std::max(radius, least_radius * cells_per_tile / job_.side());
        const Lattice east = rise_of(noise, seed, {1, 0});
        const Lattice south = rise_of(noise, seed, {0, 1});
        Lattice width = job_.noise(job_.map.broad, seed + 10);
        Lattice sunward;
        for (std::size_t i = 0; i < width.size(); ++i) {
            const float steepness = std::sqrt(square(east[i]) + square(south[i]) + least_steepness_squared);
            width[i] = shown * steepness * std::max(thinnest, 1 + swelling * width[i]);
            sunward[i] = -diagonal * (east[i] + south[i]) / steepness;
        }
        return {SplineField(job_.noise(noise, seed), job_.spline), SplineField(width, job_.spline),
                SplineField(sunward, job_.spline), radius / shown};
    }

    // Lights each vessel as a wet tube, which shades the flesh beside it. Adds to `bulk` where they are. `across`
    // counts radii from a vessel's middle.
    void add_vessels(const Vessels& vessels, Scanline& flesh, Row& bulk, int y) const {
        // under the lobes, which opens the rings that a noise draws
        constexpr float surfacing = 2.3F;
        constexpr float diving = 2.1F;
        constexpr float roughness = 1.1F;
        constexpr float most_cover = 0.66F;
        constexpr float cover_per_body = 1.5F;
        constexpr float shade_beside = 0.26F;
        constexpr float sunny_side = 0.2F;
        constexpr float shade_reach = 2.2F;
        constexpr float ambient = 0.55F;
        constexpr float body_light = 0.3F;
        constexpr float sunlight = 0.55F;
        constexpr float redness = 1.08F;
        constexpr float glint_at = 0.4F;
        constexpr float glint_fade = 3.2F;
        constexpr float glint_light = 0.6F;
        constexpr float bulk_at_middle = 1.3F;
        constexpr float bulk_fade = 0.55F;
        const int count = job_.side();
        const Color skin = job_.map.palette[Material::creep].colors[1];
        const Color shine = job_.map.palette[Material::creep].colors[2];
        const Row value = vessels.value.row(y);
        const Row width = vessels.width.row(y);
        const Row sunward = vessels.sunward.row(y);
        const float most = vessels.strength;
        for (int x = 0; x < count; ++x) {
            const float strength = most * saturate(surfacing - diving * flesh.relief[x]);
            const float across = value[x] / width[x] + roughness * (flesh.relief[x] - 0.5F);
            const float body = positive(1 - across * across);
            const float facing = 2 * coverage(0.5F * across * sunward[x]) - 1;
            const float covered = most_cover * saturate(cover_per_body * body) * strength;
            const float shade =
                strength * (shade_beside - sunny_side * facing) * saturate(shade_reach - std::abs(across));
            const float kept = (1 - covered) * (1 - shade);
            const float lit = covered * (ambient + body_light * body + sunlight * facing);
            const float glint =
                covered * saturate(1 - glint_fade * std::abs(facing - glint_at)) * glint_light * flesh.relief[x];
            flesh.red[x] = flesh.red[x] * kept + skin.red * lit * redness + shine.red * glint;
            flesh.green[x] = flesh.green[x] * kept + skin.green * lit + shine.green * glint;
            flesh.blue[x] = flesh.blue[x] * kept + skin.blue * lit + shine.blue * glint;
            bulk[x] += strength * saturate(bulk_at_middle - bulk_fade * std::abs(across));
        }
    }

    Scanline flesh_row(Row& bulk, int y) const {
        constexpr Color flushed{0.22F, 0.12F, 0.08F};
        const int count = job_.side();
        Scanline flesh = flesh_.row(y);
        std::fill_n(bulk.begin(), count, 0.0F);
        add_vessels(veins_, flesh, bulk, y);
        add_vessels(arteries_, flesh, bulk, y);
        const Row flush = flush_.row(y);
        const Row mounds = mounds_.row(y);
        for (int x = 0; x < count; ++x) {
            const float light = positive(mounds[x]);
            flesh.red[x] *= light * (1 + flushed.red * flush[x]);
            flesh.green[x] *= light * (1 + flushed.green * flush[x]);
            flesh.blue[x] *= light * (1 + flushed.blue * flush[x]);
        }
        return flesh;
    }

    const TileJob& job_;
    MaterialBlend flesh_;
    Vessels arteries_, veins_;
    SplineField flush_, mounds_;
    std::optional<SplineField> growth_; // 0 on bare ground, and about 1 deep in the creep
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
