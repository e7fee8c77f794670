#include "game/session.hpp"

#include <fmt/core.h>

#include "game/audio/game_sounds.hpp"
#include "game/hud/map_marks.hpp"

namespace craterline {
namespace {

constexpr int spare_rows = 4; // south of the map, so that its edge can come out from under the command bar
constexpr int right_arrow = 79, left_arrow = 80, down_arrow = 81, up_arrow = 82;

TopDownControl first_camera(const sim::Match& match, PlayerId player, Size window) {
    const Size tiles = match.frame().creep.size();
    const MapPosition home = position_of(sim::pixel_of(match.state().side[player].home));
    return {{tiles.width, tiles.height + spare_rows},
            window,
            Zoom::at_least(std::max(window.height / 760.0, 1.0)),
            home + MapPosition{0, 40}};
}

float pan_for(const Eye& eye, MapPosition sound) {
    const MapPosition way = sound - eye.at;
    const MapPosition right = way_facing(eye.heading, 1, 0);
    return 0.8F * (way.x * right.x + way.y * right.y) / (length_of(way) + 24);
}

} // namespace

Session::Session(GameContext& context, LinkedGame game, std::filesystem::path recording)
    : context_(context),
      match_(std::move(game.match)),
      link_(std::move(game.link)),
      player_(link_ ? link_->player() : 0),
      recording_(std::move(recording)),
      selection_(player_, *match_, seen_, [this](const sim::Command& command) { submit(command); }),
      bar_(context, *match_),
      control_(first_camera(*match_, player_, context.screen.size())),
      eye_(match_->frame().setting.terrain->pixels()) {
    say(context.text(match_->state().sandbox ? "SandboxWelcome" : "Welcome"));
    if (link_) {
        link_panel_.emplace(context, *link_);
        say(context.text("LinkWelcome"));
    }
    message_seconds_ = 12;
    auto recorder = FileRecorder::create(recording_, match_->frame().setting);
    recorder ? void(recorder_ = std::move(*recorder)) : say(recorder.error().message());
    selection_.select_next(sim::Role::base, false);
    // A game may have been saved from inside a unit.
    for (const sim::Entity& entity : match_->state().entities) {
        if (entity.owner == player_ && entity.doing() == sim::Order::Kind::steer) {
            submit({sim::Command::Kind::stop, {entity.id}});
        }
    }
    see();
    if (match_->state().siege.hero != 0) {
        enter_unit();
        say(fmt::format("{} ({})", context.text("HeroWelcome"), context.key_name(Hotkey::enter)));
        message_seconds_ = 12;
    }
}

void Session::submit(const sim::Command& command) {
    link_ ? link_->submit(command) : match_->submit(player_, sim::encode(command));
}

void Session::finish_recording() {
    if (!recorder_) { return; }
    const Result<void> added = recorder_->recorder().add(match_->settled_frame());
    if (const Result<void> finished = added ? recorder_->finish() : added; !finished) {
        context_.warn(finished.error());
    }
    recorder_.reset();
}

void Session::say(const std::string& message) {
    message_ = printable(message);
    message_seconds_ = 4;
    needed(bar_.page(), "Message").set_text(message_);
}

std::string Session::status() const {
    const sim::Side& side = match_->state().side[player_];
    const std::vector<const sim::Entity*> own = selection_.own_units();
    std::string view;
    if (first_person_) {
        const MapPoint at = pixel_at(eye()->at);
        view = fmt::format(" | {} at {},{} facing {}", eye_.unit() ? "inside" : "first person", at.x, at.y,
                           round_to_int(eye()->heading) % 360);
    }
    return fmt::format("{} | tick {} | ore {} | supply {}/{} | {} selected{}{}{}", match_->state().map_name,
                       match_->state().tick, side.ore, side.supply_used, side.supply, selection_.ids().size(),
                       own.empty() ? "" : ": " + match_->game().kind_of(*own.front()).traits.label, view,
                       link_panel_ ? link_panel_->status() : "");
}

void Session::resize() {
    control_.resize(context_.screen.size());
    context_.place(bar_.page());
    if (link_panel_) { context_.place(link_panel_->page()); }
    see();
}

void Session::see() {
    seen_ = seen_by(match_->frame(), player_, match_->frame().tick + between_ticks_);
    selection_.set_cap(context_.settings.selection_cap);
    selection_.forget_the_lost();
    const bool is_placing = selection_.pending && selection_.pending->kind == sim::Command::Kind::build;
    const std::string prompt = selection_.pending ? context_.text(is_placing ? "ChooseSite" : "ChooseTarget") : "";
    bar_.show(seen_, selection_, card(), message_seconds_ > 0 ? message_ : prompt);
}

void Session::hear(const sim::Event& event) {
    using Happened = sim::Event::Kind;
    const MapPosition at = position_of(sim::pixel_of(event.at));
    const bool is_own = event.player == player_;
    if (event.kind == Happened::attacked && !first_person_ && control_.camera().area().contains(pixel_at(at))) {
        return;
    }
    if (const auto heard = sound_of(event, match_->game(), player_, control_.camera())) {
        context_.mixer.play(heard->sound, first_person_ ? pan_for(*eye(), at) : heard->pan, heard->gain);
    }
    if (event.kind == Happened::wave) {
        alert_ = {at, opaque(0xFF4030), 0};
        say(fmt::format("{} {}", context_.text(event.value != 0 ? "MonsterWave" : "Wave"), match_->state().siege.wave));
    }
    if (is_own && event.kind == Happened::refused) { say(context_.text(std::string(sim::refusal_names[event.value]))); }
    if (is_own && event.kind == Happened::attacked) {
        alert_ = {at, opaque(0xFF4030), 0};
        say(fmt::format("{} ({})", context_.text("Attacked"), context_.key_name(Hotkey::last_alert)));
    }
    if (is_own && event.kind == Happened::finished && match_->rules().kinds[event.value].stands() && alert_.age > 8) {
        alert_ = {at, opaque(0x50F050), 0};
        say(match_->rules().kinds[event.value].traits.label + " " + context_.text("Finished"));
    }
}

// False while the other player is waited for.
bool Session::play_tick() {
    if (direct_control_) { direct_control_->send(); }
    if (link_ && !link_->step(*match_)) { return false; }
    if (!link_) { match_->step(); }
    if (direct_control_) { direct_control_->tick_played(input_delay()); }
    for (const sim::Event& event : match_->game().events) { hear(event); }
    if (const Result<void> added = recorder_ ? recorder_->recorder().add(match_->frame()) : Result<void>(); !added) {
        say(added.error().message());
        recorder_.reset();
    }
    return true;
}

ScreenPoint Session::arrows_held() const {
    const auto holds = [&](int place) { return held_.contains(place) ? 1 : 0; };
    return {holds(right_arrow) - holds(left_arrow), holds(down_arrow) - holds(up_arrow)};
}

void Session::scroll(double seconds) {
    const Size window = context_.screen.size();
    const ScreenRect inner = ScreenRect::of(window).grown(-std::max(window.height / 160, 2));
    const bool edges_scroll = context_.settings.edge_scroll && pointer_ && drag_ == Drag::none;
    const ScreenPoint at = edges_scroll ? *pointer_ : ScreenPoint{window.width / 2, window.height / 2};
    const auto sign = [](bool more, bool less) { return (more ? 1 : 0) - (less ? 1 : 0); };
    const ScreenPoint keys{sign(is_held(Hotkey::east), is_held(Hotkey::west)),
                           sign(is_held(Hotkey::south), is_held(Hotkey::north))};
    const ScreenPoint edges{sign(at.x >= inner.right, at.x < inner.left), sign(at.y >= inner.bottom, at.y < inner.top)};
    const ScreenPoint arrows = arrows_held();
    if (first_person_) { return move_eye({keys.x, std::clamp(keys.y + arrows.y, -1, 1)}, edges + arrows, seconds); }
    const ScreenPoint way = keys + edges + arrows;
    const double distance = 1.3 * window.height * seconds;
    control_.scroll_by(distance * std::clamp(way.x, -1, 1), distance * std::clamp(way.y, -1, 1));
}

void Session::pass(double seconds) {
    scroll(seconds);
    for (double* age : {&order_ping_.age, &alert_.age, &digit_seconds_}) { *age += seconds; }
    message_seconds_ -= seconds;
    if (link_) { link_->receive(); }
    between_ticks_ += seconds * sim::ticks_a_second;
    while (between_ticks_ >= 1 && play_tick()) { between_ticks_ -= 1; }
    // Time spent waiting is not made up for, so the side that is ahead falls back until it no longer has to wait.
    between_ticks_ = std::min(between_ticks_, 0.999);
    if (link_) { link_->transmit(); }
    see();
    follow_unit(seconds);
}

void Session::add_marks(Snapshot& shown, std::vector<DrawItem>& overlays) const {
    using Asked = sim::Command::Kind;
    const Camera camera = control_.camera();
    const std::vector<const sim::Entity*> selection = selection_.own_units();
    mark_orders(selection, shown.shapes);
    if (order_ping_.age < 0.4) {
        shown.shapes.push_back({.kind = ShapeKind::circle,
                                .at = order_ping_.at,
                                .radius = static_cast<float>(16 - 34 * order_ping_.age),
                                .color = order_ping_.color});
    }
    if (is_held(Hotkey::driving)) {
        std::vector<sim::Locomotion> locomotions;
        for (const sim::Entity* unit : selection) {
            const sim::Locomotion by = match_->game().kind_of(*unit).locomotion;
            if (by < sim::Locomotion::air && std::ranges::count(locomotions, by) == 0) { locomotions.push_back(by); }
        }
        if (!locomotions.empty()) { mark_driving(seen_, match_->rules(), locomotions, camera, overlays); }
    }
    if (!pointer_ || (first_person_ && !selection_.pending)) { return; }
    const MapPosition under = ground_at(*pointer_);
    if (drag_ == Drag::box) {
        shown.shapes.push_back(
            {.kind = ShapeKind::box, .at = camera.to_map(drag_start_), .to = under, .color = opaque(0x50F050)});
    }
    if (!selection_.pending || context_.screen.hovered() != nullptr) { return; }
    if (selection_.pending->kind == Asked::build || selection_.pending->kind == Asked::place) {
        mark_ghost(selection_, match_->rules(), pixel_at(under), camera, shown, overlays);
    } else {
        shown.shapes.push_back({.kind = ShapeKind::circle, .at = under, .radius = 11, .color = opaque(0xF0C040)});
    }
}

void Session::draw_minimap(const RenderTarget& target) {
    const ScreenRect area = bar_.minimap_area();
    if (area.empty() || area.clipped(ScreenRect::of(target.size())) != area) { return; }
    if (!craterline::draw_minimap(*context_.renderer, seen_, control_.camera(), eye(), target.part(area)) ||
        alert_.age > 4) {
        return;
    }
    const double scale = static_cast<double>(area.width()) / seen_.terrain->pixels().width;
    const ScreenPoint at{round_to_int(alert_.at.x * scale), round_to_int(alert_.at.y * scale)};
    const auto radius = static_cast<float>(area.width() * (1.1 - std::fmod(alert_.age, 0.8) / 0.8) / 10);
    context_.renderer->draw({.strokes = {{at, at, radius, 2, alert_.color}}}, target.part(area));
}

Result<void> Session::draw(const RenderTarget& target, bool under_menu) {
    Snapshot shown = seen_;
    std::vector<DrawItem> overlays;
    under_menu ? void(std::ranges::replace(shown.sight.values(), TileSight::visible, TileSight::explored))
               : add_marks(shown, overlays);
    if (first_person_) { overlays.clear(); } // they lie on tiles as seen from above
    for (const auto& root : bar_.page().roots()) {
        root->show(!under_menu && (root->name() != "SandboxPanel" || match_->state().sandbox));
    }
    if (link_panel_) { link_panel_->show(under_menu); }
    std::ranges::copy(context_.screen.items(), std::back_inserter(overlays));
    Result<void> drawn = first_person_
                             ? draw_first_person(shown, overlays, target, under_menu)
                             : context_.renderer->draw(shown, control_.camera(), target, selection_.ids(), overlays);
    if (!under_menu) { draw_minimap(target); }
    return drawn;
}

} // namespace craterline
