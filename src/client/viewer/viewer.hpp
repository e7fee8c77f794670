#pragma once

#include "client/camera_controller.hpp"
#include "client/game_clock.hpp"
#include "client/viewer/viewer_hud.hpp"
#include "gui/window_content.hpp"
#include "io/review/survey.hpp"
#include "io/review/trail.hpp"
#include "observer/panels.hpp"

namespace craterline {

struct ViewerStart {
    Size window; // in real pixels, as is everything here
    Zoom zoom;
    std::optional<MapPosition> centre; // by default where most is happening
    std::optional<UnitId> follow;
    std::optional<PlayerId> eyes;
    double time = 0;
    double speed = 1;
    bool first_person = false; // from the followed unit, if there is one
    bool has_timeline = false; // the playback must then have one
    float fov = 0;
    Look look = {};
    observer::Topic topic = {};
    bool keeps_eyes = false; // the game holds no other player's
};

// Watching a game.
class Viewer final : public WindowContent {
public:
    Viewer(Playback& playback, Renderer& renderer, const ViewerStart& start);
    ~Viewer() override { renderer_.use_look({}); }

    void resize(Size window, double density) override;
    void handle(const InputEvent& event) override;
    void key(ViewerKey key, bool down);
    void pointer_moved(ScreenPoint to);
    void pointer_left();
    void button(MouseButton button, bool down);
    void wheel(int steps);
    void focus(bool gained);

    // After a fault in the feed, the picture goes no further than the last good tick.
    Result<void> pass(double seconds) override;
    bool needs_drawing() const override;
    bool at_rest() const override;
    Result<void> draw(const RenderTarget& target) override;

    Bookmark bookmark() const;
    // Its player must be one of the game's.
    Result<void> go_to(const Bookmark& place);
    void seek(Tick tick) { destination_ = tick; }
    void use_eyes(std::optional<PlayerId> eyes);
    void pause() { clock_.pause(); }
    const GameClock& clock() const { return clock_; }

    Camera camera() const { return control_.camera(); }
    // Only in first person.
    std::optional<Eye> eye() const { return control_.eye(); }
    bool holds_pointer() const override { return control_.rides() && focused_; }
    std::optional<UnitId> followed() const { return followed_; }
    const ViewerHud& hud() const { return hud_; }
    // None if their layout is broken.
    const observer::Panels* panels() const { return panels_.get(); }
    std::string status() const;
    // The status and where the camera is.
    std::string state() const override;

private:
    enum class Drag : std::uint8_t { none, minimap, timeline };

    Tick shown_tick() const;
    bool is_dragging() const { return drag_ != Drag::none || control_.is_dragging(); }
    ScreenPoint key_direction() const;
    ScreenPoint edge_direction() const;

    void move_camera(double seconds);
    void reload_models();

    void enter_unit();
    void stop_following();
    std::optional<UnitId> unit_under_pointer();
    void look_through_minimap();
    void move_in_time(ViewerKey key);
    const Timeline* fights() const;
    bool has_more_to_survey() const;
    void survey(std::chrono::milliseconds at_most);
    bool offer_to_panels(const InputEvent& event);
    bool is_over_the_map(ScreenPoint point) const;
    void mark_followed();
    void change_look(ViewerKey key);
    void go_to_fight(bool later);
    void next_eyes();
    void see();
    std::string name_under_pointer();

    Playback& playback_;
    Renderer& renderer_;
    GameClock clock_;
    std::optional<PlayerId> eyes_;
    bool keeps_eyes_;
    Snapshot seen_;
    std::optional<Survey> survey_; // through `eyes_`
    std::optional<Trail> trail_;
    Look look_;
    std::unique_ptr<observer::Panels> panels_;
    CameraController control_;
    ViewerHud hud_;
    double density_ = 1;

    std::optional<UnitId> followed_;
    std::optional<UnitId> awaited_; // to be ridden as soon as it shows
    std::array<int, 4> held_{};     // two keys scroll each way
    std::optional<ScreenPoint> pointer_;
    Drag drag_ = Drag::none;
    bool focused_ = true;
    bool shows_help_ = false, shows_hud_ = true;
    std::optional<double> destination_; // sought once for each picture, however fast the pointer moves
    bool seeks_action_ = false;
    std::optional<Error> fault_, model_fault_;
    std::chrono::steady_clock::time_point next_reload_;
    bool stuck_ = false; // at the fault
    bool changed_ = true;
};

} // namespace craterline
