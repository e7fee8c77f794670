#include "base/grid.hpp"
#include "draw/cpu_backend.hpp"
#include "draw/resample.hpp"
#include "support/jumble.hpp"
#include "support/pictures.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

Image drawn(const DrawList& list, Image target, const Kernels& kernels = fastest_kernels(), int threads = 1) {
    Workers workers(threads);
    CpuBackend(workers, kernels).draw(list, target.view());
    return target;
}

Pixel one_pixel(Pixel source, std::uint8_t mask, DrawItem style, Pixel below) {
    const Image art({1, 1}, source);
    const Sprite sprite = Sprite::from_colors(art.view(), std::span(&mask, 1), {});
    const Image texture({1, 1}, opaque(0x0080FF));
    style.area = sprite.bounds();
    style.sprite = &sprite;
    return drawn({.items = {style}, .warp_texture = texture.view()}, Image({1, 1}, below)).at(0, 0);
}

} // namespace

TEST(Kernels, GiveThePlainOnesPixelsOnEveryInstructionSetAndNumberOfThreads) {
    const std::vector<const Kernels*> sets = supported_kernels();
    ASSERT_NE(std::ranges::find(sets, &fastest_kernels()), sets.end());
#ifdef __aarch64__
    ASSERT_EQ(fastest_kernels().name, std::string_view("NEON"));
#endif
    for (unsigned seed = 0; seed < 24; ++seed) {
        const Jumble jumble(seed);
        const Image expected = drawn(jumble.list, Image(jumble.size), plain_kernels());
        for (const Kernels* kernels : sets) {
            EXPECT_TRUE(same_pixels(drawn(jumble.list, Image(jumble.size), *kernels, seed % 2 == 0 ? 1 : 7), expected))
                << kernels->name << ", seed " << seed;
        }
    }
}

TEST(Kernels, DimEveryValueByEveryLightExactly) {
    for (const Kernels* kernels : supported_kernels()) {
        for (unsigned light = 0; light < 256; ++light) {
            Image row({256, 1});
            for (int x = 0; x < 256; ++x) { row.at(x, 0) = rgba(x, 255 - x, x); }
            const std::vector<std::uint8_t> lights(256, light);
            const std::vector lines(256, light == 128 ? Fogging::half : Fogging::varied);
            kernels->light_area(row.view(), Canvas::of(row.view()),
                                {lights.data(), lights.data(), lines.data(), lights.data()}, light % 2 == 0);
            for (int x = 0; x < 256; ++x) {
                const auto lit = [&](int value) { return static_cast<unsigned>(std::lround(value * light / 255.0)); };
                ASSERT_EQ(row.at(x, 0), rgba(lit(x), lit(255 - x), lit(x))) << kernels->name << ", light " << light;
            }
        }
    }
}

TEST(Kernels, ShadeEveryValueByEveryDepthExactly) {
    Image cover({256, 256});
    Image ground({256, 256});
    for_each_point(ScreenRect::of({256, 256}), [&](ScreenPoint at) {
        cover.at(at.x, at.y) = rgba(0, 0, 0, at.y);
        ground.at(at.x, at.y) = rgba(at.x, at.x, at.x);
    });
    const Sprite shadow = Sprite::from_shade(cover.view(), {});
    for (const Kernels* kernels : supported_kernels()) {
        const Image shaded = drawn({.items = {sprite_item(shadow, {})}}, ground, *kernels);
        for_each_point(ScreenRect::of({256, 256}), [&](ScreenPoint at) {
            const auto left = static_cast<unsigned>(std::lround(at.x * (1 - 2 * std::round(at.y / 4.0) / 255)));
            ASSERT_EQ(shaded.at(at.x, at.y), rgba(left, left, left)) << kernels->name << " at " << at;
        });
    }
}

TEST(AlignedBuffers, StartOnACacheLineAndNeverOverlap) {
    Random random(1);
    std::vector<AlignedBuffer<std::uint8_t>> held(300);
    for (int turn = 0; turn < 6000; ++turn) {
        const int index = random.between(0, 299);
        AlignedBuffer<std::uint8_t>& buffer = held[index];
        ASSERT_EQ(std::count(buffer.data(), buffer.data() + buffer.size(), index % 256), buffer.size());
        buffer = AlignedBuffer<std::uint8_t>(random.between(0, 9000));
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(buffer.data()) % 64, 0);
        std::fill_n(buffer.data(), buffer.size(), index % 256);
    }
}

TEST(Sprites, BlendAsTheirImageWouldWhereverTheyAreCut) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Image art = random.art({random.between(1, 70), random.between(1, 70)});
        const ScreenPoint corner{random.between(-40, 40), random.between(-40, 60)};
        const Sprite sprite = Sprite::from_colors(art.view(), {}, corner);
        DrawItem item = sprite_item(sprite, {});
        item.area = item.area.grown(-random.between(0, 1) * random.between(0, 9));

        // The target is the middle of a larger picture, whose border must not change.
        Image picture = random.ground({70, 100});
        Image expected = picture;
        const ScreenRect inside = ScreenRect::of(picture.size()).grown(-9);
        for_each_point(item.area.clipped(ScreenRect::of(inside.size())), [&](ScreenPoint at) {
            Pixel& below = expected.at(at.x + inside.left, at.y + inside.top);
            below = over(art.at(at.x - corner.x, at.y - corner.y), below);
        });
        Workers workers(1);
        CpuBackend(workers).draw({.items = {item}}, picture.view().part(inside));
        EXPECT_TRUE(same_pixels(picture, expected)) << "seed " << seed;
        EXPECT_LE(sprite.bytes(), Sprite::most_bytes(art.size()));
    }
}

