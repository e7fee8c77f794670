#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "scenes/battle.hpp"
#include "support/jumble.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "view/renderer.hpp"

// lavapipe leaks, and is unloaded before the report could name it.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; } // NOLINT: the name is the sanitizer's

namespace craterline::test {
namespace {

using scenes::Battle;

double share_within(int tolerance, const Image& actual, const Image& expected) {
    std::size_t near = 0;
    const Pixel* other = expected.pixels().data();
    for (const Pixel pixel : actual.pixels()) {
        near += pixel == *other || near_color(pixel, *other, tolerance) ? 1 : 0;
        ++other;
    }
    return static_cast<double>(near) / static_cast<double>(actual.size().area());
}

class Vulkan : public testing::Test {
protected:
    Vulkan() {
        std::filesystem::current_path(folder_.path()); // where the layer writes its log
        setenv("VK_LAYER_SETTINGS_PATH", (source_folder() / "tests/support/vk_layer_settings.txt").c_str(), 1);
        setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
    }

    void TearDown() override {
        gpu_.reset();
        const File log = must(os::read_file("validation.log"));
        std::filesystem::current_path(build_folder());
        EXPECT_THAT(as_text(log.bytes), testing::HasSubstr("Validation Layer Active"));
        EXPECT_THAT(std::string(as_text(log.bytes)),
                    Not(testing::ContainsRegex("Validation (Error|Warning|Performance)")));
    }

    Gpu& gpu(std::size_t budget = RenderSettings().art_budget) {
        if (!gpu_) { gpu_ = must(open_gpu({budget})); }
        return *gpu_;
    }

    GpuWork expect_alike(Size size, const std::function<void(const RenderTarget&)>& draw, int tolerance = 2,
                         double least_share = 0.999) {
        Image expected(size, black);
        draw(expected.view());
        Image actual(size);
        draw({gpu(), size});
        const GpuWork work = must(gpu().read(actual.view()));
        EXPECT_GE(share_within(tolerance, actual, expected), least_share) << differing_area(actual, expected);
        return work;
    }

    GpuWork expect_alike(const Snapshot& seen, const Camera& camera) {
        return expect_alike(camera.size,
                            [&](const RenderTarget& target) { must(renderer().draw(seen, camera, target)); });
    }

