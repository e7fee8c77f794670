#include "rows.hpp"
#include "scenes/battle.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {
namespace {

using scenes::Battle;

constexpr int scroll_runs = 5;
constexpr int frames_at_rest = 24;

// With every sprite of the battle decoded, and no ground painted: unexplored tiles are never asked for.
void decode_sprites(Renderer& renderer, const Battle& battle) {
    for (int frame = 0; frame < Battle::frames; ++frame) {
        Snapshot seen = battle.snapshot(frame);
        std::ranges::fill(seen.sight.values(), TileSight::unexplored);
        must(renderer.list(seen, battle.camera(frame)));
    }
}

} // namespace

// Each run does the same work, so a frame's least time over the runs is its time without the machine's noise.
void time_scroll(const FileTree& data, Zoom zoom, const Report& report) {
    const Battle battle = must(Battle::create(data, usual_size, zoom));
    Image picture(usual_size);
    std::vector<double> scrolled(Battle::frames, INFINITY);
    double jump = INFINITY;
    double painted = INFINITY;
    for (int run = 0; run < scroll_runs; ++run) {
        Renderer renderer(data, {.threads = 1}, refuse_warning);
        const auto time_frame = [&](int frame) {
            const Snapshot seen = battle.snapshot(frame);
            return milliseconds_of([&] { must(renderer.draw(seen, battle.camera(frame), picture.view())); });
        };
        decode_sprites(renderer, battle);
        jump = std::min(jump, time_frame(0));
        for (int i = 0; i < frames_at_rest; ++i) { painted = std::min(painted, time_frame(0)); }
        for (int frame = 0; double& least : scrolled) { least = std::min(least, time_frame(frame++)); }
    }
    report({"scroll",
            usual_size,
            zoom.factor(),
            Cache::warm,
            1,
            {{"median", median(scrolled)}, {"slowest", std::ranges::max(scrolled)}}});
    report({"jump", usual_size, zoom.factor(), Cache::warm, 1, {{"craterline", jump}, {"painted_frame", painted}}});
}

} // namespace craterline::bench
