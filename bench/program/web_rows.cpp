#include "io/recording/file_recorder.hpp"
#include "page/address.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "script.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {
namespace {

void record_battle(const scenes::Battle& battle, const std::filesystem::path& path) {
    Frame frame = battle.frame();
    const auto file = must(FileRecorder::create(path, frame.setting));
    must(file->recorder().add(frame));
    frame.tick = frame.next_tick;
    must(file->recorder().add(frame));
    must(file->finish());
}

} // namespace

// The camera stands still on both sides, since the page's is moved by real input.
void time_web(const FileTree& data, const char* feed, const Report& report) {
    const scenes::Battle battle = must(scenes::Battle::create(data, usual_size, Zoom()));
    const std::filesystem::path build = os::executable_path().parent_path();
    const std::filesystem::path recording = build / "web-battle.crec";
    record_battle(battle, recording);

    const Camera camera = battle.camera(0);
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    Image picture(usual_size);
    const Contender native{"native",
                           [&](int frame) { must(renderer.draw(battle.snapshot(frame), camera, picture.view())); }};
    const Figures native_ms = race({native}, scenes::Battle::frames, Cache::warm);

    const std::string address = page::address_of({.tick = battle.frame().tick, .at = camera.centre(), .player = 0});
    const auto rows = results_of_script(
        "in_browser.js", {(build / "craterline").string(), recording.string(), address, feed ? feed : ""});
    std::filesystem::remove(recording);
    for (const auto& row : rows) {
        Figures ms = row[0] == "web-battle" ? native_ms : Figures();
        std::ranges::copy(figures_in(row[1]), std::back_inserter(ms));
        report({.scene = row[0], .size = usual_size, .ms = ms, .counts = figures_in(row[2])});
    }
}

} // namespace craterline::bench