    Renderer& renderer() { return renderer_; }

private:
    ScratchFolder folder_;
    std::unique_ptr<Gpu> gpu_;
    Renderer renderer_{built_in_data(), {}, [](const Error& warning) { ADD_FAILURE() << warning.message(); }};
};

DrawList plain_ground(Size size) { return {.items = {fill_item(ScreenRect::of(size), opaque(0x406080))}}; }

} // namespace

TEST_F(Vulkan, DrawsEveryModeAsTheCpuDoesAlsoInAPartOfThePicture) {
    for (unsigned seed = 0; seed < 18; ++seed) {
        Jumble jumble(seed);
        jumble.list.ground[seed % jumble.list.ground.size()] = nullptr;
        jumble.list.overlays.assign(jumble.list.items.begin(), jumble.list.items.begin() + 5);
        const ScreenRect area = ScreenRect::at({static_cast<int>(seed), 7}, jumble.size);
        const Size size{area.right + 9, area.bottom + 2};
        expect_alike(size, [&](const RenderTarget& target) {
            renderer().draw(plain_ground(size), target);
            renderer().draw(jumble.list, target.part(area));
        });
    }
}

TEST_F(Vulkan, ShimmersThatLieApartShareOneCopyAndOthersSeeEachOther) {
    Jumble jumble(3);
    const Sprite sprite = Sprite::from_colors(Image({20, 20}, white).view(), {}, {});
    jumble.list.light.clear();
    for (const int step : {40, 9}) {
        jumble.list.items.clear();
        for (int i = 0; i < 5; ++i) {
            DrawItem& item = jumble.list.items.emplace_back(sprite_item(sprite, {i * step - 2, 30}));
            item.mode = DrawMode::shimmer;
            item.amount = 6;
        }
        const auto draw = [&](const RenderTarget& target) { renderer().draw(jumble.list, target); };
        EXPECT_EQ(expect_alike(jumble.size, draw, 0, 1).draw_calls, step == 40 ? 2 : 6);
    }
}

TEST_F(Vulkan, DrawsLinesAndCirclesWhereverTheyEnd) {
    Random random(5);
    DrawList list = plain_ground({300, 200});
    list.strokes = {{{-3'000'000, -999'900}, {3'000'000, 1'000'100}, 0, 3}, {{40, 40}, {40, 40}, 0, 7}};
    for (int i = 0; i < 40; ++i) {
        const ScreenPoint from{random.between(-50, 350), random.between(-50, 250)};
        const ScreenPoint to{random.between(-50, 350), random.between(-50, 250)};
        list.strokes.push_back({from, i % 3 == 0 ? from : to, i % 3 == 0 ? static_cast<float>(i) * 2.3F : 0,
                                static_cast<float>(1 + i % 4), premultiply(random.bits())});
    }
    expect_alike({300, 200}, [&](const RenderTarget& target) { renderer().draw(list, target); }, 2, 1);
}

TEST_F(Vulkan, DrawsTheBattleAtEveryZoomInAFewCallsAndUploadsNothingTwice) {
    for (int level = 0; level < std::ssize(Zoom::tile_sides); ++level) {
        SCOPED_TRACE(level);
        const Zoom zoom = Zoom::at_level(level);
        const Battle battle = must(Battle::create(built_in_data(), {1280, 800}, zoom.factor() < 1 ? Zoom() : zoom));
        const Camera camera = Camera::centred_on(battle.camera(5).centre(), zoom, {1280, 800});
        EXPECT_GT(expect_alike(battle.snapshot(5), camera).uploaded_bytes, 0);
        const GpuWork again = expect_alike(battle.snapshot(5), camera);
        EXPECT_EQ(again.uploaded_bytes, 0);
        EXPECT_EQ(again.draw_calls, 3); // ground, sprites and fog
    }
}

TEST_F(Vulkan, TheLeastBudgetGivesTheSamePictures) {
    gpu(1);
    const Battle battle = must(Battle::create(built_in_data(), {1280, 800}, Zoom()));
    for (const int frame : {0, 1, 9}) { expect_alike(battle.snapshot(frame), battle.camera(frame)); }

    const Sprite larger = Sprite::from_colors(Random(2).art({1501, 903}).view(), {}, {});
    DrawList list = plain_ground({1400, 800});
    list.items.push_back(sprite_item(larger, {-30, -77}));
    expect_alike({1400, 800}, [&](const RenderTarget& target) { renderer().draw(list, target); });
}

TEST_F(Vulkan, DrawsMoreThanItsBuffersHold) {
    const Image large = Random(3).ground({4100, 2700});
    DrawList list;
    for_each_point(ScreenRect::of({400, 400}), [&](ScreenPoint at) {
        list.items.push_back(fill_item(ScreenRect::at(at, {1, 1}), large.at(at.x, at.y)));
    });
    const auto draw = [&](const RenderTarget& target) {
        target.stretch(large.view());
        renderer().draw(list, target);
    };
    expect_alike({500, 3000}, draw, 0, 1);
}

TEST_F(Vulkan, DrawsFirstPersonNearlyAsTheCpuDoesAndUploadsItsMeshesOnce) {
    const Battle battle = must(Battle::create(built_in_data(), {640, 400}, Zoom()));
    for (const float pitch : {-5.0F, -70.0F}) {
        const Eye eye{.at = battle.camera(0).centre(), .lift = 34, .heading = 130, .pitch = pitch, .size = {640, 400}};
        const auto draw = [&](const RenderTarget& target) { must(renderer().draw(battle.snapshot(3), eye, target)); };
        const GpuWork first = expect_alike(eye.size, draw, 12, 0.95);
        EXPECT_LT(expect_alike(eye.size, draw, 12, 0.95).uploaded_bytes, first.uploaded_bytes / 2);
    }
}

TEST_F(Vulkan, ShowsTheMinimapToTheBit) {
    const Battle battle = must(Battle::create(built_in_data(), {640, 400}, Zoom()));
    const Snapshot seen = battle.snapshot(0);
    const auto draw = [&](const RenderTarget& target) {
        renderer().draw(plain_ground(target.size()), target);
        must(renderer().draw_minimap(seen, battle.camera(0), target.part({10, 20, 217, 227})));
        must(renderer().draw_minimap(seen, {}, target.part({250, 5, 630, 385})));
    };
    expect_alike({640, 400}, draw, 0, 1);
}

TEST_F(Vulkan, RefusesAPictureLargerThanTheDeviceCanHold) {
    gpu().begin({1 << 20, 1});
    EXPECT_THAT(refusal_of(gpu().finish()), testing::HasSubstr("past the device's limit"));
}

} // namespace craterline::test