TEST(DrawModes, MultiplyMaskedPixelsByThePlayersColour) {
    Random random(1);
    for (int round = 0; round < 500; ++round) {
        const Pixel art = opaque(random.bits());
        const Pixel player = opaque(random.bits());
        const auto mask = static_cast<std::uint8_t>(round < 100 ? 255 : random.bits());
        const Pixel tinted = one_pixel(art, mask, {.color = player}, black);
        for (const auto channel : {red_of, green_of, blue_of}) {
            const double m = mask / 255.0;
            EXPECT_NEAR(channel(tinted), channel(art) * (1 - m + m * channel(player) / 255), 0.55);
        }
    }
}

TEST(DrawModes, AddFadeTintAndWarpAsDescribed) {
    const Pixel below = rgba(200, 100, 0);
    EXPECT_EQ(one_pixel(rgba(100, 100, 100), 0, {.mode = DrawMode::additive}, below), rgba(255, 200, 100));
    EXPECT_TRUE(near_color(one_pixel(rgba(0, 200, 100), 0, {.factor = 0x80808080}, below), rgba(100, 150, 50), 1));
    // The luma of (100, 50, 20) is 62, and the tint (0.75, 1.125, 2.65) times that.
    EXPECT_TRUE(
        near_color(one_pixel(rgba(100, 50, 20), 0, {.mode = DrawMode::hallucination}, below), rgba(46, 70, 164), 1));
    EXPECT_EQ(one_pixel(white, 0, {.mode = DrawMode::warp, .amount = 255}, below), opaque(0x0080FF));
    EXPECT_TRUE(near_color(one_pixel(rgba(200, 0, 1), 0, {.mode = DrawMode::warp, .amount = 128}, below),
                           rgba(100, 64, 128), 1));
}

TEST(DrawModes, ShimmerShowsDisplacedGroundAndNothingOfTheSprite) {
    Image ground({64, 32});
    for_each_point(ScreenRect::of(ground.size()),
                   [&](ScreenPoint at) { ground.at(at.x, at.y) = rgba(4 * at.x, 0, 0); });
    const auto shimmer_of = [&](Pixel color) {
        const Image art({24, 24}, color);
        const Sprite sprite = Sprite::from_colors(art.view(), {}, {20, 4});
        DrawItem item = sprite_item(sprite, {});
        item.mode = DrawMode::shimmer;
        item.amount = 4;
        return drawn({.items = {item}}, ground);
    };
    const Image picture = shimmer_of(white);
    EXPECT_TRUE(same_pixels(picture, shimmer_of(rgba(0, 0, 255))));
    EXPECT_EQ(differing_area(picture, ground), (ScreenRect{20, 4, 44, 28}));
    int moved = 0;
    for_each_point(ScreenRect{20, 4, 44, 28}, [&](ScreenPoint at) {
        moved += red_of(picture.at(at.x, at.y)) + 4 < red_of(ground.at(at.x, at.y)) ? 1 : 0;
    });
    EXPECT_GT(moved, 24 * 24 / 8);
}

TEST(Fog, FadesEvenlyBetweenItsCorners) {
    const Image tile({32, 32}, white);
    const Image picture = drawn(
        {.cells = {{}, 32, 1, 1}, .ground = {tile.pixels().data()}, .light = {255, 0, 255, 128}}, Image({32, 32}));
    for_each_point(ScreenRect::of(picture.size()), [&](ScreenPoint at) {
        const double across = (at.x + 0.5) / 32;
        EXPECT_NEAR(green_of(picture.at(at.x, at.y)), 255 * (1 - across) + 128 * (at.y + 0.5) / 32 * across, 1.01);
    });
}

TEST(Resampling, AveragesAreasAndInterpolates) {
    Image row({4, 1});
    std::ranges::copy(std::array{rgba(0, 0, 0), rgba(40, 0, 0), rgba(80, 0, 0), rgba(200, 0, 0)}, row.pixels().begin());
    const auto reds = [&](int width, Sampling across, Beyond beyond) {
        Image sized({width, 1});
        resample(row.view(), sized.view(), across, {}, beyond);
        std::vector<unsigned> values;
        std::ranges::transform(sized.pixels(), std::back_inserter(values), red_of);
        return values;
    };
    using Values = std::vector<unsigned>;
    EXPECT_EQ(reds(4, {0, 1}, Beyond::transparent), (Values{0, 40, 80, 200}));
    EXPECT_EQ(reds(2, {0, 2}, Beyond::transparent), (Values{20, 140}));
    EXPECT_EQ(reds(3, {0, 4.0 / 3}, Beyond::nearest), (Values{10, 60, 170}));
    EXPECT_EQ(reds(2, {1, 2}, Beyond::transparent), (Values{60, 100}));
    EXPECT_EQ(reds(8, {0, 0.5}, Beyond::nearest), (Values{0, 10, 30, 50, 70, 110, 170, 200}));
}

} // namespace craterline::test
