#include <set>

#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "cli/common.hpp"
#include "cli/framing.hpp"
#include "cli/layouts.hpp"
#include "cli/picture_file.hpp"
#include "client/model_stage.hpp"
#include "commands.hpp"
#include "film/film_output.hpp"
#include "view/action_finder.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

Result<Camera> camera_for(const Input& input, const Snapshot& seen, const Options& options, Size size) {
    const Zoom zoom = options.zoom.value_or(Zoom());
    if (options.at) { return Camera::centred_on(*options.at, zoom, size); }
    if (!options.follow) { return camera_on_action(seen, zoom, size); }
    if (const SeenUnit* unit = seen.unit_to_follow(*options.follow)) {
        return Camera::centred_on(unit->stance.at, zoom, size);
    }
    return fail(error_in(input.name,
                         fmt::format("--follow {}: no such unit is in sight at tick {}", *options.follow, seen.time)));
}

// A picture of one moment of a game.
struct Still {
    const Input& input;
    const Snapshot& seen;
    OffscreenRenderer& offscreen;
    observer::PictureHud* hud;
    const fs::path& output;

    Result<void> arrange_hud(const std::optional<Camera>& view, Size size) const {
        return hud ? hud->arrange(*input.playback, seen, view, size) : Result<void>();
    }
    Result<void> finish(Image& picture) const {
        CRL_TRY(arrange_hud({}, picture.size()));
        if (hud) { hud->draw(picture.view()); }
        return write_picture(output, picture.view());
    }

    Result<void> write_minimap(const Options& options) const {
        std::optional<Camera> view;
        if (options.at || options.follow) {
            CRL_TRY(const Camera camera, camera_for(input, seen, options, Options().size));
            view = camera;
        }
        Image picture(minimap_size(seen.terrain->tiles(), options));
        CRL_TRY(offscreen.draw_minimap(seen, view, picture.view()));
        return finish(picture);
    }
    Result<void> write(const Eye& eye) const {
        Image picture(eye.size);
        CRL_TRY(offscreen.draw(seen, eye, picture.view()));
        return finish(picture);
    }
    Result<void> write(const Camera& camera, Size size) const {
        CRL_TRY(arrange_hud(camera, size));
        return write_view(output, offscreen, seen, camera, size, hud);
    }
};

Result<void> write_layout(const fs::path& output, const OffscreenRenderer& offscreen, LayoutView& view) {
    Image picture(view.screen().size());
    const Result<void> drawn = offscreen.draw(picture.view(), [&](const RenderTarget& surface) {
        view.draw(surface);
        return Result<void>();
    });
    return drawn ? write_picture(output, picture.view()) : drawn;
}

bool names_folder(const fs::path& output) {
    std::error_code ignored;
    return !output.empty() && (!output.has_filename() || fs::is_directory(output, ignored));
}

// By the input's stem; inputs that share one are numbered, so that no picture replaces another.
fs::path picture_in(const fs::path& folder, const fs::path& input, std::set<fs::path>& taken) {
    const std::string stem = input == "-" ? "feed" : input.stem().string();
    fs::path path = folder / (stem + ".png");
    for (int count = 2; !taken.insert(path).second; ++count) { path = folder / fmt::format("{}-{}.png", stem, count); }
    return path;
}

bool is_film(const Options& options) { return !names_folder(options.output) && names_film(options.output); }

bool is_page(const Options& options) {
    return !names_folder(options.output) && lower_extension(options.output) == ".html";
}

std::optional<std::string> fault_in_page_flags(const Options& options) {
    if (options.view == ViewKind::minimap) { return "a page always has the minimap; --view is top or first"; }
    if (options.camera) { return "--camera is for a video"; }
    return std::nullopt;
}

std::optional<std::string> fault_in_flags(const Options& options) {
    if (options.inputs.size() > 1 && !names_folder(options.output)) {
        return "several inputs need a folder: -o FOLDER/";
    }
    if (is_page(options)) { return fault_in_page_flags(options); }
    if (options.install_art) { return "--install-art is for a page: -o x.html"; }
    if (options.view != ViewKind::top && (options.look.style != Style::art || options.look.names_units)) {
        return "--style symbols and --labels are for the view from above";
    }
    if (options.view == ViewKind::first) {
        if (!options.follow) { return "--view first looks out of a unit, so it needs --follow ID"; }
        if (options.zoom || options.whole_map) { return "--view first excludes --zoom and --whole-map"; }
        if (std::max(options.size.width, options.size.height) > limits::film_side) {
            return fmt::format("--view first draws at most {} pixels a side", limits::film_side);
        }
    }
    if (is_film(options)) {
        if (options.tick) { return "a video takes --ticks A:B, not --tick"; }
        if (options.camera == CameraKind::action && (options.at || options.follow || options.whole_map)) {
            return "--camera action chooses where to look, so it excludes --at, --follow and --whole-map";
        }
        return std::nullopt;
    }
    if (!names_folder(options.output) && lower_extension(options.output) != ".png") {
        return fmt::format(
            "-o must name a .png, .mp4, .webm, .gif or .html file, frames/%05d.png or a FOLDER/, not \"{}\"",
            options.output);
    }
    if (options.ticks) { return "--ticks needs a video: -o x.mp4, x.webm, x.gif or frames/%05d.png"; }
    return std::nullopt;
}

