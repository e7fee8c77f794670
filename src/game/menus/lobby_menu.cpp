#include <fmt/core.h>

#include "game/hud/link_panel.hpp"
#include "game/menus/lobby_menus.hpp"
#include "gui/widgets/combo_box.hpp"

namespace craterline {
namespace {

using Said = gui::Message::Kind;

class LobbyMenu final : public Menu {
public:
    LobbyMenu(GameContext& context, std::shared_ptr<Lobby> lobby, std::function<void(LinkedGame)> begin,
              std::function<void()> back)
        : Menu(context, "Lobby", {{"Back", std::move(back)}}),
          lobby_(std::move(lobby)),
          begin_(std::move(begin)),
          chat_(context, page()) {
        for (PlayerId side = 0; side < linked_players; ++side) {
            for (const sim::Faction& faction : lobby_->rules()->factions) { factions(side).add_choice(faction.label); }
            factions(side).add_choice(context.text("Random"));
        }
        show_faction(lobby_->peer().player());
        context.screen.callbacks.draw["MapPreview"] = [this, &context](const gui::Widget& widget,
                                                                       gui::Painter& painter) {
            painter.image(context.screen.assets().image(preview_), widget.area());
        };
        context.screen.focus(&chat_.entry());
        show();
    }

    // After a click, typing is chat again.
    void handle(const InputEvent& event) override {
        Menu::handle(event);
        if (event.kind == InputEvent::Kind::release && context().screen.popup() == nullptr) {
            context().screen.focus(&chat_.entry());
        }
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        Seat seat = lobby_->seats()[lobby_->peer().player()];
        if (message.kind == Said::edit_done && &message.gadget == &chat_.entry()) { chat_.say(lobby_->peer()); }
        if (message.kind == Said::selected && message.gadget.name() == "Ready") { seat.ready = !seat.ready; }
        if (message.kind == Said::combo_selected) {
            seat.faction = message.value == std::ssize(lobby_->rules()->factions) ? random_faction : message.value;
        }
        lobby_->sit(seat);
    }

    void pass() override {
        std::optional<LinkedGame> game = lobby_->poll();
        game ? begin_(std::move(*game)) : show();
    }

    std::string state() const override {
        return fmt::format("{} | chat {}", needed(page(), "Notice").text(), lobby_->peer().lines_said());
    }

private:
    gui::ComboBox& factions(PlayerId side) const {
        return needed<gui::ComboBox>(page(), fmt::format("Faction{}", side));
    }

    void show_faction(PlayerId side) const {
        const int faction = lobby_->seats()[side].faction;
        const int row = faction == random_faction ? static_cast<int>(lobby_->rules()->factions.size()) : faction;
        if (factions(side).choice() != row) { factions(side).choose(row); }
    }

    std::string notice() const {
        const auto text = [&](const char* name) { return context().text(name); };
        const std::optional<Error>& fault = lobby_->fault();
        const std::string address = lobby_->peer().connection().address().text();
        if (lobby_->has_company()) { return text(lobby_->map() ? "PressReady" : "GettingMap"); }
        if (!lobby_->hosts()) { return fault ? fault->message() : text("Calling") + " " + address; }
        const std::string& code = lobby_->peer().connection().address().join_code;
        return text("Hosting") + " " + address + (code.empty() ? "" : text("JoinCode") + " " + code) +
               (fault ? " (" + fault->cause + ")" : "");
    }

    void show() {
        const Peer& peer = lobby_->peer();
        for (PlayerId side = 0; side < linked_players; ++side) {
            const bool is_own = side == peer.player();
            const bool is_there = is_own || lobby_->has_company();
            const bool is_ready = lobby_->seats()[side].ready;
            const char* state = is_ready ? "IsReady" : "IsChoosing";
            needed(page(), fmt::format("Seat{}", side))
                .set_text(fmt::format("{}{}: {}", context().text(side == 0 ? "Blue" : "Red"),
                                      is_own ? " " + context().text("You") : "",
                                      context().text(is_there ? state : "IsAway")));
            factions(side).show(is_there);
            factions(side).enable(is_own && !is_ready);
            if (is_own) { needed(page(), "Ready").set_text(context().text(is_ready ? "NotYet" : "Ready")); }
        }
        show_faction(peer.other());
        notify(notice());
        chat_.show(peer);
        if (lobby_->map() && preview_.empty()) {
            const std::string& name = lobby_->map()->name;
            needed(page(), "MapName").set_text(context().map_title(name));
            preview_ = preview_of(context(), sim::Match(lobby_->rules(), *lobby_->map(), {}),
                                  fmt::format("{} {}", lobby_->seed(), name));
            context().screen.changed();
        }
    }

    std::shared_ptr<Lobby> lobby_;
    std::function<void(LinkedGame)> begin_;
    ChatBox chat_;
    std::string preview_;
};

} // namespace

std::unique_ptr<Menu> lobby_menu(GameContext& context, std::shared_ptr<Lobby> lobby,
                                 std::function<void(LinkedGame)> begin, std::function<void()> back) {
    return std::make_unique<LobbyMenu>(context, std::move(lobby), std::move(begin), std::move(back));
}

} // namespace craterline
