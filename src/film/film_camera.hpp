#pragma once

#include "io/playback.hpp"
#include "view/camera.hpp"

// The cameras of a video. Where one looks depends on the game and the time, and never on which frames were asked for
// before, so that ranges rendered apart join up.
namespace craterline {

constexpr double least_fps = 0.1, most_fps = 1000;
constexpr double least_speed = 0.01, most_speed = 1000; // times real time

// Frames are numbered from tick 0 of the game, whatever the range, so that ranges rendered apart join up.
struct FrameClock {
    double ticks_a_second, fps;

    double time_of(std::int64_t frame) const { return static_cast<double>(frame) * ticks_a_second / fps; }
    std::int64_t first_frame_from(double time) const {
        auto frame = std::max<std::int64_t>(static_cast<std::int64_t>(time * fps / ticks_a_second) - 1, 0);
        while (time_of(frame) < time) { ++frame; }
        return frame;
    }
};

struct FilmFraming {
    std::optional<PlayerId> eyes;
    Zoom zoom;
    Size size;
};

// Plays the game to a time, which never falls, and says where to look then.
using FilmCamera = std::function<Result<Camera>(double time)>;

FilmCamera fixed_camera(Playback& game, const Camera& camera);
// Waits where it last saw the unit, or at `start` until it first does.
FilmCamera following_camera(Playback& game, const FilmFraming& framing, UnitId unit, const Camera& start);
// Glides to where most is happening, judged every `beat` ticks. The game is at its first tick.
FilmCamera action_camera(Playback& game, const FilmFraming& framing, double beat);

// Where most happens over the whole game. It plays the game to its end.
Result<Camera> camera_on_whole_game(Playback& game, const FilmFraming& framing);

} // namespace craterline
