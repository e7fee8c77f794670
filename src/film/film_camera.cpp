#include "film/film_camera.hpp"

#include "view/action_finder.hpp"

namespace craterline {
namespace {

class ActionCamera {
public:
    ActionCamera(Playback& game, const FilmFraming& framing, double beat)
        : game_(game), framing_(framing), beat_(beat) {}

    Result<Camera> operator()(double time) {
        const double beats = (time - game_.first_tick().value_or(0)) / beat_;
        const auto now = static_cast<std::int64_t>(beats);
        next_beat_ = std::max(next_beat_, (now + 1 - std::ssize(targets_)) / beats_remembered * beats_remembered);
        for (; next_beat_ <= now; ++next_beat_) { CRL_TRY(judge(std::min(time_of(next_beat_), time))); }
        CRL_TRY(game_.play_to(time));

        // A cubic B-spline, so that it starts and stops gently.
        const auto t = static_cast<float>(beats - static_cast<double>(now));
        const float u = 1 - t;
        const MapPosition base = targets_[0];
        const MapPosition glide = (targets_[1] - base) * (3 * t * t * t - 6 * t * t + 4) +
                                  (targets_[2] - base) * (3 * u * u * u - 6 * u * u + 4) +
                                  (targets_[3] - base) * (t * t * t);
        return view_of(base + glide * (1.0F / 6));
    }

private:
    // It favours what it already shows. It forgets that now and then, so that a late range need not start at the start.
    static constexpr std::int64_t beats_remembered = 240;

    double time_of(std::int64_t beat) const {
        return game_.first_tick().value_or(0) + static_cast<double>(beat) * beat_;
    }
    Camera view_of(MapPosition centre) const {
        return Camera::centred_on(centre, framing_.zoom, framing_.size).kept_on(game_.setting().terrain->tiles());
    }

    Result<void> judge(double time) {
        CRL_TRY(game_.play_to(time));
        const bool afresh = next_beat_ % beats_remembered == 0;
        const MapRect shown = afresh ? MapRect() : view_of(targets_.back()).area();
        ActionFinder finder(game_.setting().terrain->tiles());
        finder.add(seen_by(game_.frame(), framing_.eyes, time), shown);
        MapPosition target = finder.camera(framing_.zoom, framing_.size).centre();
        if (length_of(target - targets_.back()) < static_cast<float>(std::min(shown.width(), shown.height())) / 6) {
            target = targets_.back();
        }
        if (next_beat_ == 0) { targets_.fill(target); }
        targets_ = {targets_[1], targets_[2], targets_[3], target};
        return {};
    }

    Playback& game_;
    FilmFraming framing_;
    double beat_;
    std::int64_t next_beat_ = 0;
    std::array<MapPosition, 4> targets_{}; // of the latest beats
};

} // namespace

FilmCamera fixed_camera(Playback& game, const Camera& camera) {
    return [&game, camera](double time) -> Result<Camera> {
        CRL_TRY(game.play_to(time));
        return camera;
    };
}

FilmCamera following_camera(Playback& game, const FilmFraming& framing, UnitId unit, const Camera& start) {
    // `last` is where the unit was as each whole frame went by, so it does not depend on the video's own frames.
    return [&game, framing, unit, last = start](double time) mutable -> Result<Camera> {
        const auto camera_at = [&](double when) {
            if (!game.frame().unit(unit) && game.frame().dying.empty()) { return last; }
            const Snapshot seen = seen_by(game.frame(), framing.eyes, when);
            const SeenUnit* found = seen.unit_to_follow(unit);
            return found ? Camera::centred_on(found->stance.at, framing.zoom, framing.size) : last;
        };
        while (game.next_tick() && *game.next_tick() <= time) {
            last = camera_at(*game.next_tick());
            CRL_TRY(game.play_next());
        }
        return camera_at(time);
    };
}

FilmCamera action_camera(Playback& game, const FilmFraming& framing, double beat) {
    return ActionCamera(game, framing, beat);
}

Result<Camera> camera_on_whole_game(Playback& game, const FilmFraming& framing) {
    constexpr Tick between_samples = 24;
    ActionFinder finder(game.setting().terrain->tiles());
    // At fixed ticks, since the ticks that have frames may tell of what the fog hides.
    for (Tick tick = game.frame().tick; tick <= game.frame().tick || game.next_tick();) {
        const Tick step = ticks_to_next_sample(game, tick, between_samples);
        const Tick samples = step / between_samples;
        finder.add(seen_by(game.frame(), framing.eyes, tick), {}, samples);
        tick += step;
        CRL_TRY(game.play_to(tick));
    }
    return finder.camera(framing.zoom, framing.size);
}

} // namespace craterline
