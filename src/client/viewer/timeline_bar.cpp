#include "client/viewer/timeline_bar.hpp"

#include <fmt/core.h>

namespace craterline {
namespace {

constexpr Pixel track_color = opaque(0x3A4248), played_color = opaque(0x9CB4C8), fight_color = opaque(0xE8602C);
constexpr Pixel hover_color = rgba(40, 44, 48, 48);

struct Place {
    ViewerKey key;
    int width; // points
    int gap;   // before it
};
constexpr std::array places{Place{ViewerKey::earlier_fight, 30, 0}, Place{ViewerKey::step_back, 30, 0},
                            Place{ViewerKey::pause, 34, 0},         Place{ViewerKey::step_on, 30, 0},
                            Place{ViewerKey::later_fight, 30, 0},   Place{ViewerKey::slower, 26, 14},
                            Place{ViewerKey::faster, 26, 46},       Place{ViewerKey::next_eyes, 170, 14}};

ScreenPoint middle_of(ScreenRect area) { return {(area.left + area.right) / 2, (area.top + area.bottom) / 2}; }

// `way` is 1 to point right and -1 to point left.
void draw_triangle(HudPainter& pen, ScreenPoint base, int size, int way, Pixel color) {
    for (int step = 0; step < 2 * size; ++step) {
        const int x = base.x + (way > 0 ? step : -1 - step);
        const int half = size - (step + 1) / 2;
        pen.fill({x, base.y - half, x + 1, base.y + half + 1}, color);
        if (step % 2 == 1) { pen.fill({x, base.y - half - 1, x + 1, base.y + half + 2}, scale(color, 128)); }
    }
}

std::string_view tip_for(ViewerKey key) {
    switch (key) {
        case ViewerKey::earlier_fight: return "Earlier fight (P)";
        case ViewerKey::later_fight: return "Next fight (N)";
        case ViewerKey::step_back: return "One tick back (,)";
        case ViewerKey::step_on: return "One tick on (.)";
        case ViewerKey::slower: return "Slower (-)";
        case ViewerKey::faster: return "Faster (+)";
        case ViewerKey::next_eyes: return "Whose eyes (Tab)";
        default: return "Play or pause (Space)";
    }
}

} // namespace

void TimelineBar::lay_out(ScreenRect room, const HudPainter& pen) {
    *this = {};
    if (room.width() < pen.scaled(180) || room.height() < pen.scaled(200)) { return; }
    area_ = {room.left, room.bottom - pen.scaled(66), room.right, room.bottom};
    buttons_top_ = area_.bottom - pen.scaled(30);
    track_ = {area_.left + pen.scaled(12), area_.top + pen.scaled(7), area_.right - pen.scaled(12),
              buttons_top_ - pen.scaled(4)};
    for (int x = area_.left + pen.scaled(4); const Place& place : places) {
        const int left = x + pen.scaled(place.gap);
        x = left + pen.scaled(place.width);
        if (x <= area_.right) {
            buttons_.push_back({place.key, {left, buttons_top_, x, area_.bottom - pen.scaled(3)}});
        }
    }
}

Tick TimelineBar::tick_at(int x, const Timeline& timeline) const {
    const double share = std::clamp(static_cast<double>(x - track_.left) / std::max(track_.width() - 1, 1), 0.0, 1.0);
    return timeline.first() + round_to_int(share * (timeline.last() - timeline.first()));
}

std::optional<ViewerKey> TimelineBar::button_at(ScreenPoint point) const {
    const auto found =
        std::ranges::find_if(buttons_, [&](const Button& button) { return button.area.contains(point); });
    return found == buttons_.end() ? std::nullopt : std::optional(found->key);
}

void TimelineBar::draw_track(const TimelineState& state, HudPainter& pen) const {
    const Timeline& timeline = *state.timeline;
    const double share = (state.time - timeline.first()) / std::max(timeline.last() - timeline.first(), 1);
    const int now = track_.left + round_to_int(std::clamp(share, 0.0, 1.0) * (track_.width() - 1));
    const int rail = track_.bottom - pen.scaled(5);
    pen.fill({track_.left, rail, track_.right, track_.bottom}, track_color);
    pen.fill({track_.left, rail, now, track_.bottom}, played_color);
    const double most = std::max(state.fights->most_fighting(), 4);
    for (int x = track_.left; x < track_.right; ++x) {
        const int fighting = state.fights->fighting(tick_at(x, timeline), tick_at(x + 1, timeline));
        const int height = round_to_int(std::sqrt(fighting / most) * (rail - track_.top - 1));
        pen.fill({x, rail - 1 - height, x + 1, rail - 1},
                 scale(fight_color, 120 + round_to_int(135 * fighting / most)));
    }
    pen.fill({now - pen.scaled(1), track_.top - pen.scaled(2), now + pen.scaled(2), track_.bottom + pen.scaled(3)},
             white);
}

void TimelineBar::draw_button(const Button& button, const TimelineState& state, HudPainter& pen) {
    const ScreenPoint at = middle_of(button.area);
    const int size = pen.scaled(5);
    const int thick = pen.scaled(2);
    const auto upright = [&](int x, int width, Pixel color) {
        pen.fill({at.x + x, at.y - size, at.x + x + width, at.y + size + 1}, color);
    };
    const int way = button.key == ViewerKey::step_back || button.key == ViewerKey::earlier_fight ? -1 : 1;
    switch (button.key) {
        case ViewerKey::pause:
            if (state.paused) { return draw_triangle(pen, at - ScreenPoint{size, 0}, pen.scaled(7), 1, white); }
            upright(-size, 2 * thick, white);
            return upright(size - 2 * thick, 2 * thick, white);
        case ViewerKey::step_back:
        case ViewerKey::step_on:
            upright(way > 0 ? -size - thick : size, thick, white);
            return draw_triangle(pen, at - ScreenPoint{way * (size - thick), 0}, size, way, white);
        case ViewerKey::earlier_fight:
        case ViewerKey::later_fight:
            upright(way > 0 ? size : -size - thick, thick, fight_color);
            return draw_triangle(pen, at - ScreenPoint{way * size, 0}, size, way, fight_color);
        case ViewerKey::slower:
            pen.write_centred(fmt::format("{}x", state.speed), {button.area.right + pen.scaled(23), at.y});
            return pen.fill({at.x - size, at.y - thick / 2, at.x + size, at.y - thick / 2 + thick}, white);
        case ViewerKey::faster:
            pen.fill({at.x - thick / 2, at.y - size, at.x - thick / 2 + thick, at.y + size}, white);
            return pen.fill({at.x - size, at.y - thick / 2, at.x + size, at.y - thick / 2 + thick}, white);
        default:
            pen.fill(ScreenRect::at({button.area.left + 2 * size, at.y}, {}).grown(size), state.eyes_color);
            return pen.write(state.eyes, {button.area.left + 4 * size, at.y});
    }
}

void TimelineBar::draw(const TimelineState& state, HudPainter& pen) const {
    if (area_.empty()) { return; }
    pen.fill(area_, panel_color);
    draw_track(state, pen);
    std::string tip;
    for (const Button& button : buttons_) {
        if (state.pointer && button.area.contains(*state.pointer)) {
            pen.fill(button.area, hover_color);
            tip = tip_for(button.key);
        }
        draw_button(button, state, pen);
    }
    const Timeline& timeline = *state.timeline;
    const std::string times = clock_text(std::min<double>(state.time, timeline.last()), state.tick_ms) + " / " +
                              clock_text(timeline.last(), state.tick_ms);
    if (const int left = track_.right - pen.width_of(times); left > buttons_.back().area.right) {
        pen.write(times, {left, middle_of(buttons_.back().area).y});
    }
    if (state.pointer && grabs(*state.pointer)) {
        const Tick tick = tick_at(state.pointer->x, timeline);
        tip = fmt::format("{}, tick {}", clock_text(tick, state.tick_ms), tick);
    }
    if (tip.empty()) { return; }
    pen.write_centred(tip,
                      {std::min(state.pointer->x, area_.right - pen.width_of(tip) / 2), area_.top - pen.scaled(12)},
                      accent_color);
}

} // namespace craterline
