#include "game/hud/riding.hpp"

namespace craterline {

void Riding::enter() {
    Selection& selection = hud_.selection;
    const sim::Match& match = hud_.game.match();
    const Snapshot& seen = hud_.game.seen();
    const std::vector<const sim::Entity*> own = selection.own_units();
    const sim::Role role = own.empty() ? sim::Role::base : match.game().kind_of(*own.front()).role;
    const sim::Id hero = match.state().siege.hero;
    if (role != sim::Role::fighter && role != sim::Role::defence && seen.unit(hero) != nullptr) {
        selection.select(hero, false);
    }
    const SeenUnit* unit = selection.ids().empty() ? nullptr : seen.unit(selection.ids().front());
    if (!unit) { return hud_.alerts.say(hud_.context.text("NothingToEnter")); }

    selection.select(unit->id, false);
    hud_.camera.enter(*unit);
    // The command bar hears no more of the pointer.
    for (const auto kind : {InputEvent::Kind::focus_lost, InputEvent::Kind::leave}) {
        hud_.context.screen.handle({kind});
    }
    if (selection.own_units().empty()) { return; }
    control_.emplace(match, static_cast<sim::Id>(unit->id),
                     [this](const sim::Command& command) { hud_.game.submit(command); });
    cockpit_.emplace(static_cast<sim::Id>(unit->id));
}

void Riding::step_out() {
    if (control_) { control_->step_out(); }
    control_.reset();
    fires_ = false;
    hud_.camera.step_out();
}

void Riding::handle(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::move) { hud_.camera.mouse_moved(event.motion); }
    if (event.kind == InputEvent::Kind::wheel) { hud_.camera.zoom_by(event.steps); }
    if (event.presses(MouseButton::left) || event.releases(MouseButton::left)) {
        fires_ = event.presses(MouseButton::left);
        steer(0);
    }
    const std::optional<Hotkey> key = hud_.keys.hotkey_of(event);
    if (key == Hotkey::view || key == Hotkey::enter || (event.presses(Key::escape) && !event.repeated)) { step_out(); }
}

void Riding::steer(double seconds) {
    if (!control_) { return; }
    const ScreenPoint arrows = hud_.keys.arrows();
    const ScreenPoint keys = hud_.keys.wasd();
    hud_.camera.move(arrows, {}, 0, seconds);
    control_->wish({{keys.x, std::clamp(keys.y + arrows.y, -1, 1)}, hud_.camera.eye()->heading, fires_});
}

void Riding::before_tick() {
    if (control_) { control_->send(); }
}

void Riding::after_tick() {
    if (!control_) { return; }
    control_->tick_played(hud_.game.input_delay());
    for (const sim::Event& event : hud_.game.match().game().events) { cockpit_->hear(event, hud_.game.seen()); }
}

void Riding::follow(double seconds) {
    CameraController& camera = hud_.camera;
    if (!camera.rides()) { return; }
    const SeenUnit* unit = hud_.game.seen().unit(*camera.entered());
    if (!unit) {
        step_out();
    } else if (control_) {
        cockpit_->pass(seconds);
        camera.put_eye_at(control_->place_after(seconds, hud_.game.between_ticks()));
    } else {
        camera.ride(*unit, seconds);
    }
}

Cockpit::Keys Riding::keys() const {
    const GameContext& context = hud_.context;
    const sim::Kind& kind = hud_.game.match().game().kind_of(*control_->unit());
    Cockpit::Keys keys;
    if (!kind.stands()) { keys.emplace_back("W A S D", context.text("RideMove")); }
    keys.emplace_back(context.text("RideMouse"), context.text(kind.weapon.damage > 0 ? "RideFire" : "RideLook"));
    if (kind.ability_ticks > 0) { keys.emplace_back(context.key_name(Hotkey::ability), context.text("RideAbility")); }
    keys.emplace_back(context.text("RideWheel"), context.text("RideChase"));
    keys.emplace_back(context.key_name(Hotkey::enter), context.text("RideLeave"));
    return keys;
}

void Riding::add_marks(Snapshot& shown, HudPainter& painter) const {
    if (!control_ || control_->unit() == nullptr) { return; }
    const Size window = hud_.context.screen.size();
    control_->mark_range(shown.shapes);
    control_->draw_crosshair({window.width / 2, window.height / 2}, painter);
    cockpit_->draw(hud_.game.match().game(), *hud_.camera.eye(), keys(), painter);
}

} // namespace craterline
