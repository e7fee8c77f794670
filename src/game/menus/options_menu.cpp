#include <fmt/core.h>

#include "game/menus/menu.hpp"
#include "gui/widgets/combo_box.hpp"

namespace craterline {
namespace {

using Said = gui::Message::Kind;

constexpr std::array check_boxes{std::pair{"Gore", &Settings::gore}, std::pair{"FullScreen", &Settings::full_screen},
                                 std::pair{"EdgeScroll", &Settings::edge_scroll},
                                 std::pair{"Vulkan", &Settings::vulkan}};
constexpr std::array amounts{std::pair{"Volume", &Settings::volume}, std::pair{"Scale", &Settings::scale},
                             std::pair{"SelectionCap", &Settings::selection_cap},
                             std::pair{"ScrollSpeed", &Settings::scroll_speed}};
constexpr std::array game_speeds{50, 75, 100, 125, 150, 200};

class OptionsMenu final : public Menu {
public:
    OptionsMenu(GameContext& context, std::function<void()> changed, std::function<void()> back)
        : Menu(context, "Options", {{"Back", std::move(back)}}),
          changed_(std::move(changed)),
          keys_(needed<gui::ListBox>(page(), "Keys")),
          presets_(needed<gui::ComboBox>(page(), "Preset")) {
        needed(page(), "Vulkan").enable(context.desktop.has_gpu);
        for (const char* preset : {"PresetOrders", "PresetWasd"}) { presets_.add_choice(context.text(preset)); }
        offer_game_speeds(context, page());
        show_values();
        show_keys();
    }

    void handle(const InputEvent& event) override {
        if (event.kind != InputEvent::Kind::key_down || !rebinding_) { return Menu::handle(event); }
        KeyMap& keys = context().settings.keys;
        if (event.key != Key::escape) {
            // What had the key gets the one that is given up.
            std::ranges::replace(keys, event.place, int{keys[*rebinding_]});
            keys[*rebinding_] = event.place;
            changed_();
        }
        show_keys();
    }

    void hear(const gui::Message& message) override {
        const std::string_view name = message.gadget.name();
        const Settings before = context().settings;
        for (const auto& [flag, member] : check_boxes) {
            if (name == flag) { context().settings.*member = message.gadget.selected(); }
        }
        for (const auto& [slider, member] : amounts) {
            if (name == slider && message.kind == Said::slider_track) { context().settings.*member = message.value; }
        }
        hear_game_speed(message, context().settings);
        if (name == "Preset" && message.kind == Said::combo_selected && message.value >= 0) {
            context().settings.keys = key_presets[message.value];
            show_keys();
        }
        if (message.kind == Said::row_selected && message.value >= 0) {
            rebinding_ = message.value;
            needed(page(), "KeysHint").set_text(context().text("PressKey"));
        }
        if (context().settings != before) {
            changed_(); // which may refuse a change
            show_values();
        }
        if (message.kind == Said::slider_done) { context().mixer.play(Sound::cannon); }
        Menu::hear(message);
    }

private:
    void show_values() const {
        for (const auto& [flag, member] : check_boxes) { needed(page(), flag).select(context().settings.*member); }
        for (const auto& [slider, member] : amounts) {
            needed<gui::Slider>(page(), slider).set_value(context().settings.*member);
            needed(page(), slider + std::string("Value"))
                .set_text(std::to_string(context().settings.*member) + (member == &Settings::selection_cap ? "" : "%"));
        }
    }

    void show_keys() {
        const int top = keys_.top_row();
        rebinding_.reset();
        keys_.clear();
        for (std::size_t i = 0; i < hotkey_names.size(); ++i) {
            keys_.add_row({{context().text("Key_" + std::string(hotkey_names[i]))},
                           {context().key_name(static_cast<Hotkey>(i))}});
        }
        keys_.scroll_to(top);
        presets_.choose(
            static_cast<int>(std::ranges::find(key_presets, context().settings.keys) - key_presets.begin()));
        if (presets_.choice() < 0) { presets_.set_text(context().text("PresetOwn")); }
        needed(page(), "KeysHint").set_text(context().text("ChooseKey"));
    }

    std::function<void()> changed_;
    gui::ListBox& keys_;
    gui::ComboBox& presets_;
    std::optional<std::size_t> rebinding_;
};

} // namespace

void offer_game_speeds(const GameContext& context, const gui::Page& page) {
    auto& combo = needed<gui::ComboBox>(page, "GameSpeed");
    for (const int speed : game_speeds) { combo.add_choice(fmt::format("{}%", speed)); }
    combo.choose(static_cast<int>(std::ranges::find(game_speeds, context.settings.game_speed) - game_speeds.begin()));
    combo.set_text(fmt::format("{}%", context.settings.game_speed)); // the file may have one in between
}

void hear_game_speed(const gui::Message& message, Settings& settings) {
    if (message.gadget.name() == "GameSpeed" && message.kind == Said::combo_selected && message.value >= 0) {
        settings.game_speed = game_speeds[message.value];
    }
}

std::unique_ptr<Menu> options_menu(GameContext& context, std::function<void()> changed, std::function<void()> back) {
    return std::make_unique<OptionsMenu>(context, std::move(changed), std::move(back));
}

} // namespace craterline
