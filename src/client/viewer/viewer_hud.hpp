#pragma once

#include "client/viewer/timeline_bar.hpp"
#include "view/renderer.hpp"

namespace craterline {

struct HudState {
    std::optional<Eye> eye; // in first person
    std::string fault;
    std::string tip; // beside the pointer
    ScreenPoint tip_at;
    bool shows_help = false;
    TimelineState timeline;
};

// What the viewer shows over the world: the minimap, the timeline, a fault and the keys.
class ViewerHud {
public:
    ViewerHud(Renderer& renderer, Size map_tiles, bool has_timeline = false)
        : renderer_(renderer), map_tiles_(map_tiles), has_timeline_(has_timeline), pen_(renderer.symbols()) {}

    void lay_out(Size window, double density);
    ScreenRect minimap_area() const { return minimap_; }
    MapPosition map_position_at(ScreenPoint on_minimap) const;
    const TimelineBar& timeline() const { return timeline_; }
    bool covers(ScreenPoint point) const { return minimap_.contains(point) || timeline_.area().contains(point); }

    Result<void> draw(const Snapshot& seen, const Camera& camera, const HudState& state, const RenderTarget& target);

private:
    int scaled(double points) const { return pen_.scaled(points); }
    void add_help(Size window);

    Renderer& renderer_;
    Size map_tiles_;
    bool has_timeline_;
    HudPainter pen_;
    ScreenRect minimap_;
    TimelineBar timeline_;
};

} // namespace craterline
