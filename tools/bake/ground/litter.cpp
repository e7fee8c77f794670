// Props that lie flat enough to walk over, and keep wide open ground from looking empty.
#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

constexpr vec2 slot_middle{tile_texels / 2.0F, tile_texels / 2.0F};

// Along the 2:1 diagonals, from the middle of the slot.
vec2 on_deck(vec2 at) {
    const vec2 from = at - slot_middle;
    return {from.y + from.x / 2, from.y - from.x / 2};
}

struct Fitting {
    HeightTexel spot;
    float opacity = 0;
};

Fitting hatch(vec2 deck) {
    const float out = length(deck);
    const float gap = smoothstep(2.5F, 1, std::abs(out - 27));
    const float bar = smoothstep(4, 2.5F, std::abs(deck.x)) * smoothstep(20, 18, out);
    const Pigment ring = out > 29 && fraction(deck.x / 16) < 0.5F ? accent : tone(out > 29 ? 0.1F : 0.65F);
    return {{2 * smoothstep(39, 36, out) - 3 * gap + 2 * bar, ring * (1 - 0.6F * gap)}, smoothstep(40, 38, out)};
}

Fitting grating(vec2 deck, bool crossed) {
    const float out = std::max(std::abs(deck.x), std::abs(deck.y));
    const float hole = smoothstep(24, 22, out) * smoothstep(1.5F, 2.8F, off_multiple(deck.x, 11)) *
                       (crossed ? smoothstep(1.5F, 2.8F, off_multiple(deck.y, 11)) : 1);
    return {{1.5F * smoothstep(30, 27, out) - 3 * hole, tone(0.7F) * (1 - 0.75F * hole)}, smoothstep(30.5F, 29, out)};
}

Fitting stripes(vec2 deck) {
    const float out = std::max(std::abs(deck.x), std::abs(deck.y));
    const float paint = smoothstep(4, 5.5F, off_multiple(deck.x + 0.4F * deck.y, 19));
    return {{0, mix(tone(0) * 0.7F, accent, paint)}, 0.7F * smoothstep(30.5F, 29, out)};
}

Fitting oil(vec2 at, std::uint32_t seed) {
    const float out = length(on_deck(at)) + 16 * fractal_noise(at, 16, 3, seed);
    return {{0, tone(0) * 0.5F}, 0.5F * smoothstep(34, 10, out)};
}

Fitting new_fitting(int slot, vec2 at) {
    switch (slot) {
        case 0: return hatch(on_deck(at));
        case 1: return grating(on_deck(at), true);
        case 2: return grating(on_deck(at), false);
        case 3: return stripes(on_deck(at));
        default: return oil(at, slot);
    }
}

Fitting fitting_at(int slot, vec2 at) {
    Fitting fitting = new_fitting(slot, at);
    const float wear = smoothstep(-0.2F, 0.8F, fractal_noise(at, 28, 3, 600 + slot));
    fitting.spot.pigment = mix(fitting.spot.pigment, tone(0.15F), 0.45F * wear);
    return fitting;
}

} // namespace

MaterialImage pebbles() {
    constexpr int count = 8;
    MaterialImage sheet({count * tile_texels, tile_texels});
    for (int slot = 0; slot < count; ++slot) {
        // Strewn on pure accent, as tufts are grown.
        HeightCanvas surface([](vec2) { return HeightTexel{0, accent}; }, tile_texels);
        Dice dice(610 + slot);
        for (int stone = 0; stone < 8 + 4 * slot; ++stone) {
            const vec2 out = dice.in_disc() * dice.between(0.4F, 1);
            const float radius = stone < 1 + slot % 3 ? dice.between(6, 11) : dice.between(1.8F, 5);
            const Pigment pigment = tone(dice.between(0.5F, 1));
            surface.add_stone(slot_middle + vec2{out.x * 50, out.y * 38}, radius, pigment, dice);
        }
        const MaterialImage lit = surface.lit();
        for_each_point(lit.bounds(), [&](TexelPoint at) {
            const Pigment seen = lit[at].pigment;
            sheet[at + TexelPoint{slot * tile_texels, 0}] = {{seen.dark, seen.light, 0}, saturate(1 - seen.accent)};
        });
    }
    return sheet;
}

MaterialImage fittings() {
    constexpr int count = 8;
    MaterialImage sheet({count * tile_texels, tile_texels});
    for (int slot = 0; slot < count; ++slot) {
        const MaterialImage lit = HeightCanvas([&](vec2 at) { return fitting_at(slot, at).spot; }, tile_texels).lit();
        for_each_point(lit.bounds(), [&](TexelPoint at) {
            const float opacity = fitting_at(slot, centre_of(at)).opacity;
            sheet[at + TexelPoint{slot * tile_texels, 0}] = {lit[at].pigment * opacity, opacity};
        });
    }
    return sheet;
}

} // namespace craterline::ground
