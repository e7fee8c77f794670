#include "client/viewer/viewer.hpp"
#include "view/action_finder.hpp"

namespace craterline {

Bookmark Viewer::bookmark() const {
    const bool is_free_on_the_ground = control_.is_first_person() && !control_.rides();
    return {.tick = std::max(shown_tick(), 0),
            .at = control_.focus(),
            .zoom = camera().zoom.factor() / density_,
            .player = eyes_,
            .first_person = control_.is_first_person(),
            .follow = is_free_on_the_ground && !awaited_ ? std::nullopt : followed_,
            .gaze = is_free_on_the_ground ? std::optional(control_.gaze()) : std::nullopt,
            .shows_hud = shows_hud_};
}

Result<void> Viewer::go_to(const Bookmark& place) {
    // A feed's timeline reaches only as far as it has been played.
    Result<void> played = place.tick ? playback_.play_to(*place.tick) : Result<void>();
    if (played && place.tick) { played = clock_.go_to(*place.tick); }
    use_eyes(place.player);
    shows_hud_ = place.shows_hud;
    followed_.reset();
    control_.step_out();
    see();

    constexpr double rounding = 1.001; // of the address's digits
    if (place.zoom) { control_.set_zoom(Zoom::at_most(*place.zoom * density_ * rounding)); }
    control_.look_at(place.at ? *place.at : camera_on_action(seen_, camera().zoom, camera().size).centre());
    if (place.first_person) { control_.switch_view(); }
    // On the ground it can get nearer to the map's edge.
    if (place.first_person && place.at) { control_.look_at(*place.at); }
    if (place.gaze) { control_.set_gaze(*place.gaze); }
    control_.end_glide();
    followed_ = place.follow;
    awaited_ = place.first_person ? followed_ : std::nullopt;
    see();
    return played;
}

} // namespace craterline
