#include "game/hud/alerts.hpp"

#include <fmt/core.h>

#include "game/audio/game_sounds.hpp"

namespace craterline {
namespace {

float pan_for(const Eye& eye, MapPosition sound) {
    constexpr float widest = 0.8F;
    constexpr float head_radius = 24;
    const MapPosition way = sound - eye.at;
    const MapPosition right = way_facing(eye.heading, 1, 0);
    return widest * (way.x * right.x + way.y * right.y) / (length_of(way) + head_radius);
}

} // namespace

void Alerts::say(const std::string& message, double seconds) {
    message_ = printable(message);
    message_seconds_ = seconds;
}

void Alerts::pass(double seconds) {
    message_seconds_ -= seconds;
    if (last_) { last_->age += seconds; }
}

void Alerts::hear(const sim::Event& event) {
    using Happened = sim::Event::Kind;
    constexpr Pixel danger = opaque(0xFF4030);
    constexpr Pixel good_news = opaque(0x50F050);
    constexpr double seconds_before_lesser_news = 8;
    const sim::Match& match = game_.match();
    const MapPosition at = position_of(sim::pixel_of(event.at));
    const std::optional<Eye> eye = camera_.eye();
    if (event.kind == Happened::attacked && !eye && camera_.camera().area().contains(pixel_at(at))) { return; }
    if (const auto heard = sound_of(event, match.game(), game_.player(), camera_.camera())) {
        context_.mixer.play(heard->sound, eye ? pan_for(*eye, at) : heard->pan, heard->gain);
    }

    if (event.kind == Happened::wave) {
        last_ = {at, danger};
        say(fmt::format("{} {}", context_.text(event.value != 0 ? "MonsterWave" : "Wave"), match.state().siege.wave));
    }
    if (event.player != game_.player()) { return; }
    if (event.kind == Happened::refused) { say(context_.text(std::string(sim::refusal_names[event.value]))); }
    if (event.kind == Happened::attacked) {
        last_ = {at, danger};
        say(fmt::format("{} ({})", context_.text("Attacked"), context_.key_name(Hotkey::last_alert)));
    }
    const bool is_quiet = !last_ || last_->age > seconds_before_lesser_news;
    if (event.kind == Happened::finished && match.rules().kinds[event.value].stands() && is_quiet) {
        last_ = {at, good_news};
        say(match.rules().kinds[event.value].traits.label + " " + context_.text("Finished"));
    }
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
