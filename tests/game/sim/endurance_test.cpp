#include <fstream>

#include <gtest/gtest.h>

#include "io/recording/file_recorder.hpp"
#include "support/fields.hpp"
#include "view/renderer.hpp"

namespace craterline::test {
namespace {

// Without the files that are mapped, which the system takes back at will.
double own_mebibytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = NAN;
    for (std::string word; status >> word && word != "RssAnon:";) {}
    status >> kibibytes;
    return kibibytes / 1024;
}

} // namespace

TEST(SlowEndurance, AnHourOfRecordedFightingUnderARoamingCameraKeepsMemoryFlat) {
    constexpr int side = 128;
    Field field(usual_rules(), TileGrid<TerrainKind>({side, side}, TerrainKind::grass));
    const sim::Match& match = field.match();
    const ScratchFolder folder;
    const auto recording = must(FileRecorder::create(folder.path() / "hour.crec", match.frame().setting));
    Renderer renderer(built_in_data(), {.threads = 1, .art_budget = 48 * limits::mebibyte},
                      [](const Error& warning) { ADD_FAILURE() << warning.message(); });
    Image picture({640, 400});
    double after_20_minutes = 0;
    for (int second = 0; second < 3600; ++second) {
        if (second % 15 == 0) {
            const MapPoint front{900 + second / 15 % 3 * 1000, 1200 + second / 45 % 2 * 1500};
            field.place("tank", 0, front, 3);
            field.place("trooper", 1, front + MapPoint{0, 90}, 8);
        }
        for (int tick = 0; tick < sim::ticks_a_second; ++tick) {
            field.play(1);
            must(recording->recorder().add(match.frame()));
        }
        const auto swing = [&](float period) {
            return side * 16 * (1 + std::sin(static_cast<float>(second) / period));
        };
        const Camera camera =
            Camera::centred_on({swing(7), swing(11)}, Zoom::at_level(3 + second / 20 % 7), picture.size());
        must(renderer.draw(seen_by(match.frame(), {}, match.frame().tick), camera, picture.view()));
        if (second == 1200) { after_20_minutes = own_mebibytes(); }
    }
    EXPECT_GT(match.state().side[0].lost + match.state().side[1].lost, 1000);
    EXPECT_GT(renderer.cache().evictions(), 10'000);
    EXPECT_LT(own_mebibytes(), after_20_minutes + 10); // the heap of art grows in steps of 8
}

} // namespace craterline::test
