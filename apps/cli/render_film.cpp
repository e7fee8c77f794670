#include <fmt/core.h>

#include "client/camera_controller.hpp"
#include "common.hpp"
#include "draw/resample.hpp"
#include "film/film_camera.hpp"
#include "film/film_output.hpp"
#include "framing.hpp"
#include "io/rewindable.hpp"
#include "progress_bar.hpp"
#include "view/action_finder.hpp"

namespace craterline {
namespace {

// A game that ends at its first fault, so that the video of what came before is finished.
class UpToFault final : public Playback {
public:
    UpToFault(std::unique_ptr<Playback> game, std::optional<Error>& fault) : game_(std::move(game)), fault_(fault) {}

    const Frame& frame() const override { return game_->frame(); }
    std::optional<Tick> first_tick() const override { return game_->first_tick(); }
    std::optional<Tick> next_tick() const override { return game_->next_tick(); }
    std::size_t changes() const override { return game_->changes(); }
    bool ended() const override { return game_->ended() || (fault_ && !game_->next_tick()); }
    const Timeline* timeline() const override { return game_->timeline(); }
    const RecordingPlayback* recording() const override { return game_->recording(); }

private:
    Result<void> play(double time, Waiting waiting) override {
        Result<void> played = game_->play_to(time, waiting);
        if (played || !game_->first_tick()) { return played; }
        fault_ = played.error();
        return {};
    }

    std::unique_ptr<Playback> game_;
    std::optional<Error>& fault_;
};

bool needs_whole_game(const Options& options) {
    return options.camera == CameraKind::fixed && !options.at && !options.follow && !options.whole_map;
}

Result<FilmCamera> camera_for(Playback& game, const FilmFraming& lens, const Options& options, double ticks_a_second) {
    if (options.whole_map) {
        return fixed_camera(game, whole_map_framing(game.setting().terrain->tiles(), options).camera);
    }
    if (options.at) { return fixed_camera(game, Camera::centred_on(*options.at, lens.zoom, lens.size)); }
    if (options.follow) {
        const Snapshot start = seen_by(game.frame(), lens.eyes, game.frame().tick);
        return following_camera(game, lens, *options.follow, camera_on_action(start, lens.zoom, lens.size));
    }
    if (!needs_whole_game(options)) { return action_camera(game, lens, std::max(ticks_a_second, 1.0)); }
    CRL_TRY(const Camera camera, camera_on_whole_game(game, lens));
    return fixed_camera(game, camera);
}

class FilmRenderer {
public:
    FilmRenderer(OffscreenRenderer& offscreen, observer::PictureHud* hud, Size tiles, const Options& options)
        : offscreen_(offscreen), hud_(hud), options_(options) {
        offscreen.renderer.use_look(options.look);
        const Size size = options.whole_map ? whole_map_framing(tiles, options).size : options.size;
        size_ = options.view == ViewKind::minimap ? minimap_size(tiles, options) : size;
    }

    Size size() const { return size_; }

    Result<ConstImageView> shoot(const Playback& game, const Snapshot& seen, const Camera& camera) {
        if (picture_.empty()) { picture_ = Image(size_); }
        Result<void> drawn;
        if (options_.view == ViewKind::minimap) {
            drawn = offscreen_.draw_minimap(seen, options_.at || options_.follow ? std::optional(camera) : std::nullopt,
                                            picture_.view());
        } else if (options_.view == ViewKind::first) {
            drawn = offscreen_.draw(seen, eye_for(seen, camera), picture_.view());
        } else if (camera.size == size_) {
            drawn = offscreen_.draw(seen, camera, picture_.view());
        } else {
            if (unscaled_.empty()) { unscaled_ = Image(camera.size); }
            drawn = offscreen_.draw(seen, camera, unscaled_.view());
            resample(unscaled_.view(), picture_.view(), {0, static_cast<double>(camera.size.width) / size_.width},
                     {0, static_cast<double>(camera.size.height) / size_.height}, Beyond::nearest);
        }
        if (!drawn) { return fail(drawn.error()); }
        if (hud_) {
            CRL_TRY(hud_->arrange(game, seen, options_.view == ViewKind::top ? std::optional(camera) : std::nullopt,
                                  size_));
            hud_->draw(picture_.view());
        }
        return picture_.view();
    }

private:
    // While the unit is out of sight, it looks on where the camera waits for it.
    Eye eye_for(const Snapshot& seen, const Camera& camera) const {
        if (const SeenUnit* unit = seen.unit_to_follow(*options_.follow)) {
            return Eye::of(*unit, size_, options_.fov);
        }
        EyeControl free(seen.terrain->pixels());
        free.look_at(camera.centre());
        free.set_fov(options_.fov);
        return free.eye(size_);
    }

