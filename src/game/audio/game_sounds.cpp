#include "game/audio/game_sounds.hpp"

namespace craterline {
namespace {

using Heard = sim::Event::Kind;

std::optional<Sound> noise_of(const sim::Event& event, const sim::Rules& rules) {
    if (event.kind == Heard::blast) { return event.value > 40 ? Sound::explosion_large : Sound::explosion_small; }
    if (event.kind == Heard::stomp) { return Sound::stomp; }
    const sim::Kind& kind = rules.kinds[event.value];
    if (event.kind == Heard::death) {
        if (kind.regrows || kind.traits.leaves == ScarKind::blood) { return Sound::splat; }
        return kind.tiles.area() > 1 ? Sound::explosion_large : Sound::explosion_small;
    }
    const auto name = std::ranges::find(sound_names, kind.weapon.sound);
    return name == sound_names.end() ? std::nullopt : std::optional(static_cast<Sound>(name - sound_names.begin()));
}

} // namespace

std::optional<HeardSound> sound_of(const sim::Event& event, const sim::Game& game, PlayerId player,
                                   const Camera& camera) {
    const MapPosition away = position_of(sim::pixel_of(event.at)) - camera.centre();
    const float half_view = static_cast<float>(camera.area().width()) / 2;
    const float pan = std::clamp(away.x / half_view * 0.8F, -1.0F, 1.0F);
    if (event.kind == Heard::wave) { return HeardSound{Sound::alert}; }
    if (event.kind >= Heard::attacked) {
        if (event.player != player) { return std::nullopt; }
        if (event.kind == Heard::attacked) { return HeardSound{Sound::alert, pan}; }
        return event.kind == Heard::finished ? HeardSound{Sound::finished, pan, 0.5F} : HeardSound{Sound::refusal};
    }
    const float gain = std::min(2 - length_of(away) / half_view, 1.0F);
    const std::optional<Sound> sound = noise_of(event, game.rules);
    const bool is_seen = (game.visible.value_or(sim::tile_of(event.at), 0) & mask_of(player)) != 0;
    return sound && is_seen && gain > 0 ? std::optional(HeardSound{*sound, pan, gain}) : std::nullopt;
}

} // namespace craterline
