#include "game/menus/lobby_menus.hpp"

namespace craterline {
namespace {

using Said = gui::Message::Kind;

class ConnectMenu final : public Menu {
public:
    ConnectMenu(GameContext& context, TypedAddresses& typed, std::function<Result<void>(const Meeting&)> meet,
                std::function<void()> back)
        : Menu(context, "Connect",
               {{"Back", std::move(back)}, {"Host", [this] { go(true); }}, {"Join", [this] { go(false); }}}),
          typed_(typed),
          meet_(std::move(meet)) {
        needed(page(), "Port").set_text(typed.to_host);
        needed(page(), "Address").set_text(typed.to_join);
        context.screen.focus(&needed(page(), "Address"));
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        if (message.kind == Said::edit_done) { go(message.gadget.name() == "Port"); }
    }

    std::string state() const override {
        return "host on " + needed(page(), "Port").text() + " or join " + needed(page(), "Address").text();
    }

private:
    void go(bool hosts) {
        typed_ = {needed(page(), "Port").text(), needed(page(), "Address").text()};
        const std::optional<net::Address> address =
            hosts ? net::address_to_host(typed_.to_host) : net::address_to_join(typed_.to_join);
        if (!address) { return notify(context().text(hosts ? "BadPort" : "BadAddress")); }
        if (const Result<void> met = meet_({*address, hosts}); !met) { notify(met.error().message()); }
    }

    TypedAddresses& typed_;
    std::function<Result<void>(const Meeting&)> meet_;
};

} // namespace

std::unique_ptr<Menu> connect_menu(GameContext& context, TypedAddresses& typed,
                                   std::function<Result<void>(const Meeting&)> meet, std::function<void()> back) {
    return std::make_unique<ConnectMenu>(context, typed, std::move(meet), std::move(back));
}

} // namespace craterline
