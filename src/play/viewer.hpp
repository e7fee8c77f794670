#pragma once

#include "play/camera_control.hpp"
#include "play/game_clock.hpp"
#include "play/viewer_hud.hpp"

namespace craterline {

// What a key does. The scrolling ones act while they are held.
enum class ViewerKey : std::uint8_t {
    north,
    south,
    west,
    east,
    pause,
    faster,
    slower,
    next_eyes,
    zoom_in,
    zoom_out,
    stop_following,
    help
};
enum class PointerButton : std::uint8_t { left, middle };

struct ViewerStart {
    Size window; // in real pixels, as is everything here
    Zoom zoom;
    std::optional<MapPosition> centre; // by default where most is happening
    std::optional<UnitId> follow;
    std::optional<PlayerId> eyes;
    double time = 0;
    double speed = 1;
};

// Watching a game: input goes in and pictures come out, with no window system.
class Viewer {
public:
    Viewer(Playback& playback, Renderer& renderer, const ViewerStart& start);

    // `density` is real pixels per point: 2 on most HiDPI screens.
    void resize(Size window, double density);
    void key(ViewerKey key, bool down);
    void pointer_moved(ScreenPoint to);
    void pointer_left();
    void button(PointerButton button, bool down);
    void wheel(int steps);
    void focus(bool gained);

    // A fault in the feed is returned once; the picture then stays at the last good tick.
    Result<void> pass(double seconds);
    // Whether the picture may differ from the last one drawn.
    bool needs_drawing() const { return changed_; }
    // Whether nothing can change until there is input.
    bool at_rest() const;
    Result<void> draw(ImageView target);

    Camera camera() const { return control_.camera(); }
    std::optional<UnitId> followed() const { return followed_; }
    std::string status() const;
    // The status and where the camera is.
    std::string title() const;

private:
    enum class Drag : std::uint8_t { none, map, minimap };

    ScreenPoint scroll_direction() const;
    void look_through_minimap();
    void next_eyes();
    void see();
    std::string name_under_pointer();

    Playback& playback_;
    Renderer& renderer_;
    GameClock clock_;
    std::optional<PlayerId> eyes_;
    Snapshot seen_;
    CameraControl control_;
    ViewerHud hud_;
    double density_ = 1;

    std::optional<UnitId> followed_;
    std::array<int, 4> held_{}; // two keys scroll each way
    std::optional<ScreenPoint> pointer_;
    Drag drag_ = Drag::none;
    bool focused_ = true;
    bool shows_help_ = false;
    std::optional<Error> fault_;
    bool changed_ = true;
};

} // namespace craterline
