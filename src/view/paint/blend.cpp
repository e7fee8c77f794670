#include "view/paint/blend.hpp"

namespace craterline::paint {
namespace {

// A material repeats every few tiles, so patches of the map read it from different places.
constexpr std::array<TilePoint, 6> shuffles{{{0, 0}, {2, 1}, {1, 3}, {3, 2}, {0, 2}, {2, 3}}};

Lattice everywhere() {
    Lattice lattice;
    lattice.fill(1);
    return lattice;
}

} // namespace

Strip read_strip(MaterialRow texels, const Colors& colors, int count) {
    const auto [a, b, c] = colors;
    Strip strip;
    for (int x = 0; x < count; ++x) {
        const float first = texels.first[x] * (1 / material_full_amount);
        const float second = texels.second[x] * (1 / material_full_amount);
        const float third = texels.third[x] * (1 / material_full_amount);
        strip.red[x] = first * a.red + second * b.red + third * c.red;
        strip.green[x] = first * a.green + second * b.green + third * c.green;
        strip.blue[x] = first * a.blue + second * b.blue + third * c.blue;
        strip.relief[x] = texels.relief[x] * (1.0F / 255);
    }
    return strip;
}

void cover(Strip& below, const Strip& above, const Row& opacity, int count) {
    for (const auto plane : {&Strip::red, &Strip::green, &Strip::blue, &Strip::relief}) {
        for (int x = 0; x < count; ++x) { (below.*plane)[x] = mix((below.*plane)[x], (above.*plane)[x], opacity[x]); }
    }
}

void brighten(Strip& strip, const Row& factor, int count) {
    for (int x = 0; x < count; ++x) {
        const float by = factor[x];
        strip.red[x] *= by;
        strip.green[x] *= by;
        strip.blue[x] *= by;
    }
}

Blend::Layer::Layer(const Job& job, Look look, TilePoint shift, const Lattice& lattice)
    : colors(&job.scenery.palette[look].colors), weight(lattice, job.spline) {
    const GroundMaterial& material = *job.scenery.palette[look].material;
    const TilePoint tile = job.tile + shift;
    level = material.level(job.side());
    corner = {static_cast<int>(static_cast<unsigned>(tile.x) % material.tiles().width) * job.side(),
              static_cast<int>(static_cast<unsigned>(tile.y) % material.tiles().height) * job.side()};
}

Blend::Blend(const Job& job, std::span<const Claim> claims, Border border) : side_(job.side()), border_(border) {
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
            weight[i] = positive(claim.weight[i] / strongest[i] - 0.2F) * 1.25F;
        }
        if (most_of(weight) <= 0) { continue; }
        if (border == Border::ragged && claim.look != Look::ruins) {
            add_shuffled(job, claim.look, weight);
        } else {
            layers_.emplace_back(job, claim.look, TilePoint{}, weight);
        }
    }
}

Blend::Blend(const Job& job, Look look, Border border) : Blend(job, std::array{Claim{look, everywhere()}}, border) {}

void Blend::add_shuffled(const Job& job, Look look, const Lattice& weight) {
    Lattice patch = job.scenery.broad.around(job.tile, 20 + index_of(look));
    for (float& value : patch) { value = saturate(0.5F + 0.45F * value) * (shuffles.size() - 1); }
    const auto [least, most] = std::ranges::minmax(patch);
    for (int index = round_to_int(least - 0.2F); index <= round_to_int(most + 0.2F); ++index) {
        Lattice own;
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i] = weight[i] * saturate((0.7F - std::abs(patch[i] - index)) * 5);
        }
        if (most_of(own) > 1e-3F) { layers_.emplace_back(job, look, shuffles[index], own); }
    }
}

// A high power of the weight, so that the sum of the layers is nearly all the winner's. Coarse levels take a lower
// power, since a border that is sharper than a pixel would show as steps.
Row Blend::strength_of(const Layer& layer, const Row& relief, int y) const {
    const float bite = border_ == Border::ragged ? 1.5F : 0;
    const int count = side_;
    Row strength = layer.weight.row(y);
    for (int x = 0; x < count; ++x) {
        // The floor keeps the powers clear of denormal numbers, which are slow.
        const float score = 0.32F + strength[x] * (1 + bite * (relief[x] - 0.5F));
        const float square = score * score;
        strength[x] = (square * square) * (square * square);
    }
    for (const int least_side : {8, 48}) {
        if (count < least_side) { break; }
        for (int x = 0; x < count; ++x) { strength[x] *= strength[x]; }
    }
    return strength;
}

Strip Blend::row(int y) const {
    const int count = side_;
    Strip blended = layers_.front().row(y, count);
    if (layers_.size() == 1) { return blended; }
    Row total = strength_of(layers_.front(), blended.relief, y);
    Row joint;
    std::fill_n(joint.begin(), count, 1.0F);
    for (const Layer& layer : std::span(layers_).subspan(1)) {
        const Strip strip = layer.row(y, count);
        Row share = strength_of(layer, strip.relief, y);
        for (int x = 0; x < count; ++x) {
            total[x] += share[x];
            share[x] /= total[x];
            joint[x] = mix(joint[x], 1, share[x]) - 1.6F * share[x] * (1 - share[x]);
        }
        cover(blended, strip, share, count);
    }
    if (border_ == Border::jointed && count >= 16) { brighten(blended, joint, count); }
    return blended;
}

} // namespace craterline::paint
