#pragma once

#include "game/game_context.hpp"
#include "game/net/link.hpp"
#include "game/net/transport/stopwatch.hpp"
#include "gui/widgets/entry_field.hpp"
#include "gui/widgets/list_box.hpp"

namespace craterline {

// The list `Chat` and the entry `Say`, which both the lobby and the game have.
class ChatBox {
public:
    ChatBox(GameContext& context, const gui::Page& page);

    gui::ListBox& list() const { return list_; }
    gui::EntryField& entry() const { return entry_; }
    // Sends what has been typed.
    void say(Peer& peer) const;
    // Whether there was anything new.
    bool show(const Peer& peer);

private:
    GameContext& context_;
    gui::ListBox& list_;
    gui::EntryField& entry_;
    std::size_t lines_shown_ = 0;
};

// Link.wnd, over a game of two players: chat, and the notice that the other is being waited for.
class LinkPanel {
public:
    LinkPanel(GameContext& context, Link& link);
    LinkPanel(const LinkPanel&) = delete;
    LinkPanel& operator=(const LinkPanel&) = delete;
    ~LinkPanel() { context_.screen.close(page_); }

    gui::Page& page() const { return page_; }
    // Enter starts a line, and all keys are then taken until Enter or Escape.
    bool handle(const InputEvent& event);
    void show(bool under_menu);
    // For the window's log.
    std::string state() const;

private:
    bool is_typing() const { return context_.screen.focused() == &chat_.entry(); }

    GameContext& context_;
    Link& link_;
    gui::Page& page_;
    ChatBox chat_;
    std::optional<net::Stopwatch> since_said_;
};

} // namespace craterline
