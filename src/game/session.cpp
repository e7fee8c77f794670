#include "game/session.hpp"

#include <fmt/core.h>

namespace craterline {

Session::Session(GameContext& context, LinkedGame game, std::filesystem::path recording,
                 const std::optional<PlayerView>& view)
    : context_(context), game_(std::move(game), std::move(recording), context.warn), hud_(context, game_) {
    const sim::State& state = game_.match().state();
    // A game may have been saved from inside a unit.
    for (const sim::Entity& entity : state.entities) {
        if (entity.owner == game_.player() && entity.doing() == sim::Order::Kind::steer) {
            game_.submit({sim::Command::Kind::stop, {entity.id}});
        }
    }
    hud_.selection.select_next(sim::Role::base, false);
    if (game_.link()) { link_panel_.emplace(context, *game_.link()); }
    if (view) { restore(*view); }
    if (view ? view->is_inside : state.siege.hero != 0) {
        enter_unit();
        hud_.camera.end_glide();
    }
    if (state.tick == 0) { welcome(); }
    hud_.refresh();
}

void Session::welcome() {
    const sim::State& state = game_.match().state();
    std::string hint = context_.text(state.sandbox ? "SandboxWelcome" : "Welcome");
    if (game_.link()) { hint = context_.text("LinkWelcome"); }
    if (state.siege.hero != 0) {
        hint = fmt::format("{} ({})", context_.text("HeroWelcome"), context_.key_name(Hotkey::enter));
    }
    hud_.alerts.say(hint, Alerts::seconds_to_read_a_hint);
}

PlayerView Session::view() const {
    const std::span<const UnitId> selected = hud_.selection.ids();
    return {hud_.selection.groups(),
            {selected.begin(), selected.end()},
            pixel_at(hud_.camera.focus()),
            hud_.camera.camera().zoom.level(),
            riding_.steers()};
}

void Session::restore(const PlayerView& view) {
    const Size map = game_.seen().terrain->pixels();
    hud_.selection.set_groups(view.groups);
    hud_.selection.select_all(view.selected);
    hud_.camera.set_zoom(Zoom::at_level(view.zoom_level));
    hud_.camera.look_at(
        position_of({std::clamp(view.centre.x, 0, map.width), std::clamp(view.centre.y, 0, map.height)}));
}

void Session::say(const std::string& message) {
    hud_.alerts.say(message);
    hud_.refresh();
}

std::string Session::state() const {
    const sim::Match& match = game_.match();
    const sim::Side& side = match.state().side[game_.player()];
    std::string text =
        fmt::format("{} | tick {} | ore {} | supply {}/{} | {} selected", match.state().map_name, match.state().tick,
                    side.ore, side.supply_used, side.supply, hud_.selection.ids().size());
    if (const auto own = hud_.selection.own_units(); !own.empty()) {
        text += ": " + match.game().kind_of(*own.front()).traits.label;
    }
    if (const std::optional<Eye> eye = hud_.camera.eye()) {
        text += fmt::format(" | {} at {},{} facing {}", eye->inside ? "inside" : "first person", pixel_at(eye->at).x,
                            pixel_at(eye->at).y, round_to_int(eye->heading) % 360);
    }
    return link_panel_ ? text + link_panel_->state() : text;
}

void Session::resize() {
    hud_.camera.resize(context_.screen.size());
    context_.place(hud_.bar.page());
    if (link_panel_) { context_.place(link_panel_->page()); }
    hud_.refresh();
}

void Session::enter_unit() {
    riding_.enter();
    if (hud_.camera.rides()) { orders_.let_go(); }
}

void Session::let_go() {
    hud_.keys.clear();
    orders_.let_go();
    riding_.let_go();
}

bool Session::handle(const InputEvent& event) {
    if (link_panel_ && link_panel_->handle(event)) { return true; }
    if (event.kind == InputEvent::Kind::focus_lost) { let_go(); }
    if (event.kind == InputEvent::Kind::key_down && context_.screen.popup() != nullptr) {
        context_.screen.handle(event);
        return true;
    }
    hud_.keys.handle(event);
    const std::optional<Hotkey> key = hud_.keys.hotkey_of(event);
    if (hud_.camera.rides()) {
        riding_.handle(event);
        if (key == Hotkey::ability) { orders_.press_hotkey(*key); }
    } else if (key == Hotkey::enter) {
        enter_unit();
    } else {
        return orders_.handle(event);
    }
    return true;
}

void Session::pass(double seconds) {
    // Two players could not agree on any other speed.
    const double game_seconds = game_.link() ? seconds : seconds * context_.settings.game_speed / 100;
    orders_.pass(seconds);
    riding_.steer(seconds);
    hud_.alerts.pass(seconds);
    const auto after_tick = [this] {
        riding_.after_tick();
        hud_.alerts.watch();
        for (const sim::Event& event : game_.match().game().events) { hud_.alerts.hear(event); }
    };
    game_.pass(game_seconds, [this] { riding_.before_tick(); }, after_tick);
    if (const std::optional<Error> fault = game_.take_recording_fault()) { hud_.alerts.say(fault->message()); }
    hud_.refresh();
    riding_.follow(game_seconds);
    hud_.camera.glide(seconds);
    // Sounds are heard from there.
    if (hud_.camera.is_first_person()) { hud_.camera.centre_on(hud_.camera.focus()); }
}

void Session::draw_minimap(const RenderTarget& target) const {
    const ScreenRect area = hud_.bar.minimap_area();
    if (area.empty() || area.clipped(ScreenRect::of(target.size())) != area) { return; }
    if (craterline::draw_minimap(*context_.renderer, game_.seen(), hud_.camera.camera(), hud_.camera.eye(),
                                 target.part(area))) {
        hud_.alerts.draw_on_minimap(target.part(area));
    }
}

Result<void> Session::draw(const RenderTarget& target, bool under_menu) {
    constexpr double height_at_scale_1 = 800;
    Snapshot shown = game_.seen();
    std::vector<DrawItem> overlays;
    HudPainter painter(context_.renderer->symbols());
    painter.set_scale(std::max(target.size().height / height_at_scale_1, 1.0));
    if (under_menu) {
        std::ranges::replace(shown.sight.values(), TileSight::visible, TileSight::explored);
    } else {
        orders_.add_marks(shown, overlays);
        riding_.add_marks(shown, painter);
        if (game_.link()) {
            const int delay_ms = game_.input_delay() * 1000 / sim::ticks_a_second;
            const std::string delay = fmt::format("{} {} ms", context_.text("Delay"), delay_ms);
            painter.fill({0, 0, painter.width_of(delay) + painter.scaled(24), painter.scaled(32)}, panel_color);
            painter.write(delay, {painter.scaled(12), painter.scaled(16)});
        }
    }

    hud_.bar.show_panels(!under_menu, !under_menu && !riding_.steers());
    if (link_panel_) { link_panel_->show(under_menu); }
    std::ranges::copy(painter.list().items, std::back_inserter(overlays));
    std::ranges::copy(context_.screen.items(), std::back_inserter(overlays));
    CRL_TRY(hud_.camera.draw(*context_.renderer, shown, target, hud_.selection.ids(), overlays));
    if (under_menu) { return {}; }
    draw_minimap(target);
    if (const std::optional<ScreenPoint> pointer = orders_.pointer()) {
        cursor_.draw(orders_.cursor(), *pointer, context_, target);
    }
    return {};
}

} // namespace craterline
