#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

// The rectangle of a paving pattern that a point lies in.
struct Slab {
    vec2 inside{}; // from its corner
    vec2 size{};
    std::uint32_t id = 0;

    float from_side() const { return std::min(inside.x, size.x - inside.x); }
    float from_end() const { return std::min(inside.y, size.y - inside.y); }
    float edge() const { return std::min(from_side(), from_end()); }
    float trait(std::uint32_t which) const { return unit_fraction(scramble(id + which)); }
};

// Axes along the 2:1 diagonals that isometric maps are built on.
vec2 isometric(vec2 at) { return {at.y + at.x / 2, at.y - at.x / 2}; }

Slab square_slab(vec2 at, vec2 size, std::uint32_t seed) {
    const vec2 inside{fraction(at.x / size.x) * size.x, fraction(at.y / size.y) * size.y};
    return {inside, size,
            hash_position(round_to_int(at.x - inside.x) & (noise_period - 1),
                          round_to_int(at.y - inside.y) & (noise_period - 1), seed)};
}

Slab diamond_slab(vec2 at, vec2 size, std::uint32_t seed) {
    const vec2 skewed = isometric(at);
    Slab slab = square_slab(skewed, size, seed);
    // Named by where its corner is on the page, which repeats with the material.
    const vec2 corner = skewed - slab.inside;
    slab.id = hash_position(round_to_int(corner.x - corner.y) & (noise_period - 1),
                            round_to_int(corner.x + corner.y) & (2 * noise_period - 1), seed);
    return slab;
}

// Halves the slab along one axis or the other, by chance, up to `times` times.
Slab split(Slab slab, int times, float chance) {
    for (int i = 0; i < times && slab.trait(90) < chance; ++i) {
        const bool across = slab.size.x == slab.size.y ? slab.trait(91) < 0.5F : slab.size.x > slab.size.y;
        float& size = across ? slab.size.x : slab.size.y;
        float& inside = across ? slab.inside.x : slab.inside.y;
        size /= 2;
        slab.id = scramble(slab.id + (inside < size ? 1 : 2));
        if (inside >= size) { inside -= size; }
    }
    return slab;
}

float grit(vec2 at) { return tiling_noise(at, 210, 210, 201); }
float stains(vec2 at, std::uint32_t seed) { return fractal_noise(at, 6, 5, seed); }

float crack(vec2 at, float width, std::uint32_t seed) {
    return saturate(width - voronoi_cell_at(domain_warped(at, 18, 6, seed), 7, 8, seed).edge);
}

// A row of rivets, `inset` from each edge of the slab: 1 on a rivet's crown.
float rivets(const Slab& slab, float inset, float pitch) {
    const float away = std::min(length(vec2{slab.from_side() - inset, off_multiple(slab.inside.y - pitch / 2, pitch)}),
                                length(vec2{slab.from_end() - inset, off_multiple(slab.inside.x - pitch / 2, pitch)}));
    return smoothstep(2.2F, 0.6F, away);
}

// Cut stone or concrete, chipped along its joints, where the accent colour gathers.
HeightTexel masonry(vec2 at, const Slab& slab, float wear, std::uint32_t seed) {
    const float edge = slab.edge() - wear * 3.5F * std::max(0.0F, fractal_noise(at, 22, 3, seed));
    const float face = smoothstep(0.3F, 2.2F + wear, edge);
    const float broken = crack(at, slab.trait(2) < 0.45F * wear + 0.1F ? 1.1F : 0, seed + 1);
    const float stain = stains(at, seed + 2);
    const float tilt = dot(slab.inside - slab.size * 0.5F, {slab.trait(3) - 0.5F, slab.trait(4) - 0.5F}) * 0.06F * wear;
    const Pigment stone = tone(0.42F + 0.24F * slab.trait(1) + 0.3F * stain + 0.12F * grit(at));
    const float grime = smoothstep(9 + 14 * stain, 0, edge) * (0.25F + 0.4F * wear);
    return {face * (1.2F + wear + tilt) - broken + wear * 0.6F * fractal_noise(at, 30, 3, seed + 3) + 0.12F * grit(at),
            mix(stone, accent, std::max(grime, 1 - face)) * (1 - 0.3F * broken)};
}

