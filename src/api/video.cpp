#include "api/image.hpp"
#include "api/view.hpp"
#include "base/platform/os.hpp"
#include "film/film_camera.hpp"
#include "film/film_output.hpp"

using namespace craterline;
using namespace craterline::api;

struct crl_video {
    crl_video(const char* name, double fps) : path(&given(name, "path")) {
        if (!names_film(path)) {
            refuse(error_in(path, "a video is an .mp4, a .webm or a .gif, or such as frames/%05d.png"));
        }
        within(fps, least_fps, most_fps, "fps");
        must(check_film_output(path));
        output = must(open_film_output(path, fps, 1));
    }

    void write(ConstImageView picture) {
        if (frames == 0) {
            size = {within(picture.width, 1, limits::film_side, "a frame's width"),
                    within(picture.height, 1, limits::film_side, "a frame's height")};
        }
        if (picture.size() != size) {
            refuse(fmt::format("frame {} is {}x{}, and the first {}x{}", frames, picture.width, picture.height,
                               size.width, size.height));
        }
        const Result<void> written = open_output().write(first_number + frames++, picture);
        if (!written) { output.reset(); }
        must(written);
    }

    void finish() {
        open_output();
        const std::unique_ptr<FilmOutput> ending = std::move(output);
        if (frames == 0) { refuse(error_in(path, "it has no frame, so nothing is written")); }
        must(ending->finish());
    }

    FilmOutput& open_output() const {
        if (!owner.is_this_process()) { refuse("the video is the parent process's"); }
        if (!output) { refuse("the video has ended"); }
        return *output;
    }

    std::string path;
    std::unique_ptr<FilmOutput> output;
    os::Owner owner;
    Size size;
    std::int64_t first_number = 0, frames = 0;
};

namespace {

// Keeps the view where its unit was last seen, for when that is out of sight.
void follow(UnitId unit, const Snapshot& seen, crl_view& view) {
    const SeenUnit* const found = seen.unit_to_follow(unit);
    view.unit = found ? unit : CRL_NO_UNIT;
    if (!found) { return; }
    view.x = found->stance.at.x;
    view.y = found->stance.at.y;
    view.heading = found->stance.turret_heading;
}

void film(crl_game& game, crl_view view, const crl_video_options& options, crl_video& video) {
    const Timeline& timeline = *game.playback->timeline();
    const double speed = options.speed == 0 ? 1 : within(options.speed, least_speed, most_speed, "speed");
    const FrameClock clock{speed * 1000 / game.setting().tick_ms, options.fps};
    const Tick first = std::max(within(options.first_tick, 0, limits::last_tick, "first_tick"), timeline.first());
    const Tick end = std::min(options.end_tick == 0 ? INT32_MAX : within(options.end_tick, 0, INT32_MAX, "end_tick"),
                              timeline.last() + 1);
    const UnitId followed = std::exchange(view.unit, CRL_NO_UNIT);

    game.time = timeline.first();
    const FilmFraming framing = [&] {
        const View start(game, view);
        return FilmFraming{start.seen.viewer, start.camera.zoom, start.size};
    }();
    const bool glides = options.follows_action != 0 && view.kind == CRL_TOP && followed == CRL_NO_UNIT;
    const FilmCamera camera_at =
        glides ? action_camera(*game.playback, framing, std::max(clock.ticks_a_second, 1.0)) : nullptr;
    Image picture({within(view.width, 1, limits::film_side, "view.width"),
                   within(view.height, 1, limits::film_side, "view.height")});
    video.first_number = clock.first_frame_from(first);
    for (std::int64_t frame = video.first_number; clock.time_of(frame) < end; ++frame) {
        game.time = clock.time_of(frame);
        if (glides) {
            const MapPosition centre = must(camera_at(game.time)).centre();
            view.x = centre.x;
            view.y = centre.y;
        }
        if (followed != CRL_NO_UNIT) { follow(followed, game.seen_by(view.player), view); }
        View(game, view).draw(Canvas::of(picture.view()));
        video.write(picture.view());
    }
    video.finish();
}

} // namespace

crl_status crl_video_open(const char* path, double fps, crl_video** video) {
    return guarded([&] {
        given(video, "video") = nullptr;
        *video = new crl_video(path, fps);
    });
}

crl_status crl_video_write(crl_video* video, const crl_image* image) {
    return guarded([&] {
        const Canvas frame = canvas_of(image);
        given(video, "video").write(frame.holds_pixels() ? frame.pixels() : pixels_in(frame).view());
    });
}

crl_status crl_video_finish(crl_video* video) {
    return guarded([&] { given(video, "video").finish(); });
}

void crl_video_close(crl_video* video) {
    if (video != nullptr && video->output && video->frames > 0 && video->owner.is_this_process()) {
        crl_video_finish(video);
    }
    delete video;
}

crl_status crl_game_save_video(crl_game* game, const crl_view* view, const char* path,
                               const crl_video_options* options) {
    const double time = game ? game->time : 0;
    const crl_status status = guarded([&] {
        if (given(game, "game").playback->timeline() == nullptr) {
            refuse("this game keeps no past; record it and open that, or write a video's frames as they come");
        }
        crl_video_options asked = options ? sized(options, "options") : crl_video_options{};
        if (asked.fps == 0) { asked.fps = 30; }
        const crl_view whole = whole_view(view);
        crl_video video(path, asked.fps);
        film(*game, whole, asked, video);
    });
    if (game) { game->time = time; }
    return status;
}
