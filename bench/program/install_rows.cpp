#include "base/platform/os.hpp"
#include "rows.hpp"
#include "scenes/generated_install.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {

// From opening the folder, with its files in the system's cache.
void time_install(const FileTree& built_in, const Report& report) {
    const std::filesystem::path folder = os::executable_path().parent_path() / "generated-install";
    std::filesystem::remove_all(folder);
    scenes::generate_full_install(folder);
    const Frame frame = must(scenes::crowd_for_install(built_in, {128, 128}));
    const Camera camera{Zoom(), {}, usual_size};
    Image picture(usual_size);

    std::vector<double> first;
    std::vector<double> later;
    for (int run = 0; run < 5; ++run) {
        std::optional<Renderer> renderer;
        const auto draw = [&] { must(renderer->draw(seen_by(frame, {}, 0), camera, picture.view())); };
        first.push_back(milliseconds_of([&] {
            FileTree data = built_in;
            must(data.add_folder(folder));
            renderer.emplace(data, RenderSettings{.threads = 1}, refuse_warning);
            draw();
        }));
        for (int i = 0; i < 20; ++i) { later.push_back(milliseconds_of(draw)); }
    }
    std::filesystem::remove_all(folder);
    report(
        {"install", usual_size, 1, Cache::warm, 1, {{"first_frame", median(first)}, {"later_frame", median(later)}}});
}

} // namespace craterline::bench
