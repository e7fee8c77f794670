#include <array>

#include "recipes.hpp"
#include "solids.hpp"

namespace craterline::ground {
namespace {

constexpr std::array<vec2, 8> compass{
    {{1, 0}, {0.707F, 0.707F}, {0, 1}, {-0.707F, 0.707F}, {-1, 0}, {-0.707F, -0.707F}, {0, -1}, {0.707F, -0.707F}}};

// A block with these half sizes, its corners knocked off at random. `roundness` is from 0 to 1.
Solid rock(vec3 centre, vec3 half, float roundness, Dice& dice) {
    Solid solid{centre, 1.25F * std::sqrt(dot(half, half)), tone(dice.between(0.45F, 0.8F)), {}};
    const auto cut = [&](vec3 towards, float depth) {
        const vec3 n = unit(towards);
        const float around = length(vec2{n.x * half.x, n.y * half.y});
        const float upward = std::abs(n.z) * half.z;
        solid.faces.push_back({n, depth * mix(around + upward, length(vec2{around, upward}), roundness)});
    };
    const vec2 lean = dice.in_disc() * 0.13F;
    solid.faces.push_back({unit(vec3{lean.x, lean.y, 1}), half.z * 0.85F});
    cut({0, 0, -1}, 1);
    for (const vec2 way : compass) {
        const vec2 side = way + dice.in_disc() * 0.4F;
        const vec2 shoulder = way + dice.in_disc() * 0.6F;
        const vec3 slopes{dice.between(-0.04F, 0.2F), dice.between(0.5F, 1.6F), dice.between(0.75F, 1)};
        cut({side.x, side.y, slopes.x}, slopes.z);
        cut({shoulder.x, shoulder.y, slopes.y}, dice.between(0.82F, 1));
    }
    return solid;
}

void add_rubble(std::vector<Solid>& solids, int count, float reach, float size, Dice& dice) {
    for (int i = 0; i < count; ++i) {
        const vec2 at = dice.direction() * reach;
        const float half = size * dice.between(0.4F, 1);
        solids.push_back(rock({at.x, at.y * 0.9F, half * 0.3F}, {half, half, half * 0.8F}, 0.8F, dice));
    }
}

// Square to the 2:1 diagonals, with bevelled edges.
Solid box(vec3 centre, vec3 half, Pigment pigment) {
    constexpr vec3 u{0.707F, 0.707F, 0};
    constexpr vec3 v{-0.707F, 0.707F, 0};
    Solid solid{centre, std::sqrt(dot(half, half)), pigment, {{{0, 0, 1}, half.z}, {{0, 0, -1}, half.z}}};
    for (const auto& [way, reach] : {std::pair{u, half.x}, {-u, half.x}, {v, half.y}, {-v, half.y}}) {
        solid.faces.push_back({way, reach});
        solid.faces.push_back({unit(way + vec3{0, 0, 1}), (reach + half.z) * 0.707F - 1.5F});
    }
    return solid;
}

Solid drum(vec3 centre, float radius, float half_height, Pigment pigment) {
    Solid solid{centre,
                length(vec2{radius * 1.05F, half_height}),
                pigment,
                {{{0, 0, 1}, half_height}, {{0, 0, -1}, half_height}}};
    for (std::size_t i = 0; i < 3 * compass.size(); ++i) {
        const float between = (i % 3) / 3.0F;
        const vec2 way = unit(compass[i / 3] * (1 - between) + compass[(i / 3 + 1) % compass.size()] * between);
        solid.faces.push_back({{way.x, way.y, 0}, radius});
        solid.faces.push_back({unit(vec3{way.x, way.y, 1}), (radius * 0.85F + half_height) * 0.707F});
    }
    return solid;
}

std::vector<Solid> tanks(float radius, Dice& dice) {
    std::vector<Solid> solids{box({0, 0, 3}, {40, 40, 4}, tone(0.2F))};
    for (const vec2 at : {vec2{-22, -8}, {22, -4}, {0, 26}}) {
        const float half = dice.between(14, 30);
        solids.push_back(drum({at.x, at.y, half + 4}, radius, half, tone(dice.between(0.5F, 1))));
        solids.push_back(drum({at.x, at.y, half * 1.4F}, radius + 1.2F, 3.5F, accent));
        solids.push_back(drum({at.x, at.y, half * 2 + 5}, radius * 0.4F, 3, tone(0.1F)));
    }
    return solids;
}

std::vector<Solid> generator(float tall, Dice& dice) {
    std::vector<Solid> solids{box({0, 0, 4}, {44, 32, 5}, tone(0.15F)), box({0, 0, tall}, {36, 24, tall}, tone(0.7F)),
                              box({0, 0, tall * 1.3F}, {37, 25, 3}, accent)};
    for (int fin = -3; fin <= 0; ++fin) {
        solids.push_back(box({fin * 6.0F, fin * 6.0F, tall + 2}, {2, 28, tall + 2}, tone(0.35F)));
    }
    const float stack = dice.between(4, 16);
    solids.push_back(drum({14, 14, tall * 2 + stack}, 11, stack, tone(0.9F)));
    solids.push_back(drum({14, 14, tall * 2 + stack * 2}, 7.5F, 1, tone(0) * 0.3F));
    return solids;
}

std::vector<Solid> crates(Dice& dice) {
    std::vector<Solid> solids;
    for (const vec3 at : {vec3{-26, 0, 14}, {0, -26, 14}, {26, 2, 14}, {-2, 28, 14}, {-12, -12, 42}}) {
        const Pigment paint = dice.chance(0.35F) ? accent : tone(dice.between(0.4F, 1));
        solids.push_back(box(at, {16, 16, 14}, paint));
        solids.push_back(box(at, {3, 17, 15}, tone(0.15F)));
    }
    return solids;
}

template <class Model>
MaterialImage sheet_of(int count, int tiles, Finish finish, float drop, Model model) {
    MaterialImage sheet({count * tiles * tile_texels, tiles * tile_texels});
    for (int slot = 0; slot < count; ++slot) {
        Dice dice(slot * 31 + count + tiles);
        draw_solids(model(slot, dice), finish, drop, sheet, slot);
    }
    return sheet;
}

} // namespace

MaterialImage stones() {
    return sheet_of(8, 1, Finish::rock, 0, [](int slot, Dice& dice) {
        const float size = 13.0F + 2 * slot;
        std::vector<Solid> solids{rock({0, 0, size * 0.35F}, {size * 1.15F, size, size * 0.8F}, 0.8F, dice)};
        add_rubble(solids, 4, size + 9, 9, dice);
        return solids;
    });
}

MaterialImage boulders() {
    return sheet_of(4, 2, Finish::rock, 10, [](int slot, Dice& dice) {
        const float size = 38.0F + 3 * slot;
        const vec2 aside = dice.direction() * 28.0F;
        std::vector<Solid> solids{rock({0, 0, 14}, {size * 1.2F, size, 34}, 0.5F, dice),
                                  rock({aside.x, aside.y + 8, 6}, {size * 0.8F, size * 0.7F, 20}, 0.5F, dice)};
        add_rubble(solids, 3, size + 14, 14, dice);
        return solids;
    });
}

MaterialImage slabs() {
    return sheet_of(4, 2, Finish::rock, 14, [](int /*slot*/, Dice& dice) {
        const vec2 aside = dice.direction() * 36.0F;
        return std::vector{rock({0, 0, 10}, {82, 72, 28}, 0.6F, dice),
                           rock({aside.x, aside.y * 0.6F - 6, 24}, {52, 50, 38}, 0.4F, dice),
                           rock({-aside.x * 1.3F, 46, 6}, {34, 30, 20}, 0.5F, dice)};
    });
}

MaterialImage pillars() {
    return sheet_of(6, 2, Finish::rock, 42, [](int slot, Dice& dice) {
        const float flip = slot % 2 == 0 ? 1 : -1;
        std::vector<Solid> solids;
        for (const vec3 column : {vec3{20, -8, 88}, {-36, -4, 80}, {-8, 26, 46}}) {
            const vec2 at = vec2{column.x * flip, column.y} + dice.in_disc() * 10.0F;
            const float half = column.z * dice.between(0.85F, 1.05F);
            const float girth = column.z * dice.between(0.48F, 0.6F);
            solids.push_back(rock({at.x, at.y, half * 0.85F}, {girth * 1.1F, girth * 0.95F, half}, 0.08F, dice));
        }
        add_rubble(solids, 5, 56, 16, dice);
        return solids;
    });
}

MaterialImage machines() {
    return sheet_of(4, 2, Finish::steel, 10, [](int slot, Dice& dice) {
        if (slot == 0) { return crates(dice); }
        return slot == 1 ? tanks(19, dice) : generator(7.0F * slot, dice);
    });
}

} // namespace craterline::ground
