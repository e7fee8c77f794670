#include "view/terrain/layers/material_blend.hpp"

namespace craterline::paint {
namespace {

// A material repeats every few tiles, so patches of the map read it from different places, in different shades.
struct Patch {
    TilePoint shift;
    Color tint;
};
constexpr std::array<Patch, 6> patches{{{{0, 0}, {1, 1, 1}},
                                        {{2, 1}, {0.93F, 0.95F, 0.95F}},
                                        {{1, 3}, {0.98F, 0.99F, 1}},
                                        {{3, 2}, {1.04F, 1.02F, 1}},
                                        {{0, 2}, {1.08F, 1.055F, 1.02F}},
                                        {{2, 3}, {1.04F, 1.03F, 1.04F}}}};

// Grass varies far more, from lush to parched.
constexpr std::array<Color, patches.size()> grass_tints{{{0.8F, 0.88F, 0.95F},
                                                         {0.89F, 0.94F, 0.98F},
                                                         {0.98F, 0.99F, 1},
                                                         {1.08F, 1.03F, 1},
                                                         {1.19F, 1.07F, 1.02F},
                                                         {1.3F, 1.1F, 1.08F}}};

Color tint_of(Material material, std::size_t patch) {
    return material == Material::grass ? grass_tints[patch] : patches[is_soil(material) ? patch : 0].tint;
}

// A weight up to this never wins a pixel.
constexpr float faint = 0.12F;

Lattice everywhere() {
    Lattice lattice;
    lattice.fill(1);
    return lattice;
}

} // namespace

MaterialBlend::Splat::Splat(const TileJob& job, Material material, std::size_t patch, const Lattice& lattice)
    : texels(job.texels_of(material, patches[patch].shift)),
      colors(job.map.palette[material].colors, tint_of(material, patch)),
      weight(lattice, job.spline),
      reaches(rows_above(lattice, faint)) {}

MaterialBlend::MaterialBlend(const TileJob& job, std::span<const Weighted> claims) : side_(job.side()) {
    Lattice strongest;
    strongest.fill(1e-6F);
    for (const Weighted& claim : claims) {
        for (std::size_t i = 0; i < strongest.size(); ++i) { strongest[i] = std::max(strongest[i], claim.weight[i]); }
    }
    splats_.reserve(2 * claims.size());
    for (const Weighted& claim : claims) {
        // A claim far behind the strongest could never show, and dropping it saves a layer.
        Lattice weight;
        for (std::size_t i = 0; i < weight.size(); ++i) {
            weight[i] = positive(claim.weight[i] / strongest[i] - 0.1F) / 0.9F;
        }
        if (most_of(weight) <= faint) { continue; }
        add_shuffled(job, claim.material, weight);
    }
    // Soil under paving may have no weight anywhere.
    if (splats_.empty()) { splats_.emplace_back(job, claims.front().material, 0, everywhere()); }
}

MaterialBlend::MaterialBlend(const TileJob& job, Material material)
    : MaterialBlend(job, std::array{Weighted{material, everywhere()}}) {}

CRATERLINE_ALSO_FOR_AVX2 void MaterialBlend::add_shuffled(const TileJob& job, Material material,
                                                          const Lattice& weight) {
    Lattice patch = job.map.broad.around(job.tile, 20 + index_of(material));
    for (float& value : patch) { value = saturate(0.5F + 0.33F * value) * (patches.size() - 1); }
    const auto [least, most] = std::ranges::minmax(patch);
    for (int index = round_to_int(least - 0.2F); index <= round_to_int(most + 0.2F); ++index) {
        Lattice own;
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i] = weight[i] * saturate((0.64F - std::abs(patch[i] - index)) / 0.14F);
        }
        if (most_of(own) > faint) { splats_.emplace_back(job, material, index, own); }
    }
}

// A high power of the weight, so that the sum of the layers is nearly all the winner's. Coarse levels take a lower
// power, since a border that is sharper than a pixel would show as steps.
CRATERLINE_ALSO_FOR_AVX2 Row MaterialBlend::strength_of(const Splat& splat, const Row& relief, int y) const {
    constexpr float bite = 1.5F;
    const int count = side_;
    Row strength = splat.weight.row(y);
    const auto eighth_power = [&](int x) {
        // The floor keeps the powers clear of denormal numbers, which are slow.
        const float score = 0.28F + strength[x] * (1 - bite / 2 + bite * relief[x]);
        const float square = score * score;
        return (square * square) * (square * square);
    };
    if (count < 16) {
        for (int x = 0; x < count; ++x) { strength[x] = eighth_power(x); }
    } else {
        for (int x = 0; x < count; ++x) { strength[x] = eighth_power(x) * eighth_power(x); }
    }
    return strength;
}

CRATERLINE_ALSO_FOR_AVX2 Scanline MaterialBlend::row(int y) const {
    const int count = side_;
    const auto reaches = [cell = y * cells_per_tile / count](const Splat& splat) { return splat.reaches[cell]; };
    // Where none reaches, paving hides whichever is read.
    const auto first = std::find_if(splats_.begin(), splats_.end() - 1, reaches);
    Scanline blended = first->row(y, count);
    if (std::none_of(first + 1, splats_.end(), reaches)) { return blended; }
    Row total = strength_of(*first, blended.relief, y);
    for (const Splat& splat : std::span(first + 1, splats_.end())) {
        if (!reaches(splat)) { continue; }
        const Scanline strip = splat.row(y, count);
        Row share = strength_of(splat, strip.relief, y);
        for (int x = 0; x < count; ++x) {
            total[x] += share[x];
            share[x] /= total[x];
        }
        cover(blended, strip, share, count);
    }
    return blended;
}

} // namespace craterline::paint