    OffscreenRenderer& offscreen_;
    observer::PictureHud* hud_;
    const Options& options_;
    Size size_;
    Image picture_, unscaled_;
};

std::optional<double> share_done(const Playback& game, TickRange range, double time) {
    const Tick end = game.timeline() ? std::min(range.to, game.timeline()->last() + 1) : range.to;
    return end > limits::last_tick ? std::nullopt : std::optional((time - range.from) / (end - range.from));
}

std::string why_empty(const Playback& game, TickRange range, const FrameClock& clock) {
    if (range.to <= range.from) { return fmt::format("the game starts at tick {}", range.from); }
    if (game.ended() && range.from > game.frame().tick) {
        return fmt::format("the game ends at tick {}", game.frame().tick);
    }
    return fmt::format("at this speed and rate, frames are {:g} ticks apart", clock.time_of(1));
}

Result<void> shoot_range(Input& input, const FilmFraming& lens, const Options& options, FilmRenderer& shooter,
                         FilmOutput& output) {
    Playback& game = *input.playback;
    const FrameClock clock{options.speed * 1000 / game.setting().tick_ms, options.fps};
    const TickRange asked = options.ticks.value_or(TickRange());
    const TickRange range{std::max(asked.from, game.first_tick().value_or(0)), asked.to};
    CRL_TRY(const FilmCamera camera_at, camera_for(game, lens, options, clock.ticks_a_second));

    ProgressBar progress;
    bool unit_was_seen = false;
    const std::int64_t first = clock.first_frame_from(range.from);
    std::int64_t frame = first;
    for (; clock.time_of(frame) < range.to && !os::is_asked_to_stop(); ++frame) {
        const double time = clock.time_of(frame);
        CRL_TRY(const Camera camera, camera_at(time));
        if (game.ended() && time >= game.frame().tick + 1) { break; }
        const Snapshot seen = seen_by(game.frame(), lens.eyes, time);
        unit_was_seen = unit_was_seen || (options.follow && seen.unit_to_follow(*options.follow) != nullptr);
        CRL_TRY(const ConstImageView picture, shooter.shoot(game, seen, camera));
        CRL_TRY(output.write(frame, picture));
        progress.show(share_done(game, range, time),
                      fmt::format("tick {}, {} frames", floor_to_int(time), frame - first + 1));
    }
    if (os::is_asked_to_stop()) { return frame == first ? Result<void>() : output.finish(); }
    if (frame == first) {
        return fail(error_in(input.name, "no frame lies in that range of ticks: " + why_empty(game, range, clock)));
    }
    if (options.follow && !unit_was_seen) {
        print_warning(
            error_in(input.name, fmt::format("--follow {}: no such unit is in sight in these ticks", *options.follow)));
    }
    if (game.ended() && clock.time_of(frame) >= game.frame().tick + 1) {
        output.warn_of_frames_from(frame, print_warning);
    }
    return output.finish();
}

} // namespace

Result<void> render_film(Input input, const Options& typed, OffscreenRenderer& offscreen, FilmOutput& output) {
    const Options options = at_pace(typed, input);
    CRL_TRY(const auto hud, hud_for(input, options, offscreen.renderer));
    std::optional<Error> fault;
    input.playback = std::make_unique<UpToFault>(std::move(input.playback), fault);
    CRL_TRY(check_film_output(options.output));
    CRL_TRY(const std::optional<PlayerId> eyes, eyes_for(input, options));
    FilmRenderer shooter(offscreen, hud.get(), input.playback->setting().terrain->tiles(), options);
    if (std::max(shooter.size().width, shooter.size().height) > limits::film_side) {
        return fail(
            error_in(options.output, fmt::format("the frames would be {}x{}, past a video's limit of {} a side",
                                                 shooter.size().width, shooter.size().height, limits::film_side)));
    }
    CRL_TRY(needs_whole_game(options) ? make_rewindable(input, false) : Result<void>());
    CRL_TRY(input.playback->play_to(0));
    // A minimap outlines a view of the usual size.
    const FilmFraming lens{eyes, options.zoom.value_or(Zoom()),
                           options.view == ViewKind::minimap ? Options().size : options.size};
    const Result<void> shot = shoot_range(input, lens, options, shooter, output);
    if (fault && !shot) { print_warning(shot.error()); }
    return fault ? fail(*fault) : shot;
}

} // namespace craterline