// Steel with scuffed edges; the accent colour is its rust.
HeightTexel steel(vec2 at, const Slab& slab, std::uint32_t seed) {
    const float face = smoothstep(0.6F, 2.8F, slab.edge());
    const float stain = stains(at, seed);
    const float scratches =
        smoothstep(0.55F, 0.9F, tiling_noise(isometric(at) * 2.0F, 4, 90, seed + 1)) * smoothstep(0, 0.4F, stain);
    const float scuffed = smoothstep(6, 3, slab.edge()) * face;
    const float rust =
        smoothstep(0.15F, 0.9F, fractal_noise(at, 9, 5, seed + 2) + 0.4F * smoothstep(12, 0, slab.edge()) - 0.1F);
    const Pigment bare =
        tone(0.28F + 0.32F * slab.trait(1) + 0.3F * stain + 0.3F * scratches + 0.2F * scuffed + 0.06F * grit(at));
    return {2 * face + 0.15F * rust * grit(at) + 0.5F * tiling_noise(at, 12, 12, seed + 3),
            mix(bare, accent, 0.45F * rust) * (0.6F + 0.4F * face)};
}

void cut_vent(HeightTexel& spot, const Slab& slab, float inset) {
    const float within = smoothstep(inset, inset + 1.5F, slab.edge());
    const float slot = within * smoothstep(1.2F, 2.4F, off_multiple(slab.inside.x, 8));
    spot.height -= within + 1.5F * slot;
    spot.pigment = spot.pigment * (1 - 0.4F * slot);
}

MaterialImage bake(const std::function<HeightTexel(vec2)>& spot_at) { return evened(HeightCanvas(spot_at).lit()); }

} // namespace

MaterialImage ruins() {
    HeightCanvas surface([](vec2 at) {
        const Slab slab = split(diamond_slab(domain_warped(at, 8, 2.4F, 211), {128, 128}, 212), 2, 0.8F);
        const HeightTexel stone = masonry(at, slab, 1.5F, 213);
        const HeightTexel soil{fractal_noise(at, 50, 2, 217), accent * (1 + 0.25F * fractal_noise(at, 70, 2, 218))};
        const float moss =
            smoothstep(0.1F, 0.7F, fractal_noise(at, 16, 3, 219) + 0.25F * smoothstep(14, 0, slab.edge()));
        // Dust fills the joints, which would otherwise be a net that hides small units.
        const Pigment dusty = mix(stone.pigment, tone(0.15F + 0.65F * slab.trait(1)), 0.35F);
        return HeightTexel{0.55F * mix(stone.height, soil.height, 0.5F * moss) + 0.9F * slab.trait(6),
                           mix(dusty, soil.pigment, 0.55F * moss)};
    });
    Dice dice(220);
    for (int i = 0; i < 160; ++i) {
        const vec2 at = dice.in_square(noise_period);
        surface.add_stone(at, dice.between(1.2F, 4.5F), tone(0.6F), dice);
    }
    return evened(surface.lit());
}

MaterialImage cement() {
    return bake([](vec2 at) { return masonry(at, square_slab(at, {128, 128}, 231), 0.35F, 232); });
}

MaterialImage sidewalk() {
    return bake([](vec2 at) { return masonry(at, split(square_slab(at, {64, 64}, 241), 1, 0.3F), 0.25F, 242); });
}

MaterialImage structure() {
    return bake([](vec2 at) {
        const Slab slab = split(diamond_slab(at, {128, 128}, 251), 2, 0.8F);
        HeightTexel spot = masonry(at, slab, 0.4F, 252);
        if (slab.trait(8) < 0.3F && slab.size.x == slab.size.y) {
            const float groove = smoothstep(2.2F, 0.8F, std::abs(slab.edge() - 12));
            spot = {spot.height - groove, mix(spot.pigment, accent, 0.5F * groove)};
        }
        return spot;
    });
}

MaterialImage road() {
    return bake([](vec2 at) {
        const float broken = crack(at, 0.95F * smoothstep(-0.4F, 0.4F, fractal_noise(at, 7, 2, 261)), 262);
        const float patch = smoothstep(0.42F, 0.45F, fractal_noise(at, 5, 3, 263));
        const float chips = smoothstep(0.45F, 0.8F, tiling_noise(at, 170, 170, 264));
        const Pigment tarmac = tone(0.5F + 0.3F * stains(at, 265) - 0.07F * patch + 0.25F * grit(at));
        return HeightTexel{0.25F * grit(at) - 1.2F * broken + 0.4F * patch,
                           mix(tarmac, accent, 0.35F * chips) * (1 - 0.3F * broken)};
    });
}

MaterialImage metal() {
    return bake([](vec2 at) {
        const Slab slab = split(diamond_slab(at, {128, 128}, 271), 2, 0.45F);
        HeightTexel spot = steel(at, slab, 272);
        spot.height += 1.3F * rivets(slab, 7, 16);
        return spot;
    });
}