Result<void> write_model(const fs::path& output, const File& file, Options options, const FileTree& data,
                         FilmOutput* film) {
    constexpr Tick one_turn = 240;
    CRL_TRY(ModelStage stage, stage_model(file, data));
    options.zoom = options.zoom.value_or(stage.zoom_to_fit(options.size));
    if (!options.follow) { options.at = options.at.value_or(stage.centre()); }
    OffscreenRenderer offscreen{{stage.data, render_settings(options), print_warning}};
    if (film) {
        options.ticks = options.ticks.value_or(TickRange{0, one_turn});
        return render_film(std::move(stage.input), options, offscreen, *film);
    }
    CRL_TRY(os::check_output(output));
    return render_to_file(stage.input, options, offscreen, output);
}

Result<void> render_one(const std::string& path, const Options& options, const FileTree& data,
                        OffscreenRenderer& offscreen, const fs::path& output) {
    // First, so that a missing ffmpeg is heard of before a long input is read.
    CRL_TRY(const auto film,
            is_film(options) ? open_film_output(output, options.fps, options.threads) : std::unique_ptr<FilmOutput>());
    CRL_TRY(InputFile source, InputFile::open(path, data, options.game.code_page));
    if (!source.live && !film && generals::is_layout(source.file)) {
        CRL_TRY(const auto view, open_layout(source.file, options, options.size, print_warning));
        return write_layout(output, offscreen, *view);
    }
    if (!source.live && is_model(source.file)) { return write_model(output, source.file, options, data, film.get()); }
    const InputKind replay_as = film || options.tick ? InputKind::orders : InputKind::replay;
    CRL_TRY(Input input, open_input(std::move(source), data, print_warning, replay_as));
    if (film) { return render_film(std::move(input), options, offscreen, *film); }
    CRL_TRY(os::check_output(output));
    return render_to_file(input, options, offscreen, output);
}

// Reads all that drawing it will, so that an earlier picture cannot replace any of that.
void find_inputs_of(const std::string& path, const Options& options, const FileTree& data) {
    const Warn unheard = [](const Error& /*warning*/) {};
    Result<InputFile> source = is_stream(path) ? fail(Error()) : InputFile::open(path, data);
    if (!source) { return; }
    if (!generals::is_layout(source->file)) {
        std::ignore = open_input(std::move(*source), data, unheard);
    } else if (const auto view = open_layout(source->file, options, options.size, unheard)) {
        picture_of(**view);
    }
}

Result<std::vector<fs::path>> outputs_for(const Options& options, const FileTree& data) {
    if (!names_folder(options.output)) { return std::vector<fs::path>{options.output}; }
    std::set<fs::path> taken;
    std::vector<fs::path> outputs;
    outputs.reserve(options.inputs.size());
    for (const std::string& path : options.inputs) { outputs.push_back(picture_in(options.output, path, taken)); }
    const auto is_there = [](const fs::path& output) {
        std::error_code ignored;
        return fs::exists(output, ignored);
    };
    if (outputs.size() > 1 && std::ranges::any_of(outputs, is_there)) {
        for (const std::string& path : options.inputs) { find_inputs_of(path, options, data); }
    }
    CRL_TRY(check_outputs(outputs));
    return outputs;
}

} // namespace

Result<void> render_to_file(Input& input, const Options& typed, OffscreenRenderer& offscreen, const fs::path& output) {
    const Options options = at_pace(typed, input);
    CRL_TRY(const std::optional<PlayerId> eyes, eyes_for(input, options));
    CRL_TRY(const auto hud, hud_for(input, options, offscreen.renderer));
    CRL_TRY(options.tick ? play_to_tick(input, *options.tick) : input.playback->play_to_end());
    const Frame& frame = input.playback->frame();
    const Snapshot seen = seen_by(frame, eyes, options.tick.value_or(frame.tick));
    offscreen.renderer.use_look(options.look);
    const Still still{input, seen, offscreen, hud.get(), output};

    if (options.view == ViewKind::minimap) { return still.write_minimap(options); }
    if (options.whole_map) {
        const Framing framing = whole_map_framing(seen.terrain->tiles(), options);
        return still.write(framing.camera, framing.size);
    }
    CRL_TRY(const Camera camera, camera_for(input, seen, options, options.size));
    if (options.view == ViewKind::first) {
        return still.write(Eye::of(*seen.unit_to_follow(*options.follow), options.size, options.fov));
    }
    return still.write(camera, options.size);
}

Result<int> render_command(const Options& options) {
    if (const std::optional<std::string> fault = fault_in_flags(options)) { return refuse_usage(*fault); }
    CRL_TRY(const FileTree data, open_data(options));
    if (is_page(options)) { return conclude(render_page(options, data)); }
    RenderSettings settings = render_settings(options);
    // A still picture draws each tile once, so it would fill a larger budget for nothing.
    if (!is_film(options) && options.view != ViewKind::first) {
        settings.art_budget = std::min(settings.art_budget, 64 * limits::mebibyte);
    }
    CRL_TRY(auto gpu, options.backend == Backend::vulkan ? open_gpu({settings.art_budget}) : OpenedGpu());
    OffscreenRenderer offscreen{{data, settings, print_warning}, std::move(gpu)};
    if (is_film(options)) {
        return conclude(render_one(options.inputs.front(), options, data, offscreen, options.output));
    }

    CRL_TRY(const std::vector<fs::path> outputs, outputs_for(options, data));
    int status = exit_done;
    for (std::size_t i = 0; i < outputs.size() && !os::is_asked_to_stop(); ++i) {
        status = std::max(status, conclude(render_one(options.inputs[i], options, data, offscreen, outputs[i])));
    }
    return status;
}

} // namespace craterline
