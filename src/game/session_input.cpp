#include "formats/text/plain_text.hpp"
#include "game/session.hpp"

namespace craterline {
namespace {

using Asked = sim::Command::Kind;

constexpr int first_digit = 30; // the place of the key 1; 0 is the tenth
constexpr int least_drag = 5;

} // namespace

MapPoint Session::map_point_at(ScreenPoint point) const {
    const ScreenRect minimap = bar_.minimap_area();
    if (!minimap.contains(point) && drag_ != Drag::minimap) { return pixel_at(ground_at(point)); }
    const Size map = seen_.terrain->pixels();
    return {(point.x - minimap.left) * map.width / std::max(minimap.width(), 1),
            (point.y - minimap.top) * map.height / std::max(minimap.height(), 1)};
}

void Session::refuse(sim::Refusal why) { hear({sim::Event::Kind::refused, {}, player_, static_cast<int>(why)}); }

void Session::press(const CardButton& button) {
    context_.mixer.play(Sound::click);
    if (!button.needs_place) { return selection_.order(button.command); }
    if (button.makes() && !button.available) {
        return refuse(match_->state().side[player_].ore < match_->rules().kinds[button.command.value].ore
                          ? sim::Refusal::ore
                          : sim::Refusal::gas);
    }
    selection_.pending = button.command;
    message_seconds_ = 0;
}

void Session::aim(sim::Command command, ScreenPoint point) {
    command.at = map_point_at(point);
    command.queued = shift_;
    if (command.kind == Asked::build) {
        const auto [tiles, fault] = selection_.site_for_pending(command.at);
        if (fault) { return refuse(*fault); }
        command.at = sim::middle_of(tiles);
    }
    const bool takes_target =
        (command.kind == Asked::use || command.kind == Asked::attack) && !bar_.minimap_area().contains(point);
    const std::optional<UnitId> picked = takes_target ? unit_at(point) : std::nullopt;
    if (picked) { command.target = static_cast<sim::Id>(*picked); }
    const bool is_hostile = command.kind == Asked::attack || command.kind == Asked::bombard ||
                            (picked && seen_.unit(*picked)->owner == 1 - player_);
    order_ping_ = {position_of(command.at), opaque(is_hostile ? 0xFF5040 : 0x50F050), 0};
    context_.mixer.play(Sound::acknowledge, 0, 0.6F);
    // The sandbox's tools stay in the hand.
    if (!shift_ && command.kind < Asked::place) { selection_.pending.reset(); }
    selection_.order(std::move(command));
}

void Session::look_at_selection() {
    const std::vector<const sim::Entity*> selection = selection_.own_units();
    if (!selection.empty()) { look_at(position_of(sim::pixel_of(selection.front()->at))); }
}

void Session::press_pointer(const InputEvent& event) {
    const bool on_minimap = bar_.minimap_area().contains(event.at);
    drag_start_ = event.at;
    if (event.button == MouseButton::middle) {
        drag_ = first_person_ ? Drag::look : Drag::map;
    } else if (event.button == MouseButton::right) {
        if (!std::exchange(selection_.pending, std::nullopt) && !selection_.own_units().empty()) {
            aim({Asked::use}, event.at);
        }
    } else if (selection_.pending) {
        aim(*selection_.pending, event.at);
    } else {
        drag_ = on_minimap ? Drag::minimap : Drag::box;
        if (on_minimap) { look_at(position_of(map_point_at(event.at))); }
    }
}

void Session::select_in(ScreenRect box, bool adding, const UnitTraits* only_type) {
    if (first_person_) {
        return selection_.select_among(context_.renderer->units_in(seen_, *eye(), box), adding, only_type);
    }
    const MapPoint from = pixel_at(ground_at(box.corner()));
    const MapPoint to = pixel_at(ground_at({box.right, box.bottom}));
    selection_.select_in({from.x, from.y, to.x, to.y}, adding, only_type);
}

void Session::release_pointer(const InputEvent& event) {
    if (event.button == MouseButton::right || std::exchange(drag_, Drag::none) != Drag::box) { return; }
    const ScreenRect box = ScreenRect::between(drag_start_, event.at);
    if (std::max(box.width(), box.height()) >= least_drag) { return select_in(box, event.shift); }
    const std::optional<UnitId> picked = unit_at(event.at);
    if (!picked) { return; }
    const SeenUnit& unit = *seen_.unit(*picked);
    (event.clicks >= 2 || event.control) && unit.owner == player_
        ? select_in(ScreenRect::of(context_.screen.size()), event.shift, unit.type)
        : selection_.select(*picked, event.shift);
}

void Session::press_digit(int digit, const InputEvent& event) {
    if (event.control || event.shift) { return selection_.set_group(digit, event.shift); }
    selection_.select_group(digit);
    if (std::exchange(last_digit_, digit) == digit && digit_seconds_ < 0.4) { look_at_selection(); }
    digit_seconds_ = 0;
}

void Session::press_hotkey(Hotkey key) {
    if (key == Hotkey::last_alert && alert_.color != 0) { look_at(alert_.at); }
    if (key == Hotkey::view) { switch_view(); }
    if (key == Hotkey::enter) { enter_unit(); }
    if (key == Hotkey::army) { selection_.select_army(); }
    if (key == Hotkey::base || key == Hotkey::idle_worker) {
        const bool found =
            selection_.select_next(key == Hotkey::base ? sim::Role::base : sim::Role::worker, key != Hotkey::base);
        found ? look_at_selection() : say(context_.text(key == Hotkey::base ? "NoBase" : "NoIdle"));
    }
    for (const std::optional<CardButton>& button : card()) {
        if (button && button->key == key) { press(*button); }
    }
}

bool Session::press_key(const InputEvent& event) {
    if (event.key == Key::escape) { return std::exchange(selection_.pending, std::nullopt).has_value(); }
    if (event.place != 0) { held_.insert(event.place); }
    if (event.key == Key::page_up || event.key == Key::page_down) {
        control_.zoom_by(event.key == Key::page_up ? 1 : -1,
                         {context_.screen.size().width / 2, context_.screen.size().height / 2});
    }
    const KeyMap& keys = context_.settings.keys;
    if (const auto* const bound = std::ranges::find(keys, event.place); bound != keys.end() && event.place != 0) {
        press_hotkey(static_cast<Hotkey>(bound - keys.begin()));
    } else if (event.place >= first_digit && event.place < first_digit + 10) {
        press_digit(event.place - first_digit, event);
    }
    return true;
}

void Session::let_go() {
    held_.clear();
    fires_ = false;
    pointer_.reset();
    drag_ = Drag::none;
}

bool Session::handle(const InputEvent& event) {
    if (link_panel_ && link_panel_->handle(event)) { return true; }
    shift_ = event.shift;
    const std::optional<ScreenPoint> before = event.is_pointer() ? std::exchange(pointer_, event.at) : pointer_;
    if (event.kind == InputEvent::Kind::leave) { pointer_.reset(); }
    if (event.kind == InputEvent::Kind::focus_lost) { let_go(); }
    if (event.kind == InputEvent::Kind::key_up) { held_.erase(event.place); }
    if (eye_.unit()) {
        pointer_.reset();
        handle_inside(event);
        return true;
    }
    const bool is_for_map =
        drag_ != Drag::none || (event.kind == InputEvent::Kind::press && bar_.minimap_area().contains(event.at));
    const bool is_for_bar = event.is_pointer() || context_.screen.popup() != nullptr;
    if (!is_for_map && is_for_bar && context_.screen.handle(event)) { return true; }
    switch (event.kind) {
        case InputEvent::Kind::press: press_pointer(event); break;
        case InputEvent::Kind::release: release_pointer(event); break;
        case InputEvent::Kind::wheel:
            first_person_ ? eye_.rise(-event.steps) : control_.zoom_by(event.steps, event.at);
            break;
        case InputEvent::Kind::key_down: return event.repeated || press_key(event);
        case InputEvent::Kind::move:
            if (drag_ == Drag::minimap) { look_at(position_of(map_point_at(event.at))); }
            if (drag_ == Drag::look) { eye_.look_by(event.motion); }
            if (drag_ == Drag::map && before) { control_.scroll_by(before->x - event.at.x, before->y - event.at.y); }
            break;
        default: break;
    }
    return true;
}

void Session::click(std::string_view button) {
    const std::size_t digits = std::min(button.find_first_of("0123456789"), button.size());
    const auto number = static_cast<std::size_t>(generals::leading_integer(button.substr(digits)).value_or(0));
    const std::string_view name = button.substr(0, digits);
    if (const CommandCard offers = card(); name == "Command" && number < offers.size() && offers[number]) {
        press(*offers[number]);
    }
    if (name == "Queue") { selection_.order({.kind = Asked::cancel, .value = static_cast<int>(number)}); }
    if (name == "Unit" && number < selection_.ids().size()) { selection_.select(selection_.ids()[number], shift_); }
    const bool is_placing = selection_.pending && selection_.pending->kind >= Asked::place;
    if (name == "SandboxPlace" || name == "SandboxDrop" ||
        (name.starts_with("Sandbox") && (is_placing || name != "SandboxOwner"))) {
        selection_.pending = bar_.sandbox_command(name == "SandboxDrop" || name == "SandboxBomb");
        message_seconds_ = 0;
    }
}

} // namespace craterline
