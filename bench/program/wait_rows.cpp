#include "base/platform/os.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "script.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {

void time_commands(const std::string& group, const Report& report) {
    const std::filesystem::path program = os::executable_path().replace_filename("craterline");
    for (const auto& row : results_of_script("waits.py", {program.string(), group})) {
        report({.scene = row[0], .threads = Workers().count(), .ms = figures_in(row[1]), .counts = figures_in(row[2])});
    }
}

// From the battle at zoom 1 to a level that has never been shown, on all cores as in a window.
void time_zoom(const FileTree& data, Zoom zoom, const Report& report) {
    constexpr int runs = 5;
    const scenes::Battle battle = must(scenes::Battle::create(data, usual_size, Zoom()));
    const Snapshot seen = battle.snapshot(0);
    const Camera zoomed = Camera::centred_on(battle.camera(0).centre(), zoom, usual_size);
    Image picture(usual_size);
    std::vector<double> first;
    std::vector<double> second;
    for (int run = 0; run < runs; ++run) {
        Renderer renderer(data, {.threads = 1}, refuse_warning);
        must(renderer.draw(seen, battle.camera(0), picture.view()));
        for (std::vector<double>* times : {&first, &second}) {
            times->push_back(milliseconds_of([&] { must(renderer.draw(seen, zoomed, picture.view())); }));
        }
    }
    report({"zoom",
            usual_size,
            zoom.factor(),
            Cache::warm,
            1,
            {{"first_frame", median(first)}, {"second_frame", median(second)}}});
}

} // namespace craterline::bench
