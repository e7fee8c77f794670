#pragma once

#include <random>

#include "draw/draw_list.hpp"

namespace craterline::test {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}
    int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
    Pixel bits() { return static_cast<Pixel>(engine_()); }

    // Runs of clear, solid and partly covered pixels, as art has.
    Image art(Size size) {
        Image image(size);
        int kind = 0;
        for (Pixel& pixel : image.pixels()) {
            if (between(0, 15) == 0) { kind = between(0, 3); }
            const std::array choices{Pixel{0}, opaque(bits()), premultiply(bits()), bits()};
            pixel = choices[kind];
        }
        return image;
    }
    Image ground(Size size) {
        Image image(size);
        for (Pixel& pixel : image.pixels()) { pixel = opaque(bits()); }
        return image;
    }

private:
    std::mt19937 engine_;
};

// A draw list with every mode in it, at random.
struct Jumble {
    // One in five is large enough to be streamed.
    explicit Jumble(unsigned seed) : random(seed), size(seed % 5 == 0 ? Size{803, 351} : Size{203, 151}) {
        const int side = std::array{1, 4, 16, 32, 48, 128}[seed % 6];
        list.cells = {{-random.between(0, side - 1), -random.between(0, side - 1)}, side};
        list.cells.columns = ceil_div(size.width - list.cells.corner.x, side);
        list.cells.rows = ceil_div(size.height - list.cells.corner.y, side);
        tile = random.ground({side, side});
        list.ground.assign(Size{list.cells.columns, list.cells.rows}.area(), tile.pixels().data());
        list.ground_serials.assign(list.ground.size(), new_serial());
        list.warp_texture = tile.view();
        std::uint8_t light = 255;
        for (int i = 0; i < (list.cells.columns + 1) * (list.cells.rows + 1); ++i) {
            if (random.between(0, 2 * list.cells.columns) == 0) {
                light = std::array{0, 77, 128, 255}[random.between(0, 3)];
            }
            list.light.push_back(light);
        }
        for (Sprite& sprite : sprites) { list.items.push_back(item_of(sprite)); }
    }

    DrawItem item_of(Sprite& sprite) {
        const Image art = random.art({random.between(1, 90), random.between(1, 90)});
        std::vector<std::uint8_t> mask(random.between(0, 1) * art.pixels().size());
        for (std::uint8_t& share : mask) { share = random.between(0, 9) == 0 ? random.bits() : 0; }
        sprite =
            random.between(0, 3) == 0 ? Sprite::from_shade(art.view(), {}) : Sprite::from_colors(art.view(), mask, {});
        DrawItem item = sprite_item(sprite, {random.between(-60, size.width), random.between(-60, size.height)},
                                    opaque(random.bits()));
        item.mode = random.between(0, 1) == 0 ? DrawMode::normal : static_cast<DrawMode>(random.between(1, 5));
        item.factor = random.between(0, 3) == 0 ? random.bits() : unchanged;
        item.amount = item.mode == DrawMode::shimmer ? random.between(0, 12) : random.bits();
        item.phase = random.bits();
        return item;
    }

    Random random;
    Size size;
    Image tile;
    std::array<Sprite, 40> sprites;
    DrawList list;
};

} // namespace craterline::test
