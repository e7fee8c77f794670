#include <fmt/core.h>

#include "rows.hpp"
#include "scenes/battle.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {

constexpr int frame_step = 4; // a software driver takes most of a second for each at 4K

// The first time round uploads the art. Submission is all that the CPU does: posing, sorting and recording.
void time_gpu(const FileTree& data, Size size, const Report& report) {
    const OpenedGpu opened = open_gpu({RenderSettings().art_budget});
    if (!opened) { return fmt::print(stderr, "gpu: left out: {}\n", opened.error().cause); }
    Gpu& gpu = **opened;
    const scenes::Battle battle = must(scenes::Battle::create(data, size, Zoom()));
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    Image picture(size);
    std::vector<double> on_device;
    std::vector<double> submitting;
    std::vector<double> on_cpu;
    GpuWork most;
    for (const bool is_timed : {false, true}) {
        for (int frame = 0; frame < scenes::Battle::frames; frame += frame_step) {
            const Snapshot seen = battle.snapshot(frame);
            const auto time_on = [&](const RenderTarget& target) {
                return milliseconds_of([&] { must(renderer.draw(seen, battle.camera(frame), target)); });
            };
            const double recorded = time_on({gpu, size});
            const GpuWork work = must(gpu.finish());
            if (!is_timed) { continue; }
            on_device.push_back(work.milliseconds);
            submitting.push_back(recorded + work.submit_milliseconds);
            on_cpu.push_back(time_on(picture.view()));
            most.draw_calls = std::max(most.draw_calls, work.draw_calls);
            most.uploaded_bytes = std::max(most.uploaded_bytes, work.uploaded_bytes);
        }
    }
    report({.scene = "gpu",
            .size = size,
            .ms = {{"gpu", median(on_device)}, {"submission", median(submitting)}, {"craterline", median(on_cpu)}},
            .counts = {{"draw_calls", most.draw_calls}, {"uploaded_bytes", most.uploaded_bytes}},
            .device = gpu.name()});
}

} // namespace craterline::bench
