#pragma once

#include "client/viewer/viewer_key.hpp"
#include "gui/hud_painter.hpp"
#include "io/clock_text.hpp"
#include "io/timeline.hpp"

namespace craterline {

struct TimelineState {
    const Timeline* timeline = nullptr;
    const Timeline* fights = nullptr; // those that the viewer may know of
    double time = 0, tick_ms = 42, speed = 1;
    bool paused = false;
    std::string eyes;
    Pixel eyes_color = white;
    std::optional<ScreenPoint> pointer;
};

// The whole game as a track with its fights marked, over a row of buttons.
class TimelineBar {
public:
    // It takes the bottom of `room`, or nothing if that is too small.
    void lay_out(ScreenRect room, const HudPainter& pen);

    ScreenRect area() const { return area_; }
    ScreenRect track() const { return track_; }
    bool grabs(ScreenPoint point) const { return area_.contains(point) && point.y < buttons_top_; }
    Tick tick_at(int x, const Timeline& timeline) const;
    std::optional<ViewerKey> button_at(ScreenPoint point) const;

    void draw(const TimelineState& state, HudPainter& pen) const;

private:
    struct Button {
        ViewerKey key;
        ScreenRect area;
    };
    void draw_track(const TimelineState& state, HudPainter& pen) const;
    static void draw_button(const Button& button, const TimelineState& state, HudPainter& pen);

    ScreenRect area_, track_;
    int buttons_top_ = 0;
    std::vector<Button> buttons_;
};

} // namespace craterline
