#include "game/menus/menu.hpp"

namespace craterline {

void Menu::press(std::string_view button) const {
    if (const auto found = buttons_.find(button); found != buttons_.end()) { found->second(); }
}

void Menu::handle(const InputEvent& event) {
    const bool goes_back = event.presses(Key::escape) && context_.screen.popup() == nullptr;
    goes_back ? press(buttons_.contains("Back") ? "Back" : "Resume") : void(context_.screen.handle(event));
}

void Menu::hear(const gui::Message& message) {
    if (message.kind != gui::Message::Kind::selected) { return; }
    context_.mixer.play(Sound::click);
    press(message.gadget.name());
}

std::string Menu::state() const {
    const gui::Widget* heading = page_.find("Title");
    return heading ? heading->text() : "";
}

} // namespace craterline
