#pragma once

#include "base/file_endings.hpp"
#include "io/input.hpp"
#include "observer/picture_hud.hpp"
#include "options.hpp"
#include "view/renderer.hpp"

// Steps that the commands share.
namespace craterline {

class FilmOutput;

// Each only once.
void print_warning(const Error& warning);
// As a warning, each time that it comes.
void print_fault(const Error& fault);
// Prints the error, if there is one, and gives the exit status.
int conclude(const Result<void>& outcome);

// Prints what is wrong with the command line, and gives the exit status.
int refuse_usage(std::string_view fault);

// That none is an input so far, and no two are one file. Empty ones are passed over.
Result<void> check_outputs(std::span<const std::filesystem::path> paths);

// The built-in data, under the --data folders.
Result<FileTree> open_data(const Options& options);
// For a path such as `art/tank.anim`, which a model stands for.
Result<std::optional<File>> exported_art(const std::string& path, const FileTree& data);
Result<InputFile> open_art_or_input(const std::string& path, const FileTree& data, const CodePage& page = {});
RenderSettings render_settings(const Options& options);
RenderSettings window_settings(const Options& options);

// What draws pictures into memory.
struct OffscreenRenderer {
    Renderer renderer;
    std::unique_ptr<Gpu> gpu; // none for the CPU

    Result<void> draw(ImageView target, const Drawing& drawing) const { return draw_into(target, gpu.get(), drawing); }
    // By a camera or an eye.
    Result<void> draw(const Snapshot& seen, const auto& view, ImageView target) {
        return draw(target, [&](const RenderTarget& surface) { return renderer.draw(seen, view, surface); });
    }
    Result<void> draw_minimap(const Snapshot& seen, const std::optional<Camera>& view, ImageView target) {
        return draw(target, [&](const RenderTarget& surface) { return renderer.draw_minimap(seen, view, surface); });
    }
};

// With the times that were typed turned into the game's ticks.
Options at_pace(Options options, const Input& input);
// None where nothing lies over the picture.
Result<std::unique_ptr<observer::PictureHud>> hud_for(Input& input, const Options& options, Renderer& renderer);
// Checks --player against the input.
Result<std::optional<PlayerId>> eyes_for(const Input& input, const Options& options);
// Plays to --tick, and checks that the input has it. A map has every tick, and a replay stays as it ends.
Result<void> play_to_tick(Input& input, Tick tick);

// Shows an input that has been opened.
Result<void> render_to_file(Input& input, const Options& typed, OffscreenRenderer& offscreen,
                            const std::filesystem::path& output);
// The one input, to a video or to numbered pictures.
Result<void> render_film(Input input, const Options& typed, OffscreenRenderer& offscreen, FilmOutput& output);
// The one input, to an .html file.
Result<void> render_page(const Options& options, const FileTree& data);

} // namespace craterline
