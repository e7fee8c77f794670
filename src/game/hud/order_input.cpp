#include "game/hud/order_input.hpp"

#include <fmt/core.h>

#include "formats/text/plain_text.hpp"
#include "game/hud/map_marks.hpp"

namespace craterline {
namespace {

using Asked = sim::Command::Kind;

constexpr Pixel friendly_color = opaque(0x50F050), hostile_color = opaque(0xFF5040), aiming_color = opaque(0xF0C040);
constexpr double ping_seconds = 0.4;

} // namespace

MapPosition OrderInput::ground_at(ScreenPoint point) const {
    return hud_.camera.ground_at(*hud_.context.renderer, hud_.game.seen(), point);
}

std::optional<UnitId> OrderInput::unit_at(ScreenPoint point) const {
    return hud_.camera.unit_at(*hud_.context.renderer, hud_.game.seen(), point);
}

MapPoint OrderInput::map_point_at(ScreenPoint point) const {
    const ScreenRect minimap = hud_.bar.minimap_area();
    if (!minimap.contains(point) && drag_ != Drag::minimap) { return pixel_at(ground_at(point)); }
    const Size map = hud_.game.seen().terrain->pixels();
    return {(point.x - minimap.left) * map.width / std::max(minimap.width(), 1),
            (point.y - minimap.top) * map.height / std::max(minimap.height(), 1)};
}

void OrderInput::press(const CardButton& button) {
    hud_.context.mixer.play(Sound::click);
    if (button.lack) {
        hud_.context.mixer.play(Sound::refusal);
        return hud_.alerts.say(hud_.bar.descriptions().lack_of(button));
    }
    if (!button.needs_place) { return hud_.selection.order(button.command); }
    hud_.selection.pending = button.command;
    hud_.alerts.hush();
}

void OrderInput::aim(sim::Command command, ScreenPoint point) {
    constexpr float acknowledgement_gain = 0.6F;
    command.at = map_point_at(point);
    command.queued = shift_;
    if (command.kind == Asked::build) {
        const auto [tiles, fault] = hud_.selection.site_for_pending(command.at);
        if (fault) { return hud_.alerts.refuse(*fault); }
        command.at = sim::middle_of(tiles);
    }
    const bool takes_target =
        (command.kind == Asked::use || command.kind == Asked::attack) && !hud_.bar.minimap_area().contains(point);
    const std::optional<UnitId> picked = takes_target ? unit_at(point) : std::nullopt;
    if (picked) { command.target = static_cast<sim::Id>(*picked); }

    const bool is_hostile = command.kind == Asked::attack || command.kind == Asked::bombard ||
                            cursor_for(hud_.selection, hud_.game.match(), command.at, picked) == Cursor::attack;
    ping_ = {position_of(command.at), is_hostile ? hostile_color : friendly_color, ping_seconds};
    hud_.context.mixer.play(Sound::acknowledge, 0, acknowledgement_gain);
    // The sandbox's tools stay in the hand.
    if (!shift_ && command.kind < Asked::place) { hud_.selection.pending.reset(); }
    hud_.selection.order(std::move(command));
}

void OrderInput::look_at_selection() {
    const std::vector<const sim::Entity*> units = hud_.selection.own_units();
    if (!units.empty()) { hud_.camera.look_at(position_of(sim::pixel_of(units.front()->at))); }
}

void OrderInput::press_pointer(const InputEvent& event) {
    Selection& selection = hud_.selection;
    drag_start_ = event.at;
    if (event.button == MouseButton::middle) {
        drag_ = Drag::none;
        hud_.camera.set_dragging(true);
    } else if (event.button == MouseButton::right) {
        const bool cancels = std::exchange(selection.pending, std::nullopt).has_value();
        if (!cancels && !selection.own_units().empty()) { aim({Asked::use}, event.at); }
    } else if (selection.pending) {
        aim(*selection.pending, event.at);
    } else if (hud_.bar.minimap_area().contains(event.at)) {
        drag_ = Drag::minimap;
        hud_.camera.look_at(position_of(map_point_at(event.at)));
    } else {
        drag_ = Drag::box;
    }
}

void OrderInput::select_in(ScreenRect box, bool adding, const UnitTraits* only_type) {
    Selection& selection = hud_.selection;
    std::size_t left_out = 0;
    if (const std::optional<Eye> eye = hud_.camera.eye()) {
        left_out =
            selection.select_among(hud_.context.renderer->units_in(hud_.game.seen(), *eye, box), adding, only_type);
    } else {
        const MapPoint from = pixel_at(ground_at(box.corner()));
        const MapPoint to = pixel_at(ground_at({box.right, box.bottom}));
        left_out = selection.select_in({from.x, from.y, to.x, to.y}, adding, only_type);
    }
    if (left_out > 0) { hud_.alerts.say(fmt::format("{} {}", left_out, hud_.context.text("LeftOut"))); }
}

void OrderInput::release_pointer(const InputEvent& event) {
    constexpr int least_drag = 5;
    if (event.button == MouseButton::right) { return; }
    hud_.camera.set_dragging(false);
    if (std::exchange(drag_, Drag::none) != Drag::box) { return; }
    const ScreenRect box = ScreenRect::between(drag_start_, event.at);
    if (std::max(box.width(), box.height()) >= least_drag) { return select_in(box, event.shift); }

    const std::optional<UnitId> picked = unit_at(event.at);
    if (!picked) { return; }
    const SeenUnit& unit = *hud_.game.seen().unit(*picked);
    if ((event.clicks >= 2 || event.control) && unit.owner == hud_.game.player()) {
        select_in(ScreenRect::of(hud_.context.screen.size()), event.shift, unit.type);
    } else {
        hud_.selection.select(*picked, event.shift);
    }
}

void OrderInput::press_digit(int digit) {
    constexpr double double_press_seconds = 0.4;
    if (control_ || shift_) { return hud_.selection.set_group(digit, shift_); }
    hud_.selection.select_group(digit);
    if (std::exchange(last_digit_, digit) == digit && seconds_since_digit_ < double_press_seconds) {
        look_at_selection();
    }
    seconds_since_digit_ = 0;
}

void OrderInput::press_hotkey(Hotkey key) {
    if (key == Hotkey::last_alert && hud_.alerts.last_place()) { hud_.camera.look_at(*hud_.alerts.last_place()); }
    if (key == Hotkey::view) { hud_.camera.switch_view(); }
    if (key == Hotkey::army) { hud_.selection.select_all(hud_.selection.all_of(sim::Role::fighter)); }
    if (key == Hotkey::base || key == Hotkey::idle_worker) {
        const bool wants_base = key == Hotkey::base;
        if (hud_.selection.select_next(wants_base ? sim::Role::base : sim::Role::worker, !wants_base)) {
            look_at_selection();
        } else {
            hud_.alerts.say(hud_.context.text(wants_base ? "NoBase" : "NoIdle"));
        }
    }
    for (const std::optional<CardButton>& button : hud_.card()) {
        if (button && button->key == key) { press(*button); }
    }
}

bool OrderInput::press_key(const InputEvent& event) {
    constexpr int first_digit = 30; // the place of the key 1; 0 is the tenth
    if (event.key == Key::escape) { return std::exchange(hud_.selection.pending, std::nullopt).has_value(); }
    if (event.key == Key::page_up) { hud_.camera.zoom_by(1); }
    if (event.key == Key::page_down) { hud_.camera.zoom_by(-1); }
    if (const std::optional<Hotkey> key = hud_.keys.hotkey_of(event)) {
        press_hotkey(*key);
    } else if (event.place >= first_digit && event.place < first_digit + 10) {
        press_digit(event.place - first_digit);
    }
    return true;
}

bool OrderInput::handle(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    shift_ = event.shift;
    control_ = event.control;
    const std::optional<ScreenPoint> before = pointer_;
    if (event.is_pointer()) { pointer_ = event.kind == Kind::leave ? std::nullopt : std::optional(event.at); }

    gui::Screen& screen = hud_.context.screen;
    const bool is_for_map = is_dragging() || (event.kind == Kind::press && hud_.bar.minimap_area().contains(event.at));
    if (!is_for_map && event.is_pointer() && screen.handle(event)) { return true; }

    switch (event.kind) {
        case Kind::press: press_pointer(event); break;
        case Kind::release: release_pointer(event); break;
        case Kind::wheel: hud_.camera.zoom_by(event.steps, event.at); break;
        case Kind::key_down: return event.repeated || press_key(event);
        case Kind::move:
            if (drag_ == Drag::minimap) { hud_.camera.look_at(position_of(map_point_at(event.at))); }
            hud_.camera.mouse_moved(event.motion);
            hud_.camera.pointer_moved(before.value_or(event.at), event.at);
            break;
        default: break;
    }
    return true;
}

// A picture of some of the selection.
void OrderInput::click_unit(std::vector<UnitId> units) {
    Selection& selection = hud_.selection;
    const sim::Entity* const first = units.empty() ? nullptr : hud_.game.match().state().entity(units.front());
    if (first == nullptr) { return; }
    for (const sim::Entity* unit : selection.own_units()) {
        if (control_ && unit->kind == first->kind) { units.push_back(unit->id); }
    }
    shift_ ? selection.deselect(units) : selection.select_all(std::move(units));
}

void OrderInput::click(std::string_view button) {
    Selection& selection = hud_.selection;
    const std::size_t digits = std::min(button.find_first_of("0123456789"), button.size());
    const auto number = static_cast<std::size_t>(leading_integer(button.substr(digits)).value_or(0));
    const std::string_view name = button.substr(0, digits);
    if (const CommandCard offers = hud_.card(); name == "Command" && number < offers.size() && offers[number]) {
        press(*offers[number]);
    }
    if (const std::optional<sim::Command> cancel = hud_.bar.panel().cancellation_by(button)) {
        selection.order(*cancel);
    }
    click_unit(hud_.bar.panel().units_on(button));
    if (name == "Group" && number < selection.groups().size()) { press_digit(static_cast<int>(number)); }
    if (name == "IdleWorker" && control_) { return selection.select_all(selection.all_of(sim::Role::worker, true)); }
    if (name == "IdleWorker" || name == "Army") { press_hotkey(name == "Army" ? Hotkey::army : Hotkey::idle_worker); }

    // Choosing an owner only changes a tool that is already in the hand.
    const bool holds_tool = selection.pending && selection.pending->kind >= Asked::place;
    if (name.starts_with("Sandbox") && (holds_tool || name != "SandboxOwner")) {
        selection.pending = hud_.bar.sandbox_command(name == "SandboxDrop" || name == "SandboxBomb");
        hud_.alerts.hush();
    }
}

void OrderInput::let_go() {
    pointer_.reset();
    cursor_ = Cursor::plain;
    drag_ = Drag::none;
    hud_.camera.set_dragging(false);
}

Cursor OrderInput::cursor_now() const {
    if (!pointer_ || is_dragging()) { return Cursor::plain; }
    const bool is_on_minimap = hud_.bar.minimap_area().contains(*pointer_);
    if (!is_on_minimap && hud_.context.screen.hovered() != nullptr) { return Cursor::plain; }
    return cursor_for(hud_.selection, hud_.game.match(), map_point_at(*pointer_),
                      is_on_minimap ? std::nullopt : unit_at(*pointer_));
}

void OrderInput::pass(double seconds) {
    constexpr double seconds_between_picks = 0.05; // one is too dear for every picture
    constexpr double windows_a_second = 1.3;
    constexpr int edges_in_a_window = 160;
    ping_.seconds_left -= seconds;
    seconds_since_digit_ += seconds;
    seconds_since_cursor_ += seconds;
    if (hud_.camera.rides()) { return; }
    if (seconds_since_cursor_ >= seconds_between_picks) {
        cursor_ = cursor_now();
        seconds_since_cursor_ = 0;
    }

    const int height = hud_.context.screen.size().height;
    const bool edges_scroll = hud_.context.settings.edge_scroll && pointer_ && !is_dragging();
    const ScreenPoint edges =
        edges_scroll ? hud_.camera.edges_at(*pointer_, std::max(height / edges_in_a_window, 2)) : ScreenPoint{};
    // In first person the arrows walk and turn, as in a unit.
    const ScreenPoint keys = hud_.keys.scroll_keys();
    const ScreenPoint arrows = hud_.keys.arrows();
    hud_.camera.move({keys.x, std::clamp(keys.y + arrows.y, -1, 1)}, edges + ScreenPoint{arrows.x, 0},
                     windows_a_second * height * hud_.context.settings.scroll_speed / 100, seconds);
}

// Where the selection can drive.
void OrderInput::mark_terrain(std::vector<DrawItem>& overlays) const {
    const sim::Match& match = hud_.game.match();
    std::vector<sim::Locomotion> locomotions;
    for (const sim::Entity* unit : hud_.selection.own_units()) {
        const sim::Locomotion by = match.game().kind_of(*unit).locomotion;
        if (by < sim::Locomotion::air && std::ranges::count(locomotions, by) == 0) { locomotions.push_back(by); }
    }
    if (!locomotions.empty()) {
        mark_driving(hud_.game.seen(), match.rules(), locomotions, hud_.camera.camera(), overlays);
    }
}

void OrderInput::mark_pointer(Snapshot& shown, std::vector<DrawItem>& overlays) const {
    constexpr float aiming_radius = 11;
    if (drag_ == Drag::box && !hud_.camera.is_first_person()) {
        shown.shapes.push_back({.kind = ShapeKind::box,
                                .at = ground_at(drag_start_),
                                .to = ground_at(*pointer_),
                                .color = friendly_color});
    }
    const std::optional<sim::Command>& pending = hud_.selection.pending;
    if (!pending || hud_.context.screen.hovered() != nullptr) { return; }
    const MapPosition under = ground_at(*pointer_);
    if (pending->kind == Asked::build || pending->kind == Asked::place) {
        mark_ghost(hud_.selection, hud_.game.match().rules(), pixel_at(under), hud_.camera.camera(), shown, overlays);
    } else {
        shown.shapes.push_back(
            {.kind = ShapeKind::circle, .at = under, .radius = aiming_radius, .color = aiming_color});
    }
}

void OrderInput::add_marks(Snapshot& shown, std::vector<DrawItem>& overlays) const {
    // map pixels, and those a second
    constexpr double last_radius = 2.4;
    constexpr double shrinking = 34;
    constexpr Pixel box_fill = rgba(16, 56, 16, 56);
    mark_orders(hud_.selection.own_units(), shown.shapes);
    mark_fields(hud_.selection, hud_.game.match(), shown.shapes);
    if (ping_.seconds_left > 0) {
        const auto radius = static_cast<float>(last_radius + shrinking * ping_.seconds_left);
        shown.shapes.push_back({.kind = ShapeKind::circle, .at = ping_.at, .radius = radius, .color = ping_.color});
    }
    if (hud_.keys.has(Hotkey::driving)) { mark_terrain(overlays); }
    if (pointer_) { mark_pointer(shown, overlays); }
    if (!hud_.camera.is_first_person()) { return; }

    overlays.clear(); // they lie on tiles as seen from above
    if (drag_ == Drag::box && pointer_) {
        overlays.push_back(fill_item(ScreenRect::between(drag_start_, *pointer_), box_fill));
    }
}

} // namespace craterline
