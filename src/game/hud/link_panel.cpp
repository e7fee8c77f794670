#include "game/hud/link_panel.hpp"

#include <fmt/core.h>

namespace craterline {
namespace {

constexpr double seconds_to_read = 12, seconds_before_notice = 1.5;

} // namespace

ChatBox::ChatBox(GameContext& context, const gui::Page& page)
    : context_(context), list_(needed<gui::ListBox>(page, "Chat")), entry_(needed<gui::EntryField>(page, "Say")) {}

void ChatBox::say(Peer& peer) const {
    peer.say(entry_.text());
    entry_.set_text("");
}

bool ChatBox::show(const Peer& peer) {
    const std::size_t fresh = peer.lines_said() - std::exchange(lines_shown_, peer.lines_said());
    for (std::size_t i = peer.chat().size() - std::min(fresh, peer.chat().size()); i < peer.chat().size(); ++i) {
        const ChatLine& line = peer.chat()[i];
        // The name has a column of its own, so that no text can pass for the other player's.
        const bool is_host = line.speaker == 0;
        list_.add_row({{context_.text(is_host ? "Blue" : "Red"), opaque(is_host ? 0x78A8FF : 0xFF7860)}, {line.text}});
    }
    return fresh > 0;
}

LinkPanel::LinkPanel(GameContext& context, Link& link)
    : context_(context), link_(link), page_(context.open_page("Link")), chat_(context, page_) {
    chat_.show(link.peer());
    show(false);
}

bool LinkPanel::handle(const InputEvent& event) {
    const bool presses_enter = event.presses(Key::enter) && !event.repeated;
    if (!is_typing()) {
        if (!presses_enter) { return false; }
        chat_.entry().show();
        context_.screen.focus(&chat_.entry());
        return true;
    }
    if (event.kind != InputEvent::Kind::key_down && event.kind != InputEvent::Kind::text) { return false; }
    if (presses_enter) { chat_.say(link_.peer()); }
    if (presses_enter || event.presses(Key::escape)) {
        context_.screen.focus(nullptr);
    } else {
        chat_.entry().handle(event);
    }
    return true;
}

void LinkPanel::show(bool under_menu) {
    if (chat_.show(link_.peer())) {
        since_said_.emplace();
        context_.mixer.play(Sound::click);
    }
    const bool is_fresh = since_said_ && since_said_->seconds() < seconds_to_read;
    needed(page_, "ChatPanel").show(!under_menu && chat_.list().row_count() > 0 && (is_fresh || is_typing()));
    chat_.entry().show(!under_menu && is_typing());
    gui::Widget& notice = needed(page_, "Waiting");
    notice.show(link_.seconds_waited() > seconds_before_notice && !link_.fault());
    notice.set_text(fmt::format("{} {:.0f} s", context_.text("WaitingForTurn"), std::max(link_.seconds_left(), 0.0)));
}

std::string LinkPanel::state() const {
    return fmt::format(" | delay {} | chat {}{}{}", link_.delay(), link_.peer().lines_said(),
                       is_typing() ? " | typing" : "",
                       needed(page_, "Waiting").has(gui::Status::hidden) ? "" : " | waiting");
}

} // namespace craterline
