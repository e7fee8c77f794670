// The part of a session that looks in first person.
#include <fmt/format.h>

#include "game/session.hpp"

namespace craterline {
namespace {

constexpr float beyond_sight = 900; // map pixels; where an order to the sky goes

} // namespace

std::optional<Eye> Session::eye() const {
    return first_person_ ? std::optional(eye_.eye(context_.screen.size())) : std::nullopt;
}

void Session::look_at(MapPosition place) {
    control_.look_at(place);
    eye_.look_at(place);
}

std::optional<UnitId> Session::unit_at(ScreenPoint point) const {
    return first_person_ ? context_.renderer->sight(seen_, *eye(), point).unit
                         : context_.renderer->pick(seen_, control_.camera(), point);
}

MapPosition Session::ground_at(ScreenPoint point) const {
    if (!first_person_) { return control_.camera().to_map(point); }
    const Eye from = *eye();
    const float slant = (static_cast<float>(point.x) - static_cast<float>(from.size.width) / 2) / from.focal_length();
    return context_.renderer->sight(seen_, from, point)
        .ground.value_or(from.at + way_facing(from.heading, slant, 1) * beyond_sight);
}

void Session::switch_view() {
    if (eye_.unit()) { return step_out(); }
    look_at(first_person_ ? eye_.focus() : control_.camera().centre());
    first_person_ = !first_person_;
}

// In hero mode the key always leads back to the hero, unless something else that is made to fight is selected.
void Session::enter_unit() {
    if (eye_.unit()) { return step_out(); }
    const std::vector<const sim::Entity*> own = selection_.own_units();
    const sim::Id hero = match_->state().siege.hero;
    const sim::Role role = own.empty() ? sim::Role::base : match_->game().kind_of(*own.front()).role;
    if (role != sim::Role::fighter && role != sim::Role::defence && seen_.unit(hero) != nullptr) {
        selection_.select(hero, false);
    }
    const SeenUnit* unit = selection_.ids().empty() ? nullptr : seen_.unit(selection_.ids().front());
    if (unit == nullptr) { return say(context_.text("NothingToEnter")); }
    selection_.select(unit->id, false);
    eye_.enter(*unit);
    first_person_ = true;
    drag_ = Drag::none;
    // The command bar hears no more of the pointer.
    for (const auto kind : {InputEvent::Kind::focus_lost, InputEvent::Kind::leave}) { context_.screen.handle({kind}); }
    if (selection_.own_units().empty()) { return; }
    direct_control_.emplace(*match_, static_cast<sim::Id>(unit->id),
                            [this](const sim::Command& command) { submit(command); });
    say(fmt::format("{} ({})", context_.text("Inside"), context_.key_name(Hotkey::enter)));
}

void Session::step_out() {
    if (direct_control_) { direct_control_->step_out(); }
    direct_control_.reset();
    fires_ = false;
    look_at(eye_.focus());
    first_person_ = false;
}

void Session::move_eye(ScreenPoint keys, ScreenPoint edges, double seconds) {
    if (!eye_.unit()) {
        eye_.turn(edges.x, seconds);
        eye_.walk(keys, seconds);
    } else if (direct_control_) {
        const auto holds = [&](char letter) { return held_.contains(place_of(letter)) ? 1 : 0; };
        const ScreenPoint arrows = arrows_held();
        eye_.turn(arrows.x, seconds);
        direct_control_->wish(
            {{holds('d') - holds('a'), std::clamp(holds('s') - holds('w') + arrows.y, -1, 1)}, eye()->heading, fires_});
    }
}

// After the ticks of a picture have been played.
void Session::follow_unit(double seconds) {
    if (!first_person_) { return; }
    if (eye_.unit()) {
        const SeenUnit* unit = seen_.unit(*eye_.unit());
        if (unit == nullptr) { return step_out(); }
        direct_control_ ? eye_.put_at(direct_control_->place_after(seconds, between_ticks_))
                        : eye_.ride(*unit, seconds);
    }
    control_.look_at(eye_.focus()); // sounds are heard from there
}

void Session::handle_inside(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (event.kind == Kind::move) { eye_.look_by(event.motion); }
    if (event.presses(MouseButton::left) || event.releases(MouseButton::left)) {
        fires_ = event.kind == Kind::press;
        move_eye({}, {}, 0);
    }
    if (event.kind != Kind::key_down || event.repeated) { return; }
    if (event.key == Key::escape) { step_out(); }
    if (event.place != 0) { held_.insert(event.place); }
    for (const Hotkey key : {Hotkey::view, Hotkey::enter, Hotkey::ability}) {
        if (event.place != 0 && context_.settings.keys[static_cast<std::size_t>(key)] == event.place) {
            press_hotkey(key);
        }
    }
}

Result<void> Session::draw_first_person(Snapshot& shown, std::vector<DrawItem>& overlays, const RenderTarget& target,
                                        bool under_menu) {
    HudPainter pen(context_.renderer->symbols());
    pen.set_scale(std::max(target.size().height / 800.0, 1.0));
    if (direct_control_ && !under_menu) {
        direct_control_->mark_range(shown.shapes);
        direct_control_->draw_crosshair({target.size().width / 2, target.size().height / 2}, pen);
    }
    if (drag_ == Drag::box && pointer_) { pen.fill(ScreenRect::between(drag_start_, *pointer_), rgba(16, 56, 16, 56)); }
    overlays.insert(overlays.begin(), pen.list().items.begin(), pen.list().items.end());
    return context_.renderer->draw(shown, *eye(), target, eye_.unit() ? std::span<const UnitId>() : selection_.ids(),
                                   overlays);
}

} // namespace craterline
