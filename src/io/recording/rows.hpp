#pragma once

#include <concepts>

#include "io/recording/columns.hpp"
#include "scene/frame.hpp"

// The columns of each list in a frame. `Io` turns an item into a row or a row into an item, so that the two cannot
// disagree. This order is the format: a column is only ever added at the end.
namespace craterline::recording {

template <class Item, class Plain>
concept is = std::same_as<std::remove_const_t<Item>, Plain>;

constexpr Value any_mask = everyone;

template <class Io>
void position_columns(Io& io, auto& at) {
    io.real(at.x, limits::map_coordinate);
    io.real(at.y, limits::map_coordinate);
}

template <class Io>
void stance_columns(Io& io, auto& stance) {
    position_columns(io, stance.at);
    io.real(stance.heading, 360);
    io.real(stance.turret_heading, 360);
}

// What the simulation reported is kept only as it was worked out.
template <class Io>
void columns(Io& io, is<Unit> auto& unit) {
    io.whole(unit.report.id, INT64_MIN, INT64_MAX);
    stance_columns(io, unit.now);
    stance_columns(io, unit.next);
    io.whole(unit.action, 0, action_names.size() - 1);
    io.whole(unit.action_since, long_ago, limits::last_tick);
    io.whole(unit.report.cloaked, 0, 1);
    io.whole(unit.cloak_since, long_ago, limits::last_tick);
    io.whole(unit.report.burrowed, 0, 1);
    io.whole(unit.burrow_since, long_ago, limits::last_tick);
    io.type(unit.report.type);
    io.whole(unit.report.owner, 0, neutral);
    io.real(unit.report.health, 1);
    io.real(unit.report.progress, 1);
    io.optional(unit.report.shields, [&](auto& shields) { io.real(shields, 1); });
    io.optional(unit.report.flying, [&](auto& flying) { io.whole(flying, 0, 1); });
    io.optional(unit.report.sight, [&](auto& sight) { io.whole(sight, 0, limits::sight); });
    io.optional(unit.report.elevation, [&](auto& elevation) { io.whole(elevation, 0, highest_elevation); });
    io.whole(unit.report.hallucination, 0, 1);
    io.whole(unit.shots_are_given, 0, 1);
    io.whole(unit.seen_by, 0, any_mask);
    io.whole(unit.detected_by, 0, any_mask);
    for (auto* flag : {&unit.inferred.action, &unit.inferred.heading, &unit.inferred.turret_heading}) {
        io.whole(*flag, 0, 1);
    }
    auto& missed = unit.missed;
    for (auto* players : {&missed.heading, &missed.action, &missed.action_start, &missed.cloak_start,
                          &missed.burrow_start, &missed.shots, &missed.next, &missed.death}) {
        io.whole(*players, 0, any_mask);
    }
    io.real(unit.now.z, limits::height);
    io.real(unit.next.z, limits::height);
    io.factor(unit.report.scale, limits::least_scale, limits::most_scale);
    io.whole(unit.report.tint, 0, UINT32_MAX);
    io.clip(unit.report.clip);
    io.whole(unit.has_changed_type, 0, 1);
    io.optional(unit.report.target, [&](auto& target) { io.whole(target, INT64_MIN, INT64_MAX); });
    io.optional(unit.report.energy, [&](auto& energy) { io.real(energy, 1); });
}

// The first of a unit's columns, from which others are predicted.
enum UnitColumn : std::uint8_t {
    id_column,
    x_column,
    y_column,
    heading_column,
    turret_column,
    next_x_column,
    next_y_column,
    next_heading_column,
    next_turret_column,
    action_column,
    action_since_column,
    cloaked_column,
    cloak_since_column,
    burrowed_column,
    burrow_since_column,
};

template <class Io>
void columns(Io& io, is<PastUnit> auto& past) {
    io.whole(past.tick, 0, limits::last_tick);
    io.whole(past.known_to, 0, any_mask);
    columns(io, past.unit);
}

template <class Io>
void columns(Io& io, is<Effect> auto& effect) {
    io.type(effect.type);
    position_columns(io, effect.at);
    io.optional(effect.to, [&](auto& to) { position_columns(io, to); });
    io.whole(effect.ticks, 0, limits::last_tick);
    io.whole(effect.since, 0, limits::last_tick);
}

// Its images are the next rows of their own list.
template <class Io>
void columns(Io& io, is<RawSprite> auto& sprite) {
    io.optional(sprite.unit, [&](auto& unit) { io.whole(unit, INT64_MIN, INT64_MAX); });
    position_columns(io, sprite.at);
    io.whole(sprite.owner, 0, neutral);
    io.whole(sprite.elevation, 0, highest_elevation);
    io.whole(sprite.turret, 0, 1);
    io.optional(sprite.seen_by, [&](auto& players) { io.whole(players, 0, any_mask); });
    io.length(sprite.images, limits::images_in_a_sprite);
}

template <class Io>
void columns(Io& io, is<RawImage> auto& image) {
    io.whole(image.id, 0, 65535);
    io.whole(image.frame, 0, 65535);
    io.whole(image.offset.x, -limits::map_coordinate, limits::map_coordinate);
    io.whole(image.offset.y, -limits::map_coordinate, limits::map_coordinate);
    io.whole(image.mode, 0, 255);
    io.whole(image.flip, 0, 1);
}

template <class Io>
void columns(Io& io, is<Shape> auto& shape) {
    io.whole(shape.kind, 0, static_cast<Value>(ShapeKind::text));
    position_columns(io, shape.at);
    position_columns(io, shape.to);
    io.real(shape.radius, limits::map_coordinate);
    io.text(shape.text);
    io.whole(shape.color, 0, UINT32_MAX);
    io.optional(shape.player, [&](auto& player) { io.whole(player, 0, limits::players - 1); });
}

template <class Io>
void columns(Io& io, is<UnitNote> auto& note) {
    io.whole(note.unit, INT64_MIN, INT64_MAX);
    io.text(note.name);
    io.text(note.text);
}

template <class Io>
void columns(Io& io, is<Stat> auto& stat) {
    io.whole(stat.player, 0, limits::players - 1);
    io.text(stat.name);
    io.number(stat.value, limits::stat);
}

} // namespace craterline::recording
