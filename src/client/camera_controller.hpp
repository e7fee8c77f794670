#pragma once

#include "base/input.hpp"
#include "client/eye_control.hpp"
#include "client/resolution_governor.hpp"
#include "client/top_down_control.hpp"
#include "view/renderer.hpp"

namespace craterline {

// The camera that a user moves, in the game and in the viewer: from above, free on the ground, or inside a unit.
// Sizes and points are in real pixels.
class CameraController {
public:
    // From above it may scroll `spare_rows` tiles past the map's southern edge.
    CameraController(Size map_tiles, Size window, Zoom zoom, MapPosition centre, int spare_rows = 0);

    Camera camera() const { return above_.camera(); }
    // Only in first person.
    std::optional<Eye> eye() const;
    // The unit that was entered. It stays so while the view is from above, until `look_at`.
    std::optional<UnitId> entered() const { return eye_.unit(); }
    bool is_first_person() const { return first_person_; }
    bool rides() const { return first_person_ && entered(); }

    void resize(Size window) { above_.resize(window); }
    // In both views. It leaves any unit.
    void look_at(MapPosition place);
    // From above only.
    void centre_on(MapPosition place) { above_.look_at(place); }
    // Where the view that is not in use would take over.
    MapPosition focus() const { return first_person_ ? eye_.focus() : camera().centre(); }
    void switch_view(bool stays_in_unit = false);
    // Before `look_at`, which keeps the view on the map.
    void set_zoom(Zoom zoom) { above_.set_zoom(zoom); }
    Gaze gaze() const { return eye_.gaze(); }
    void set_gaze(Gaze gaze) { eye_.set_gaze(gaze); }
    void set_fov(float degrees) { eye_.set_fov(degrees); }
    // The picture glides from one view to the other, though input is at once the new one's.
    void glide(double seconds);
    void end_glide() { glided_ = first_person_ ? 1 : 0; }
    // Whether the last picture was on its way somewhere, or coarser than it could be.
    bool is_unsettled() const { return is_unsettled_; }

    void enter(const SeenUnit& unit);
    // Goes with the unit, and turns after it.
    void ride(const SeenUnit& unit, double seconds) { eye_.ride(unit, seconds); }
    void put_eye_at(MapPosition place) { eye_.put_at(place); }
    // To the view from above.
    void step_out();

    // In first person the eye sinks and rises, or draws back from its unit, instead. The pivot is by default the
    // middle.
    void zoom_by(int steps, std::optional<ScreenPoint> pivot = {});
    // For that long: scrolls at `speed` pixels a second, or walks by the keys and turns by the edges, or in a unit
    // turns by the keys. Each way is from -1 to 1, right and down.
    void move(ScreenPoint keys, ScreenPoint edges, double speed, double seconds);
    // Which edges of the window a pointer is within `width` of.
    ScreenPoint edges_at(ScreenPoint pointer, int width) const;

    // A drag pulls the map from above, and turns the eye in first person.
    void set_dragging(bool dragging) { dragging_ = dragging; }
    bool is_dragging() const { return dragging_; }
    void pointer_moved(ScreenPoint from, ScreenPoint to);
    // By the mouse's own motion, in points, which goes on while the pointer is held.
    void mouse_moved(ScreenPoint motion);

    std::optional<UnitId> unit_at(Renderer& renderer, const Snapshot& seen, ScreenPoint point) const;
    // A point in the sky stands for a place far ahead.
    MapPosition ground_at(Renderer& renderer, const Snapshot& seen, ScreenPoint point) const;
    Result<void> draw(Renderer& renderer, const Snapshot& seen, const RenderTarget& target,
                      std::span<const UnitId> selected, std::span<const DrawItem> overlays = {});

private:
    Eye eye_on_its_way() const;

    TopDownControl above_;
    EyeControl eye_;
    bool first_person_ = false, dragging_ = false;
    float glided_ = 0; // from above to the ground
    Eye ground_eye_;   // the latest
    ResolutionGovernor governor_;
    std::pair<Eye, double> last_drawn_; // and the game's time
    bool is_unsettled_ = false;
};

// With the edges of what the eye sees if there is one, and else the camera's outline.
Result<void> draw_minimap(Renderer& renderer, const Snapshot& seen, const Camera& camera, const std::optional<Eye>& eye,
                          const RenderTarget& target);

} // namespace craterline
