#include "game/hud/direct_control.hpp"

#include "game/sim/movement/steering.hpp"
#include "game/sim/systems.hpp"
#include "view/first_person/eye.hpp"

namespace craterline {
namespace {

constexpr double settling_time = 0.1; // seconds, for the camera to make good a wrong guess
constexpr Pixel on_target_color = opaque(0xFF4838), too_far_color = opaque(0xF0B840);

MapPosition in_pixels(sim::Spot spot) { return position_of({spot.x, spot.y}) * (1.0F / sim::fine); }

} // namespace

DirectControl::DirectControl(const sim::Match& match, sim::Id unit, Selection::Submit submit)
    : match_(match), id_(unit), submit_(std::move(submit)), place_(in_pixels(this->unit()->at)) {}

void DirectControl::wish(const Wish& wish) {
    wish_ = wish;
    fired_since_sent_ = fired_since_sent_ || wish.fires;
}

sim::Spot DirectControl::way() const {
    const MapPosition way =
        way_facing(wish_.heading, static_cast<float>(wish_.way.x), static_cast<float>(-wish_.way.y));
    return sim::at_most({round_to_int(way.x * sim::fine), round_to_int(way.y * sim::fine)}, sim::fine);
}

void DirectControl::send() {
    if (std::exchange(has_sent_, true)) { return; }
    const sim::Command command{sim::Command::Kind::steer, {id_}, {way().x, way().y}, fired_since_sent_ ? 1 : 0, aim()};
    if (!sent_ || sim::encode(*sent_) != sim::encode(command)) { submit_(command); }
    sent_ = command;
    fired_since_sent_ = wish_.fires;
}

void DirectControl::tick_played(int delay) {
    has_sent_ = false;
    on_their_way_.push_back(sent_ ? sim::Spot{sent_->at.x, sent_->at.y} : sim::Spot{});
    while (std::ssize(on_their_way_) > delay) { on_their_way_.pop_front(); }
}

void DirectControl::step_out() { submit_({sim::Command::Kind::stop, {id_}}); }

MapPosition DirectControl::place_after(double seconds, double between_ticks) {
    if (unit() == nullptr) { return place_; }
    sim::Entity ahead = *unit();
    for (const sim::Spot sent : on_their_way_) {
        ahead.at = match_.game().kept_on_map(ahead.at + sim::steered_step(match_.game(), ahead, sent));
    }
    const MapPosition step = in_pixels(sim::steered_step(match_.game(), ahead, way()));
    place_ = place_ + step * static_cast<float>(seconds * sim::ticks_a_second);
    const MapPosition forecast = in_pixels(ahead.at) + step * static_cast<float>(between_ticks);
    place_ = place_ + (forecast - place_) * static_cast<float>(1 - std::exp(-seconds / settling_time));
    return place_;
}

void DirectControl::mark_range(std::vector<Shape>& shapes) const {
    if (unit() == nullptr) { return; }
    const sim::Kind& kind = match_.game().kind_of(*unit());
    if (kind.weapon.damage == 0) { return; }
    shapes.push_back({.kind = ShapeKind::circle,
                      .at = place_,
                      .radius = static_cast<float>(sim::range_of(match_.game(), *unit())) +
                                static_cast<float>(kind.radius()) / sim::fine,
                      .color = too_far_color});
}

void DirectControl::draw_crosshair(ScreenPoint middle, HudPainter& pen) const {
    if (unit() == nullptr) { return; }
    const sim::Game& game = match_.game();
    const sim::Kind& kind = game.kind_of(*unit());
    const sim::Entity* in_range = sim::aimed_at(game, *unit(), aim(), sim::range_of(game, *unit()));
    const sim::Entity* target = in_range ? in_range : sim::aimed_at(game, *unit(), aim(), 2 * kind.traits.sight);
    const Pixel color = in_range ? on_target_color : too_far_color;
    // It closes on a target.
    const int gap = pen.scaled(in_range ? 5 : 9);
    const int half = pen.scaled(1);
    for (const int rim : {1, 0}) {
        for (const ScreenPoint way : {ScreenPoint{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const ScreenRect arm = ScreenRect::between(middle + way * gap, middle + way * (gap + pen.scaled(9)));
            const Pixel fill = target ? color : white;
            pen.fill(arm.grown(half + rim), rim == 1 ? panel_color : fill);
        }
    }
    if (target == nullptr) { return; }
    pen.write_centred(game.kind_of(*target).traits.label, middle + ScreenPoint{0, -pen.scaled(36)}, color);
}

} // namespace craterline
