#include "client/eye_control.hpp"

#include "scene/frame.hpp"

namespace craterline {
namespace {

constexpr float standing_back = 170; // map pixels
constexpr float free_lift = 64, least_lift = 20, most_lift = 200;
constexpr float degrees_per_point = 0.14F;
constexpr double walking_speed = 340; // map pixels a second
constexpr double turning_speed = 110; // degrees a second
constexpr double turning_time = 0.18; // seconds; units turn on the spot, and a rider would be sick

} // namespace

Eye EyeControl::eye(Size window) const {
    Eye sized = eye_;
    sized.size = window;
    sized.fov = fov_;
    sized.shows_weapon = true;
    sized.behind = eye_.inside ? behind_ : 0;
    return sized;
}

MapPosition EyeControl::focus() const { return eye_.inside ? eye_.at : eye_.at + way_of(eye_.heading) * standing_back; }

void EyeControl::put_at(MapPosition place) {
    eye_.at = {std::clamp(place.x, 0.0F, static_cast<float>(map_.width)),
               std::clamp(place.y, 0.0F, static_cast<float>(map_.height))};
}

void EyeControl::look_at(MapPosition place) {
    eye_ = {.lift = free_lift, .heading = eye_.heading, .pitch = -14};
    put_at(place - way_of(eye_.heading) * standing_back);
}

void EyeControl::enter(const SeenUnit& unit) {
    eye_ = Eye::of(unit, {});
    unit_heading_ = eye_.heading;
}

void EyeControl::ride(const SeenUnit& unit, double seconds) {
    const Eye own = Eye::of(unit, {});
    std::tie(eye_.at, eye_.lift, eye_.aloft) = std::tie(own.at, own.lift, own.aloft);
    const double turn = std::remainder(own.heading - unit_heading_, 360) * (1 - std::exp(-seconds / turning_time));
    if (std::abs(turn) < 0.002) { return; }
    unit_heading_ = static_cast<float>(std::remainder(unit_heading_ + turn, 360));
    turn_by(turn);
}

void EyeControl::turn_by(double degrees) {
    eye_.heading = static_cast<float>(std::remainder(eye_.heading + degrees - 180, 360) + 180);
}

void EyeControl::look_by(ScreenPoint motion) {
    turn_by(static_cast<float>(motion.x) * degrees_per_point);
    eye_.pitch = std::clamp(eye_.pitch - static_cast<float>(motion.y) * degrees_per_point, -Eye::steepest_pitch,
                            Eye::steepest_pitch);
}

void EyeControl::set_gaze(Gaze gaze) {
    const MapPosition place = focus();
    turn_by(gaze.heading - eye_.heading);
    look_at(place);
    eye_.pitch = std::clamp(gaze.pitch, -Eye::steepest_pitch, Eye::steepest_pitch);
    eye_.lift = std::clamp(gaze.lift, least_lift, most_lift);
}

void EyeControl::turn(int way, double seconds) { turn_by(way * turning_speed * seconds); }

void EyeControl::walk(ScreenPoint way, double seconds) {
    const MapPosition step = way_facing(eye_.heading, static_cast<float>(way.x), static_cast<float>(-way.y));
    put_at(eye_.at + step * static_cast<float>(walking_speed * seconds));
}

void EyeControl::rise(int steps) {
    constexpr float chase_step = 35;
    constexpr float farthest_chase = 6 * chase_step;
    if (eye_.inside) {
        const float wanted = behind_ + chase_step * static_cast<float>(steps + (behind_ == 0 && steps > 0 ? 1 : 0));
        behind_ = wanted <= chase_step ? 0 : std::min(wanted, farthest_chase);
        return;
    }
    eye_.lift = std::clamp(eye_.lift * std::pow(1.2F, static_cast<float>(steps)), least_lift, most_lift);
}

} // namespace craterline
