#include "gui/scheme.hpp"

namespace craterline::gui {
namespace {

using generals::ControlBarScheme;

struct Override {
    std::string_view window, images, place; // the last two start the names of the scheme's fields
};
constexpr std::array overrides{Override{"ButtonOptions", "OptionsButton", "Options"},
                               Override{"ButtonIdleWorker", "IdleWorkerButton", "Worker"},
                               Override{"PopupCommunicator", "BuddyButton", "Chat"},
                               Override{"ButtonPlaceBeacon", "BeaconButton", "Beacon"},
                               Override{"ButtonGeneral", "GeneralButton", "General"},
                               Override{"WinUAttack", "UAttackButton", "UAttack"},
                               Override{"ButtonLarge", "", "MinMax"},
                               Override{"MoneyDisplay", "", "Money"},
                               Override{"PowerWindow", "", "PowerBar"}};

} // namespace

bool takes_scheme(const generals::Layout& layout) {
    bool takes = false;
    layout.for_each_window([&](const generals::WindowDefinition& window, int /*depth*/) {
        takes =
            takes || window.draw_callback == "W3DCommandBarBackgroundDraw" || window.name.ends_with(":GenExpParent");
    });
    return takes;
}

bool is_placed_by_scheme(const generals::Layout& layout, const generals::WindowDefinition& window) {
    const auto is_of_it = [&](const Override& known) {
        return window.name == "ControlBar.wnd:" + std::string(known.window);
    };
    return std::ranges::any_of(overrides, is_of_it) && takes_scheme(layout);
}

void apply_scheme(const ControlBarScheme& scheme, Screen& screen, const Page& page) {
    screen.use_scheme(&scheme);
    const Size resolution{scheme.resolution.x, scheme.resolution.y};
    const auto give = [&](std::string_view name, const std::string& field,
                          generals::State state = generals::enabled_state, int slot = 0) {
        Widget* window = page.find(name);
        if (window != nullptr && scheme.images.contains(field)) {
            window->set_image(state, slot, scheme.images.at(field).text);
        }
    };
    for (const auto& [name, images, place] : overrides) {
        const std::string window_name = "ControlBar.wnd:" + std::string(name);
        const std::string start(images);
        give(window_name, start + "Enable");
        give(window_name, start + "Hightlited",
             name == "WinUAttack" ? generals::disabled_state : generals::hilite_state);
        give(window_name, start + "Pushed", generals::hilite_state, 1);
        give(window_name, start + "Disabled", generals::disabled_state);
        const auto from = scheme.points.find(std::string(place) + "UL");
        const auto to = scheme.points.find(std::string(place) + "LR");
        if (Widget* window = page.find(window_name);
            window != nullptr && from != scheme.points.end() && to != scheme.points.end()) {
            window->move_to(
                window->placement().place({from->second.x, from->second.y, to->second.x, to->second.y}, resolution));
        }
    }
    give("ControlBar.wnd:ButtonLarge", "ToggleButtonDownOn");
    give("ControlBar.wnd:ButtonLarge", "ToggleButtonDownIn", generals::hilite_state);
    give("ControlBar.wnd:ButtonLarge", "ToggleButtonDownPushed", generals::hilite_state, 1);
    give("ControlBar.wnd:ExpBarForeground", "ExpBarForegroundImage");
    give("ControlBar.wnd:RightHUD", "RightHUDImage");
    give("GenExpParent", "PowerPurchaseImage");
    if (Widget* powers = page.find("GenExpParent");
        powers != nullptr && powers->picture(generals::enabled_state, 0) != nullptr) {
        const Size size =
            powers->placement()
                .place(ScreenRect::of(powers->picture(generals::enabled_state, 0)->own_size()), resolution)
                .size();
        powers->move_to(ScreenRect::at(powers->area().corner(), size));
    }
}

} // namespace craterline::gui
