#include "game/hud/alerts.hpp"

#include <fmt/core.h>

#include "game/audio/game_sounds.hpp"

namespace craterline {
namespace {

constexpr Pixel danger_color = opaque(0xFF4030), good_news_color = opaque(0x50F050);
constexpr double seconds_of_an_alarm = 8; // for which nothing lesser takes its place

float pan_for(const Eye& eye, MapPosition sound) {
    constexpr float widest = 0.8F;
    constexpr float head_radius = 24;
    const MapPosition way = sound - eye.at;
    const MapPosition right = way_facing(eye.heading, 1, 0);
    return widest * (way.x * right.x + way.y * right.y) / (length_of(way) + head_radius);
}

PlayerMask players_out_of(const sim::State& state) {
    PlayerMask out = 0;
    for (PlayerId player = 0; player < state.players(); ++player) {
        out |= state.side[player].is_out ? mask_of(player) : 0;
    }
    return out;
}

} // namespace

Alerts::Alerts(GameContext& context, const RunningGame& game, const CameraController& camera)
    : context_(context), game_(game), camera_(camera), out_(players_out_of(game.match().state())) {}

void Alerts::say(const std::string& message, double seconds) {
    message_ = printable(message);
    message_seconds_ = seconds;
}

void Alerts::pass(double seconds) {
    message_seconds_ -= seconds;
    if (last_) { last_->age += seconds; }
    if (raid_) { raid_->age += seconds; }
    seconds_to_next_alarm_ -= seconds;
}

bool Alerts::is_in_view(MapPosition at) const {
    return !camera_.eye() && camera_.camera().area().contains(pixel_at(at));
}

bool Alerts::is_raided() const { return raid_ && raid_->age < seconds_of_an_alarm; }

std::optional<MapPosition> Alerts::last_place() const {
    if (raid_ && (is_raided() || !last_ || raid_->age < last_->age)) { return raid_->at; }
    return last_ ? std::optional(last_->at) : std::nullopt;
}

void Alerts::raise_alarm(MapPosition at, const std::string& label) {
    last_ = {at, danger_color};
    say(fmt::format("{} ({})", context_.text(label), context_.key_name(Hotkey::last_alert)));
}

void Alerts::watch() {
    watch_base();
    watch_players();
}

void Alerts::watch_players() {
    const sim::State& state = game_.match().state();
    const PlayerMask before = std::exchange(out_, players_out_of(state));
    for (const Player& player : game_.match().frame().setting.players) {
        if ((out_ & ~before & mask_of(player.id)) != 0 && state.winner == sim::undecided) {
            say(fmt::format("{} {}", player.name, context_.text("IsOut")), seconds_of_an_alarm);
        }
    }
}

// The simulation tells of only one attack in a while, which a fight elsewhere may take up.
void Alerts::watch_base() {
    constexpr double seconds_between_alarms = 15;
    const sim::Game& game = game_.match().game();
    std::map<sim::Id, int> health;
    for (const sim::Entity& entity : game.state.entities) {
        const bool works = entity.doing() == sim::Order::Kind::gather || entity.doing() == sim::Order::Kind::build;
        if (entity.owner != game_.player() || !(works || game.kind_of(entity).traits.building)) { continue; }
        health[entity.id] = entity.health + entity.shields;
        const auto before = base_health_.find(entity.id);
        if (before == base_health_.end() || before->second <= health[entity.id]) { continue; }
        raid_ = {position_of(sim::pixel_of(entity.at))};
        if (seconds_to_next_alarm_ > 0 || is_in_view(raid_->at)) { continue; }
        seconds_to_next_alarm_ = seconds_between_alarms;
        context_.mixer.play(Sound::alert);
        raise_alarm(raid_->at, "BaseAttacked");
    }
    base_health_ = std::move(health);
}

void Alerts::hear(const sim::Event& event) {
    using Happened = sim::Event::Kind;
    const sim::Match& match = game_.match();
    const MapPosition at = position_of(sim::pixel_of(event.at));
    const std::optional<Eye> eye = camera_.eye();
    if (event.kind == Happened::attacked && (is_raided() || is_in_view(at))) {
        // It needs no alarm, but is newer than the last one.
        if (event.player == game_.player() && !is_raided()) { last_ = {at, danger_color}; }
        return;
    }
    if (const auto heard = sound_of(event, match.game(), game_.player(), camera_.camera())) {
        context_.mixer.play(heard->sound, eye ? pan_for(*eye, at) : heard->pan, heard->gain);
    }

    if (event.kind == Happened::wave) {
        last_ = {at, danger_color};
        say(fmt::format("{} {}", context_.text(event.value != 0 ? "MonsterWave" : "Wave"), match.state().siege.wave));
    }
    if (event.player != game_.player()) { return; }
    if (event.kind == Happened::refused) { say(context_.text(std::string(sim::refusal_names[event.value]))); }
    if (event.kind == Happened::attacked) { raise_alarm(at, "Attacked"); }
    const bool is_quiet = !is_raided() && (!last_ || last_->age > seconds_of_an_alarm);
    if (event.kind != Happened::finished) { return; }
    const sim::Kind& kind = match.rules().kinds[event.value];
    const bool is_upgrade = kind.role == sim::Role::upgrade;
    if (kind.stands() && is_quiet) { last_ = {at, good_news_color}; }
    if (is_upgrade || (kind.stands() && is_quiet)) { say(kind.traits.label + " " + context_.text("Finished")); }
}

// A ring that closes on the place, again and again.
void Alerts::draw_on_minimap(const RenderTarget& minimap) const {
    // radii are shares of its width
    constexpr double seconds_to_close = 0.8;
    constexpr double closing = 0.1;
    constexpr double last_radius = 0.01;
    if (!last_ || last_->age > usual_seconds) { return; }
    const int width = minimap.size().width;
    const double scale = static_cast<double>(width) / game_.seen().terrain->pixels().width;
    const ScreenPoint at{round_to_int(last_->at.x * scale), round_to_int(last_->at.y * scale)};
    const double still_to_close = 1 - std::fmod(last_->age, seconds_to_close) / seconds_to_close;
    const auto radius = static_cast<float>(width * (last_radius + closing * still_to_close));
    context_.renderer->draw({.strokes = {{at, at, radius, 2, last_->color}}}, minimap);
}

} // namespace craterline
