#pragma once

#include <set>

#include "base/input.hpp"
#include "game/save/settings.hpp"

namespace craterline {

// The keys that are down, by their places.
class HeldKeys {
public:
    explicit HeldKeys(const KeyMap& bindings) : bindings_(bindings) {}

    void handle(const InputEvent& event) {
        if (event.kind == InputEvent::Kind::key_down && !event.repeated && event.place != 0) {
            held_.insert(event.place);
        }
        if (event.kind == InputEvent::Kind::key_up) { held_.erase(event.place); }
    }
    void clear() { held_.clear(); }

    bool has(Hotkey key) const { return held_.contains(place_for(key)); }
    // What a key that has just gone down is bound to.
    std::optional<Hotkey> hotkey_of(const InputEvent& event) const {
        const auto bound = std::ranges::find(bindings_, event.place);
        if (event.kind != InputEvent::Kind::key_down || event.repeated || event.place == 0 ||
            bound == bindings_.end()) {
            return std::nullopt;
        }
        return static_cast<Hotkey>(bound - bindings_.begin());
    }

    // Each is from -1 to 1, right and down.
    ScreenPoint arrows() const {
        constexpr int right = 79;
        constexpr int left = 80;
        constexpr int down = 81;
        constexpr int up = 82;
        return way_between(left, right, up, down);
    }
    ScreenPoint wasd() const { return way_between(place_of('a'), place_of('d'), place_of('w'), place_of('s')); }
    ScreenPoint scroll_keys() const {
        return way_between(place_for(Hotkey::west), place_for(Hotkey::east), place_for(Hotkey::north),
                           place_for(Hotkey::south));
    }

private:
    int place_for(Hotkey key) const { return bindings_[static_cast<std::size_t>(key)]; }
    ScreenPoint way_between(int left, int right, int up, int down) const {
        const auto holds = [&](int place) { return held_.contains(place) ? 1 : 0; };
        return {holds(right) - holds(left), holds(down) - holds(up)};
    }

    const KeyMap& bindings_;
    std::set<int> held_;
};

} // namespace craterline