MaterialImage plating() {
    return bake([](vec2 at) {
        const Slab slab = split(diamond_slab(at, {128, 128}, 281), 1, 0.4F);
        HeightTexel spot = steel(at, slab, 282);
        const float panel = smoothstep(11, 14, slab.edge());
        spot.height +=
            1.6F * smoothstep(3.2F, 1, length(vec2{slab.from_side() - 7, slab.from_end() - 7})) - 1.8F * panel;
        if (slab.trait(5) < 0.4F) {
            const float stud =
                smoothstep(3, 1, length(vec2{off_multiple(slab.inside.x, 10), off_multiple(slab.inside.y, 10)}));
            spot.height += 0.9F * stud * panel;
        } else if (slab.trait(5) < 0.6F) {
            spot.height += 0.9F * smoothstep(3, 1.5F, off_multiple(slab.inside.y, 16)) * panel;
        }
        return spot;
    });
}

// Long baulks with dark gaps, their ends staggered so that no joint runs across them.
MaterialImage bridge() {
    return bake([](vec2 at) {
        const int course = floor_to_int(isometric(at).x / 32);
        const float stagger = 32 * (scramble(course & 7) % 8);
        const Slab plank = diamond_slab(at + vec2{-stagger, stagger / 2}, {32, 256}, 291);
        const float face = smoothstep(1, 4, plank.edge() - 1.5F * std::max(0.0F, fractal_noise(at, 20, 2, 295)));
        const float grain = tiling_noise(isometric(at) * 2.0F, 70, 4, 292);
        const float nail =
            smoothstep(2.8F, 1.2F, length(vec2{plank.from_side() - 10, off_multiple(plank.inside.y - 12, 116)}));
        const Pigment deck = tone(0.2F + 0.6F * plank.trait(1) + 0.25F * grain + 0.25F * stains(at, 293));
        return HeightTexel{
            face * (3 + 1.2F * plank.trait(2)) + 0.35F * grain + nail,
            mix(deck, accent, std::max(nail, 0.35F * smoothstep(0.1F, 0.7F, stains(at, 294)))) * (0.4F + 0.6F * face)};
    });
}

// Seen from the front. It has no level lines, because the wall that wears it may run at any angle.
MaterialImage wall() {
    return bake([](vec2 place) {
        // A wall's corners fall on the borders of cells, so this puts a rib on every other one.
        const vec2 at = place + vec2{32, 0};
        const float rib = smoothstep(11, 7, off_multiple(at.x, 64));
        const Slab bay = square_slab(at, {64, noise_period}, 301);
        const float flute =
            bay.trait(1) < 0.5F ? smoothstep(3, 1, off_multiple(at.x, 8)) : smoothstep(2, 0.5F, off_multiple(at.x, 32));
        const float streaks = tiling_noise(at, 70, 4, 302) * 0.5F + tiling_noise(at, 24, 3, 303) * 0.5F;
        const Pigment face =
            tone(0.3F + 0.4F * rib + 0.2F * bay.trait(2) * (1 - rib) + 0.25F * stains(at, 304) + 0.1F * grit(at));
        return HeightTexel{7 * rib - 1.5F * flute * (1 - rib) + 0.5F * fractal_noise(at, 30, 3, 305),
                           mix(face, accent, 0.6F * smoothstep(0, 0.7F, streaks))};
    });
}

// Too cluttered to be taken for a floor.
MaterialImage roof() {
    return bake([](vec2 at) {
        const Slab slab = split(diamond_slab(at, {128, 128}, 311), 3, 0.85F);
        HeightTexel spot = steel(at, slab, 312);
        const float use = slab.trait(5);
        spot.height += 7 * slab.trait(6) * smoothstep(1, 4, slab.edge());
        if (use < 0.25F) {
            cut_vent(spot, slab, 6);
        } else if (use < 0.45F) {
            const float across = off_multiple(slab.inside.y - 8, 16) / 7;
            spot.height += 5 * std::sqrt(saturate(1 - across * across)) * smoothstep(2, 4, slab.from_side());
        } else if (use < 0.65F) {
            const float out = length(slab.inside - slab.size * 0.5F);
            spot.height += 2.5F * smoothstep(12, 10, out) - 4 * smoothstep(8, 6.5F, out) + 3 * smoothstep(3.5F, 2, out);
        } else {
            spot.height += 1.3F * rivets(slab, 7, 16);
        }
        return spot;
    });
}

} // namespace craterline::ground
