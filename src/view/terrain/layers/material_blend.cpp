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

Color tint_of(Look look, std::size_t patch) {
    return look == Look::grass ? grass_tints[patch] : patches[is_soil(look) ? patch : 0].tint;
}

// A weight up to this never wins a pixel.
constexpr float faint = 0.12F;

Lattice everywhere() {
    Lattice lattice;
    lattice.fill(1);
    return lattice;
}

} // namespace

Blend::Layer::Layer(const Job& job, Look look, std::size_t patch, const Lattice& lattice)
    : texels(job.texels_of(look, patches[patch].shift)),
      inks(job.scenery.palette[look].colors, tint_of(look, patch)),
      weight(lattice, job.spline),
      reaches(rows_above(lattice, faint)) {}

Blend::Blend(const Job& job, std::span<const Claim> claims) : side_(job.side()) {
    Lattice strongest;
    strongest.fill(1e-6F);
    for (const Claim& claim : claims) {
        for (std::size_t i = 0; i < strongest.size(); ++i) { strongest[i] = std::max(strongest[i], claim.weight[i]); }
    }
    layers_.reserve(2 * claims.size());
    for (const Claim& claim : claims) {
        // A claim far behind the strongest could never show, and dropping it saves a layer.
        Lattice weight;
        for (std::size_t i = 0; i < weight.size(); ++i) {
            weight[i] = positive(claim.weight[i] / strongest[i] - 0.1F) / 0.9F;
        }
        if (most_of(weight) <= faint) { continue; }
        add_shuffled(job, claim.look, weight);
    }
    // Soil under paving may have no weight anywhere.
    if (layers_.empty()) { layers_.emplace_back(job, claims.front().look, 0, everywhere()); }
}

Blend::Blend(const Job& job, Look look) : Blend(job, std::array{Claim{look, everywhere()}}) {}

CRATERLINE_ALSO_FOR_AVX2 void Blend::add_shuffled(const Job& job, Look look, const Lattice& weight) {
    Lattice patch = job.scenery.broad.around(job.tile, 20 + index_of(look));
    for (float& value : patch) { value = saturate(0.5F + 0.33F * value) * (patches.size() - 1); }
    const auto [least, most] = std::ranges::minmax(patch);
    for (int index = round_to_int(least - 0.2F); index <= round_to_int(most + 0.2F); ++index) {
        Lattice own;
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i] = weight[i] * saturate((0.64F - std::abs(patch[i] - index)) / 0.14F);
        }
        if (most_of(own) > faint) { layers_.emplace_back(job, look, index, own); }
    }
}

// A high power of the weight, so that the sum of the layers is nearly all the winner's. Coarse levels take a lower
// power, since a border that is sharper than a pixel would show as steps.
CRATERLINE_ALSO_FOR_AVX2 Row Blend::strength_of(const Layer& layer, const Row& relief, int y) const {
    constexpr float bite = 1.5F;
    const int count = side_;
    Row strength = layer.weight.row(y);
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

CRATERLINE_ALSO_FOR_AVX2 Strip Blend::row(int y) const {
    const int count = side_;
    const auto reaches = [cell = y * cells_per_tile / count](const Layer& layer) { return layer.reaches[cell]; };
    // Where none reaches, paving hides whichever is read.
    const auto first = std::find_if(layers_.begin(), layers_.end() - 1, reaches);
    Strip blended = first->row(y, count);
    if (std::none_of(first + 1, layers_.end(), reaches)) { return blended; }
    Row total = strength_of(*first, blended.relief, y);
    for (const Layer& layer : std::span(first + 1, layers_.end())) {
        if (!reaches(layer)) { continue; }
        const Strip strip = layer.row(y, count);
        Row share = strength_of(layer, strip.relief, y);
        for (int x = 0; x < count; ++x) {
            total[x] += share[x];
            share[x] /= total[x];
        }
        cover(blended, strip, share, count);
    }
    return blended;
}

} // namespace craterline::paint
