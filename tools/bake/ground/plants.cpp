#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

struct Tuft {
    vec2 root{};
    int blades = 0;
    float length = 0, width = 0, base = 0;
    Pigment pigment;
};

// Blades lean north, because the camera sees upright things that way.
void add_tuft(HeightCanvas& surface, const Tuft& tuft, Dice& dice) {
    for (int i = 0; i < tuft.blades; ++i) {
        const vec2 out = dice.in_disc();
        const float reach = tuft.length * dice.between(0.6F, 1.1F);
        const vec2 root = tuft.root + out * (tuft.length * 0.25F);
        surface.add_blade({root, root + vec2{out.x * 0.2F, out.y * 0.2F - 0.55F} * reach,
                           root + vec2{out.x * 0.9F + 0.15F, out.y * 0.6F - 0.6F} * reach, tuft.width, tuft.base,
                           reach * 0.17F, tuft.pigment * dice.between(0.88F, 1.15F)});
    }
}

void add_rosette(HeightCanvas& surface, vec2 root, float size, float base, Pigment pigment, Dice& dice) {
    for (int leaf = 0; leaf < 8; ++leaf) {
        const vec2 way = dice.direction();
        const vec2 tip = root + vec2{way.x, way.y * 0.75F} * (size * dice.between(0.7F, 1.1F));
        surface.add_blade({root, (root + tip) * 0.5F + vec2{0, -2}, tip, size * 0.24F, base, 1.5F,
                           pigment * dice.between(0.9F, 1.25F)});
    }
}

// Draws a crown of leaves into one slot, nearer leaves over farther ones.
class Crown {
public:
    static constexpr int side = 2 * tile_texels;

    Crown(MaterialImage& sheet, int slot) : sheet_(sheet), corner_{slot * side, 0}, nearness_({side, side}, -1e9F) {}

    void add_shadow(vec2 centre, float radius) {
        for_each_point(nearness_.bounds(), [&](TexelPoint at) {
            const vec2 offset = centre_of(at) - centre;
            const float out = length(vec2{offset.x, offset.y * 1.35F}) + 9 * tiling_noise(centre_of(at), 40, 40, 9);
            float& opacity = sheet_[corner_ + at].relief;
            opacity = std::max(opacity, 0.5F * smoothstep(radius + 8, radius - 10, out));
        });
    }

    void add_leaf(vec2 centre, vec2 along, float nearness, Pigment pigment) {
        const TexelRect box = TexelRect::at({floor_to_int(centre.x), floor_to_int(centre.y)}, {1, 1}).grown(6);
        for_each_point(box.clipped(nearness_.bounds()), [&](TexelPoint at) {
            const vec2 offset = centre_of(at) - centre;
            const float lengthwise = dot(offset, along) / 5;
            const float cover =
                saturate(2.4F * (1 - lengthwise * lengthwise) - std::abs(dot(offset, {-along.y, along.x})));
            if (cover <= 0 || nearness < nearness_[at]) { return; }
            if (cover > 0.6F) { nearness_[at] = nearness; }
            LitTexel& texel = sheet_[corner_ + at];
            texel = {mix(texel.pigment, pigment, cover), mix(texel.relief, 1, cover)};
        });
    }

private:
    MaterialImage& sheet_;
    TexelPoint corner_;
    Grid<float, Texels> nearness_;
};

void add_bough(Crown& crown, vec2 middle, vec2 place, float spread, Dice& dice) {
    const float dome = std::sqrt(saturate(1 - dot(place, place)));
    const float radius = dice.between(16, 27);
    const float autumn = dice.between(0, 0.45F);
    const float exposure =
        saturate(0.6F + 0.3F * dot(place, {-0.6F, -0.75F}) + 0.15F * dome + dice.between(-0.15F, 0.15F));
    for (int leaf = 0; leaf < 240; ++leaf) {
        const vec2 out = dice.in_disc();
        const float bulge = std::sqrt(saturate(1 - dot(out, out)));
        const float sun =
            saturate(0.25F + 0.75F * dot(out, {-0.6F, -0.75F}) + 0.4F * bulge + dice.between(-0.2F, 0.2F)) * exposure;
        const vec2 along = unit(out + dice.in_disc() + vec2{0, 0.3F});
        crown.add_leaf(middle + vec2{place.x, place.y * 0.9F} * spread + vec2{out.x, out.y * 0.85F} * radius, along,
                       dome * spread + bulge * radius + dice.between(0, 6),
                       mix(tone(sun), accent, autumn * sun) * (0.45F + 0.85F * sun));
    }
}

} // namespace

