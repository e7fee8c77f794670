#include <map>

#include "pictures.hpp"

namespace craterline::gui_art {
namespace {

// Letters are 14 high, with strokes of 3.
std::map<char, Shape> alphabet() {
    const Shape c = (box(0, 0, 14, 14, 2.6F) & box(0, 0, 9.5F, 14)) - box(3, 3, 20, 11, 0.9F);
    const Shape r = polygon(
        {{0, 0}, {8, 0}, {10, 2}, {10, 7}, {8.3F, 8.6F}, {10.4F, 14}, {7.1F, 14}, {5.2F, 9}, {3, 9}, {3, 14}, {0, 14}});
    const Shape a =
        polygon({{0, 14}, {3.5F, 0}, {7.7F, 0}, {11.2F, 14}, {8.1F, 14}, {7.5F, 11.5F}, {3.7F, 11.5F}, {3.1F, 14}});
    const Shape t = polygon({{0, 0}, {10, 0}, {10, 3}, {6.5F, 3}, {6.5F, 14}, {3.5F, 14}, {3.5F, 3}, {0, 3}});
    const Shape n = polygon(
        {{0, 0}, {3, 0}, {7.4F, 8.2F}, {7.4F, 0}, {10.4F, 0}, {10.4F, 14}, {7.4F, 14}, {3, 5.8F}, {3, 14}, {0, 14}});
    return {{'C', c},
            {'R', r - box(3, 2.9F, 7, 6.2F, 0.4F)},
            {'A', a - polygon({{5.6F, 3.4F}, {6.9F, 8.8F}, {4.3F, 8.8F}})},
            {'T', t},
            {'E', box(0, 0, 9, 14) - box(3, 3, 20, 5.5F) - box(3, 8.5F, 20, 11) - box(7.8F, 4, 20, 10)},
            {'L', box(0, 0, 8.6F, 14) - box(3, -9, 20, 11)},
            {'I', box(0, 0, 3, 14)},
            {'N', n}};
}

void lettering(Relief& art) {
    constexpr std::string_view word = "CRATERLINE";
    constexpr float scale = 3.8F;
    const std::map<char, Shape> letters = alphabet();
    std::vector<Shape> placed;
    float pen = 16;
    for (const char letter : word) {
        if (letter == 'T') { pen -= 2 * scale; } // tucked over the A
        placed.push_back(letters.at(letter).scaled(scale).moved({pen, 16}));
        pen = placed.back().most.x + 1.2F * scale;
    }
    for (const Shape& letter : placed) { art.glow(letter.moved({1, 3}).grown(2), {}, 0.75F, 9); }
    for (const Shape& letter : placed) { art.glow(letter.grown(1.4F), gap.color, 1, 0.5F); }
    for (std::size_t i = 0; i < placed.size(); ++i) {
        art.plate(placed[i], {i < word.find('L') ? steel.color : amber_paint.color, 0.9F, 0.3F}, 2.4F, 2.6F);
    }
}

// The ground in section, with a bomb falling into a crater.
void crater_line(Relief& art) {
    const float middle = art.width() / 2;
    std::vector<vec2> path{{18, 88}, {middle - 66, 88}, {middle - 52, 86}};
    for (int step = -8; step <= 8; ++step) {
        const float across = step / 8.0F;
        path.emplace_back(middle + 42 * across, 106 - 26 * across * across);
    }
    path.insert(path.end(), {{middle + 52, 86}, {middle + 66, 88}, {art.width() - 18, 88}});
    const Shape line = stroke(path, 2.6F);
    art.glow(line.grown(1), {}, 0.7F, 6);
    art.glow(disc({middle, 95}, 2), {255, 120, 30}, 0.55F, 22);
    art.lamp(line, amber);
    const Shape bomb = polygon({{-4, -12},
                                {0, -9.5F},
                                {4, -12},
                                {4, -7},
                                {1.6F, -4.5F},
                                {3.8F, -2},
                                {3.8F, 5},
                                {2.2F, 9},
                                {0, 11},
                                {-2.2F, 9},
                                {-3.8F, 5},
                                {-3.8F, -2},
                                {-1.6F, -4.5F},
                                {-4, -7}})
                           .moved({middle, 88});
    art.glow(bomb.grown(1), gap.color, 1, 0.6F);
    art.plate(bomb, steel, 1.8F, 2.6F);
}

} // namespace

Pictures logo() {
    return {{"Logo", {416, 120}, [](Relief& art) {
                 lettering(art);
                 crater_line(art);
             }}};
}

} // namespace craterline::gui_art
