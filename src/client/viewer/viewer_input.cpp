#include "client/viewer/viewer.hpp"

namespace craterline {
namespace {

// Scrolling goes by a key's place, so that it is the same square on every layout; the rest by what is printed on it.
std::optional<ViewerKey> meaning_of(const InputEvent& event) {
    using enum ViewerKey;
    static const std::map<int, ViewerKey> by_place{
        {place_of('w'), north}, {place_of('s'), south}, {place_of('a'), west}, {place_of('d'), east}};
    static const std::map<Key, ViewerKey> by_key{{Key::up, north},
                                                 {Key::down, south},
                                                 {Key::left, west},
                                                 {Key::right, east},
                                                 {Key::space, pause},
                                                 {Key::pause, pause},
                                                 {Key::tab, next_eyes},
                                                 {Key::page_up, zoom_in},
                                                 {Key::page_down, zoom_out},
                                                 {Key::escape, stop_following},
                                                 {Key::home, to_start},
                                                 {Key::end, to_end},
                                                 {Key::f1, help}};
    if (by_place.contains(event.place)) { return by_place.at(event.place); }
    if (by_key.contains(event.key) && (event.key != Key::tab || !event.alt)) { return by_key.at(event.key); }
    switch (event.symbol) {
        case '+':
        case '=': return faster;
        case '-': return slower;
        case 'v': return switch_view;
        case 'e': return enter_unit;
        case 'g': return review;
        case 'h': return hud;
        case 'l': return labels;
        case 'y': return symbols;
        case 'p': return earlier_fight;
        case 'n': return later_fight;
        case ',': return event.shift ? leap_back : step_back;
        case '.':
        case ';': return event.shift ? leap_on : step_on; // the same key in France
        default: return std::nullopt;
    }
}

} // namespace

// The keys stay the viewer's own.
bool Viewer::offer_to_panels(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    const bool points = event.kind == Kind::move || event.kind == Kind::leave;
    const bool acts = event.kind == Kind::press || event.kind == Kind::release || event.kind == Kind::wheel;
    if (!panels_ || !shows_hud_ || (!points && !acts) || holds_pointer() || is_dragging() || !panels_->handle(event)) {
        return false;
    }
    if (const std::optional<observer::Destination> asked = panels_->take_destination()) {
        destination_ = std::max(asked->tick, playback_.timeline()->first());
        if (asked->at) {
            followed_.reset();
            control_.look_at(*asked->at);
        }
    }
    changed_ = true;
    return acts;
}

void Viewer::handle(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (offer_to_panels(event)) { return; }
    switch (event.kind) {
        case Kind::move:
            if (focused_) { control_.mouse_moved(event.motion); }
            return holds_pointer() ? pointer_left() : pointer_moved(event.at);
        case Kind::leave: return pointer_left();
        case Kind::wheel: return wheel(event.steps);
        case Kind::focus_gained:
        case Kind::focus_lost: return focus(event.kind == Kind::focus_gained);
        case Kind::press:
            if (!holds_pointer()) { pointer_moved(event.at); }
            [[fallthrough]];
        case Kind::release: return button(event.button, event.kind == Kind::press);
        case Kind::key_down:
        case Kind::key_up:
            if (const auto meaning = meaning_of(event); meaning && (!event.repeated || repeats_while_held(*meaning))) {
                key(*meaning, event.kind == Kind::key_down);
            }
            return;
        case Kind::text: return;
    }
}

} // namespace craterline
