#include "scene/frame.hpp"

#include <numbers>

namespace craterline {

int Unit::elevation() const {
    if (report.elevation) { return *report.elevation; }
    if (report.burrowed) { return burrowed_elevation; }
    if (flying() == report.type->flyer) { return report.type->elevation; }
    // A lifted building passes over ground units, and under true flyers.
    constexpr int lifted_elevation = 12;
    return flying() ? lifted_elevation : ground_elevation;
}

TileRect tiles_of(const UnitTraits& type, MapPosition at) {
    return tiles_under(MapRect::at(pixel_at(at) - MapPoint{type.size.width / 2, type.size.height / 2}, type.size));
}

const Player* Setting::player(int id) const {
    const auto found = std::ranges::find(players, id, &Player::id);
    return found == players.end() ? nullptr : &*found;
}

PlayerMask Setting::with_watchers(PlayerMask seers) const {
    PlayerMask all = seers;
    for (const Player& watcher : players) {
        if ((watcher.sees_with & seers) != 0) { all |= mask_of(watcher.id); }
    }
    return all;
}

PlayerMask Setting::all_players() const {
    PlayerMask all = 0;
    for (const Player& listed : players) { all |= mask_of(listed.id); }
    return all;
}

Frame Frame::before_game(Setting setting) {
    Frame frame{.setting = std::move(setting)};
    const Size tiles = frame.setting.terrain->tiles();
    frame.ground = Ground(frame.setting.terrain);
    frame.creep = TileGrid<std::uint8_t>(tiles);
    frame.visible = frame.explored = frame.creep_seen = TileGrid<PlayerMask>(tiles);
    return frame;
}

const Unit* Frame::unit(UnitId id) const {
    const auto found = std::ranges::lower_bound(units, id, {}, &Unit::id);
    return found != units.end() && found->id() == id ? &*found : nullptr;
}

PlayerMask seeing_any(const TileGrid<PlayerMask>& visible, TileRect tiles) {
    PlayerMask seeing = 0;
    for_each_point(tiles.clipped(visible.bounds()), [&](TilePoint tile) { seeing |= visible[tile]; });
    return seeing;
}

Tick duration_of(const Effect& effect) {
    if (effect.ticks > 0) { return effect.ticks; }
    if (!effect.to) { return longest_animation; }
    return std::max(round_to_int(length_of(*effect.to - effect.at) / default_flight_speed), 1);
}

float heading_towards(MapPosition from, MapPosition to) {
    const double degrees = std::atan2(to.x - from.x, from.y - to.y) * 180 / std::numbers::pi;
    // Whole degrees, because the last bits of atan2 differ between C libraries.
    return static_cast<float>((round_to_int(degrees) + 360) % 360);
}

MapPosition way_of(float heading) {
    // Rounded, for the same reason.
    const auto rounded = [](double value) { return static_cast<float>(round_to_int(value * 4096)) / 4096; };
    const double radians = heading * std::numbers::pi / 180;
    return {rounded(std::sin(radians)), rounded(-std::cos(radians))};
}

} // namespace craterline