MaterialImage grass() {
    const auto lushness = [](vec2 at) { return fractal_noise(at, 21, 2, 101); };
    HeightCanvas surface(
        [&](vec2 at) { return HeightTexel{1.2F * lushness(at), tone(0.3F + 0.2F * fractal_noise(at, 60, 2, 102))}; });
    Dice dice(103);
    for (int i = 0; i < 7500; ++i) {
        const vec2 root = dice.in_square(noise_period);
        const float lush = lushness(root);
        const float straw = smoothstep(0, 0.9F, 0.7F * fractal_noise(root, 25, 2, 104) + dice.between(-0.3F, 0.3F));
        const Pigment pigment = mix(tone(0.55F + 0.16F * lush + dice.between(-0.15F, 0.15F)), accent, 0.55F * straw);
        add_tuft(surface, {root, 6, 9 + 4 * lush, 0.95F, 1.2F * lush, pigment}, dice);
    }
    for (int i = 0; i < 150; ++i) {
        const vec2 root = dice.in_square(noise_period);
        const float lush = lushness(root);
        if (lush < dice.between(-0.3F, 0.4F)) { continue; }
        const Pigment pigment = tone(dice.between(0.6F, 0.9F));
        if (dice.chance(0.3F)) {
            add_rosette(surface, root, dice.between(6, 11), 1.2F * lush + 1.5F, pigment, dice);
        } else {
            add_tuft(surface, {root, 20, dice.between(11, 17), 1.1F, 1.2F * lush + 0.8F, pigment}, dice);
        }
    }
    return evened(surface.lit());
}

MaterialImage scrub() {
    HeightCanvas surface([](vec2 at) {
        const float clods = fractal_noise(at, 30, 3, 111);
        return HeightTexel{clods + 0.2F * tiling_noise(at, 200, 200, 112),
                           accent * (1 + 0.12F * clods + 0.1F * fractal_noise(at, 6, 3, 113))};
    });
    strew_stones(surface, 500, 1, 4, 114);
    Dice dice(115);
    for (int i = 0; i < 3600; ++i) {
        const vec2 root = dice.in_square(noise_period);
        const float thick = fractal_noise(root, 9, 2, 116);
        if (thick < dice.between(-0.45F, 0.35F)) { continue; }
        const Pigment pigment = tone(dice.between(0.3F, 1) - 0.4F * thick);
        if (thick > 0.2F && dice.chance(0.12F)) {
            add_tuft(surface, {root, 44, dice.between(14, 23), 1.1F, 2.5F, pigment}, dice);
        } else {
            add_tuft(surface, {root, 7, dice.between(6, 11), 0.85F, 1, pigment}, dice);
        }
    }
    return evened(surface.lit());
}

MaterialImage tufts() {
    constexpr int count = 8;
    MaterialImage sheet({count * tile_texels, tile_texels});
    for (int slot = 0; slot < count; ++slot) {
        // Grown on pure accent: what is left of that is the ground showing through, less the shadows on it.
        HeightCanvas surface([](vec2) { return HeightTexel{0, accent}; }, tile_texels);
        Dice dice(130 + slot);
        for (int plant = 0; plant < 3 + slot; ++plant) {
            const vec2 root = vec2{62, 66} + dice.in_disc() * (plant == 0 ? 1.0F : 16.0F + 3 * slot);
            const float size = plant == 0 ? dice.between(17, 25) : dice.between(7, 14);
            const Pigment pigment = tone(dice.between(0.4F, 1));
            if (slot % 3 == 1 && plant < 2) {
                add_rosette(surface, root, size * 0.7F, 1.5F, pigment, dice);
                add_rosette(surface, root, size * 0.45F, 3.5F, pigment, dice);
            } else {
                add_tuft(surface, {root, static_cast<int>(size * 1.6F), size, 1.05F, 0.5F, pigment}, dice);
            }
        }
        const MaterialImage lit = surface.lit();
        for_each_point(lit.bounds(), [&](TexelPoint at) {
            const Pigment seen = lit[at].pigment;
            sheet[at + TexelPoint{slot * tile_texels, 0}] = {{seen.dark, seen.light, 0}, saturate(1 - seen.accent)};
        });
    }
    return sheet;
}

MaterialImage trees() {
    constexpr int count = 4;
    MaterialImage sheet({count * Crown::side, Crown::side});
    for (int slot = 0; slot < count; ++slot) {
        Dice dice(120 + slot);
        Crown crown(sheet, slot);
        const float spread = 40.0F + 8 * slot;
        const vec2 foot{tile_texels, tile_texels};
        crown.add_shadow(foot + vec2{0.35F, 0.3F} * spread, spread + 16);
        for (int bough = 0; bough < 15 + 6 * slot; ++bough) {
            add_bough(crown, foot - vec2{0, 0.35F * spread}, dice.in_disc(), spread, dice);
        }
    }
    return sheet;
}

} // namespace craterline::ground
