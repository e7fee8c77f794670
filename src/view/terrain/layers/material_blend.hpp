// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_MATERIAL_BLEND) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_MATERIAL_BLEND
#undef CRATERLINE_MATERIAL_BLEND
#else
#define CRATERLINE_MATERIAL_BLEND
#endif

#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Texture splatting by height. Each material has a weight at each cell, and at each pixel the one with most weight
// wins, helped by its own relief, so that borders follow blades and stones. A material repeats every few tiles, so it
// is splatted as several patches, which a noise picks among and which read it from different places.
class MaterialBlend {
public:
    struct Weighted {
        Material material;
        Lattice weight;
    };

    MaterialBlend(const TileJob& job, std::span<const Weighted> materials) : side_(job.side()) {
        constexpr float no_weight = 1e-6F;
        constexpr float least_share = 0.1F; // of the strongest; one further behind could never show
        Lattice strongest;
        strongest.fill(no_weight);
        for (const Weighted& each : materials) {
            for (std::size_t i = 0; i < strongest.size(); ++i) {
                strongest[i] = std::max(strongest[i], each.weight[i]);
            }
        }
        splats_.reserve(2 * materials.size());
        for (const Weighted& each : materials) {
            Lattice weight;
            for (std::size_t i = 0; i < weight.size(); ++i) {
                weight[i] = positive(each.weight[i] / strongest[i] - least_share) / (1 - least_share);
            }
            if (most_of(weight) > faint) { add_patches(job, each.material, weight); }
        }
        // Soil under paving may have no weight anywhere.
        if (splats_.empty()) { splats_.emplace_back(job, materials.front().material, 0, everywhere()); }
    }
    // One material over the whole tile.
    MaterialBlend(const TileJob& job, Material material)
        : MaterialBlend(job, std::array{Weighted{material, everywhere()}}) {}

    Scanline row(int y) const {
        const int count = side_;
        const auto reaches = [cell = y * cells_per_tile / count](const Splat& splat) { return splat.reaches[cell]; };
        // Where none reaches, paving hides whichever is read.
        const auto first = std::find_if(splats_.begin(), splats_.end() - 1, reaches);
        Scanline blended = first->row(y, count);
        if (std::none_of(first + 1, splats_.end(), reaches)) { return blended; }

        Row total = strength_of(*first, blended.relief, y);
        for (const Splat& splat : std::span(first + 1, splats_.end())) {
            if (!reaches(splat)) { continue; }
            const Scanline line = splat.row(y, count);
            Row share = strength_of(splat, line.relief, y);
            for (int x = 0; x < count; ++x) {
                total[x] += share[x];
                share[x] /= total[x];
            }
            cover(blended, line, share, count);
        }
        return blended;
    }

private:
    struct Patch {
        TilePoint shift;
        Color soil_tint, grass_tint; // grass varies far more, from lush to parched
    };
    static constexpr std::array<Patch, 6> patches{{{{0, 0}, {1, 1, 1}, {0.8F, 0.88F, 0.95F}},
                                                   {{2, 1}, {0.93F, 0.95F, 0.95F}, {0.89F, 0.94F, 0.98F}},
                                                   {{1, 3}, {0.98F, 0.99F, 1}, {0.98F, 0.99F, 1}},
                                                   {{3, 2}, {1.04F, 1.02F, 1}, {1.08F, 1.03F, 1}},
                                                   {{0, 2}, {1.08F, 1.055F, 1.02F}, {1.19F, 1.07F, 1.02F}},
                                                   {{2, 3}, {1.04F, 1.03F, 1.04F}, {1.3F, 1.1F, 1.08F}}}};
    static constexpr float faint = 0.12F; // a weight up to this never wins a pixel

    struct Splat {
        Splat(const TileJob& job, Material material, std::size_t patch, const Lattice& lattice)
            : texels(job.texels_of(material, patches[patch].shift)),
              colors(job.map.palette[material].colors, tint_of(material, patch)),
              weight(lattice, job.spline),
              reaches(rows_above(lattice, faint)) {}
        Scanline row(int y, int side) const { return read_scanline(texels.row({0, y}), colors, side); }

        MaterialStrip texels;
        MaterialColors colors;
        SplineField weight;
        CellRows reaches;
    };

    static Color tint_of(Material material, std::size_t patch) {
        if (material == Material::grass) { return patches[patch].grass_tint; }
        return patches[is_soil(material) ? patch : 0].soil_tint;
    }

    static Lattice everywhere() {
        Lattice lattice;
        lattice.fill(1);
        return lattice;
    }

    void add_patches(const TileJob& job, Material material, const Lattice& weight) {
        constexpr float spread_of_noise = 0.33F;
        // in patches
        constexpr float half_width = 0.64F;
        constexpr float fade = 0.14F;
        constexpr float margin = 0.2F;
        Lattice patch = job.noise(job.map.broad, 20 + index_of(material));
        for (float& value : patch) { value = coverage(spread_of_noise * value) * (patches.size() - 1); }
        const auto [least, most] = std::ranges::minmax(patch);
        for (int index = round_to_int(least - margin); index <= round_to_int(most + margin); ++index) {
            Lattice own;
            for (std::size_t i = 0; i < own.size(); ++i) {
                own[i] = weight[i] * saturate((half_width - std::abs(patch[i] - index)) / fade);
            }
            if (most_of(own) > faint) { splats_.emplace_back(job, material, index, own); }
        }
    }

    // A high power of the weight, so that the sum of the splats is nearly all the winner's. Coarse levels take a lower
    // power, since a border that is sharper than a pixel would show as steps.
    Row strength_of(const Splat& splat, const Row& relief, int y) const {
        constexpr float relief_weight = 1.5F;
        constexpr float least_score = 0.28F; // keeps the powers clear of denormal numbers, which are slow
        constexpr int least_sharp_side = 16;
        const int count = side_;
        Row strength = splat.weight.row(y);
        const auto eighth_power = [&](int x) {
            return square(
                square(square(least_score + strength[x] * (1 - relief_weight / 2 + relief_weight * relief[x]))));
        };
        if (count < least_sharp_side) {
            for (int x = 0; x < count; ++x) { strength[x] = eighth_power(x); }
        } else {
            for (int x = 0; x < count; ++x) { strength[x] = square(eighth_power(x)); }
        }
        return strength;
    }

    int side_;
    std::vector<Splat> splats_;
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
