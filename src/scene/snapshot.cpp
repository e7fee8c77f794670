#include "scene/snapshot.hpp"

#include <utility>

namespace craterline {
namespace {

float mix(float from, float to, float share) { return from + (to - from) * share; }
MapPosition mix(MapPosition from, MapPosition to, float share) {
    return {mix(from.x, to.x, share), mix(from.y, to.y, share)};
}

// The short way round. Both are from 0 to 360.
float turned(float from, float to, float share) {
    if (std::abs(to - from) > 180) { to += to > from ? -360 : 360; }
    return mix(from, to, share);
}

float how_far(bool on, double age, double duration) {
    const float share = age >= duration ? 1 : static_cast<float>(age / duration);
    return on ? share : 1 - share;
}

// The age of an action whose start was not seen. It folds over, because a float cannot count a long game finely.
float age_by_the_clock(double time) {
    constexpr double fold = 65'536;
    return static_cast<float>(time < fold ? time : fold + std::fmod(time, fold));
}

class Viewer {
public:
    Viewer(const Frame& frame, std::optional<PlayerId> player, double time)
        : frame_(frame), player_(player), time_(time) {
        colors_.fill(neutral_color);
        for (const Player& listed : frame.setting.players) { colors_[listed.id] = listed.color; }
        if (const Tick ticks = frame.next_tick - frame.units_tick; ticks > 0) {
            share_ = static_cast<float>(std::clamp((time - frame.units_tick) / ticks, 0.0, 1.0));
        }
    }

    void see_tiles(Snapshot& seen) const {
        seen.scars = player_ ? frame_.scars_seen[*player_] : frame_.ground.scars();
        if (!player_) {
            seen.creep = frame_.creep;
            return;
        }
        seen.sight = TileGrid<TileSight>(frame_.visible.size());
        seen.creep = TileGrid<std::uint8_t>(frame_.visible.size());
        const std::span<const PlayerMask> visible = frame_.visible.values();
        const std::span<const PlayerMask> explored = frame_.explored.values();
        const std::span<const PlayerMask> creep_seen = frame_.creep_seen.values();
        const std::span<TileSight> sight = seen.sight.values();
        const std::span<std::uint8_t> creep = seen.creep.values();
        const PlayerId bit = *player_;
        for (std::size_t i = 0; i < visible.size(); ++i) {
            sight[i] = static_cast<TileSight>((explored[i] >> bit & 1) + (visible[i] >> bit & 1));
            creep[i] = creep_seen[i] >> bit & 1;
        }
    }

    void see_units(std::vector<SeenUnit>& seen) const {
        seen.reserve(frame_.units.size());
        for (const Unit& unit : frame_.units) {
            if (among(unit.seen_by) && !see_living(unit, seen.emplace_back())) { seen.pop_back(); }
        }
        for (const PastUnit& death : frame_.dying) {
            const PlayerMask finders = seeing_any(frame_.visible, death.unit.tiles()) & ~death.unit.missed.death;
            if (time_ - death.tick < longest_animation && among(death.known_to | finders)) {
                // Only how it looks: whoever finds the wreck never learns what the unit was doing.
                SeenUnit& dying = seen.emplace_back();
                see_outline(death.unit, stance_at_rest(death.unit, player_), dying);
                dying.presence = Presence::dying;
                dying.action_age = static_cast<float>(time_ - death.tick);
            }
        }
        for (const PastUnit& memory : frame_.remembered) {
            if (player_ && among(memory.known_to)) {
                see_plainly(memory.unit, stance_at_rest(memory.unit, player_), memory.tick, seen.emplace_back());
                seen.back().presence = Presence::remembered;
            }
        }
    }

    void see_effects(std::vector<SeenEffect>& seen) const {
        for (const Effect& effect : frame_.effects) {
            const auto age = static_cast<float>(time_ - effect.since);
            const auto duration = static_cast<float>(duration_of(effect));
            const MapPosition at = mix(effect.at, effect.to.value_or(effect.at), age / duration);
            if (age < duration && sees(at)) {
                seen.push_back({effect.type, at, effect.to ? heading_towards(effect.at, *effect.to) : 0, age,
                                effect.to || effect.ticks > 0, last_in_sight(at, effect.at),
                                last_in_sight(at, effect.to.value_or(effect.at))});
            }
        }
    }

    void see_sprites(std::vector<SeenSprite>& seen) const {
        for (const RawSprite& sprite : frame_.sprites) {
            const Unit* unit = sprite.unit ? frame_.unit(*sprite.unit) : nullptr;
            if (!sees(sprite, unit)) { continue; }
            SeenSprite& shown = seen.emplace_back(SeenSprite{sprite, colors_[sprite.owner]});
            shown.sprite.seen_by.reset();
            if (unit) { shown.sprite.at = sprite.at + (stance_now(*unit).at - unit->now.at); }
        }
    }

    void see_shapes(std::vector<Shape>& seen) const {
        std::ranges::copy_if(frame_.shapes, std::back_inserter(seen),
                             [&](const Shape& shape) { return !shape.player || among(mask_of(*shape.player)); });
    }

    void see_notes(Snapshot& seen) const {
        std::ranges::copy_if(frame_.notes, std::back_inserter(seen.notes), [&](const UnitNote& note) {
            const SeenUnit* const unit = seen.unit(note.unit);
            return unit != nullptr && (note.name.empty() || frame_.setting.confides(unit->owner, player_));
        });
    }

private:
    bool among(PlayerMask players) const { return !player_ || (players & mask_of(*player_)) != 0; }
    bool has_missed(PlayerMask players) const { return player_ && among(players); }
    bool sees(MapPosition at) const { return among(frame_.visible.value_or(tile_at(at), 0)); }
    MapPosition last_in_sight(MapPosition from, MapPosition to) const {
        const MapPosition way = to - from;
        const int steps = player_ ? floor_to_int(length_of(way)) / cell_side : 0;
        const auto after = [&](int step) {
            return from + way * (static_cast<float>(step * cell_side) / length_of(way));
        };
        for (int step = 0; step < steps; ++step) {
            if (!sees(after(step + 1))) { return after(step); }
        }
        return to;
    }
    bool sees(const RawSprite& sprite, const Unit* unit) const {
        if (sprite.seen_by && !among(frame_.setting.with_watchers(*sprite.seen_by))) { return false; }
        SeenUnit unused;
        return unit ? among(unit->seen_by) && see_living(*unit, unused) : sprite.seen_by || sees(sprite.at);
    }

    bool is_between_ticks() const { return time_ > frame_.units_tick; }
    bool glides(const Unit& unit) const { return is_between_ticks() && !has_missed(unit.missed.next); }

    Stance stance_now(const Unit& unit) const {
        const Stance from = stance_at_rest(unit, player_);
        if (!glides(unit)) { return from; }
        Stance stance{
            .at = mix(from.at, unit.next.at, share_), .heading = from.heading, .z = mix(from.z, unit.next.z, share_)};
        if (unit.inferred.heading && unit.next.at != from.at) {
            stance.heading = unit.next.heading;
        } else if (!has_missed(unit.missed.heading)) {
            stance.heading = turned(from.heading, unit.next.heading, share_);
        }
        stance.turret_heading = unit.inferred.turret_heading
                                    ? stance.heading
                                    : turned(from.turret_heading, unit.next.turret_heading, share_);
        return stance;
    }

    // These fill in one that is new, since copying a struct that was just written field by field stalls the processor.
    void see_outline(const Unit& unit, const Stance& stance, SeenUnit& seen) const {
        seen.id = unit.id();
        seen.type = unit.report.type;
        seen.stance = stance;
        seen.color = colors_[unit.report.owner];
        seen.owner = unit.report.owner;
        seen.elevation = static_cast<std::uint8_t>(unit.elevation());
        seen.flying = unit.flying();
        seen.scale = unit.report.scale;
        seen.tint = unit.report.tint;
    }

    void see_plainly(const Unit& unit, const Stance& stance, double time, SeenUnit& seen) const {
        const UnitReport& report = unit.report;
        see_outline(unit, stance, seen);
        const Missed& missed = unit.missed;
        seen.action = has_missed(missed.action) ? Action::idle : unit.action;
        seen.action_age =
            has_missed(missed.action_start) ? age_by_the_clock(time) : static_cast<float>(time - unit.action_since);
        seen.clip = report.clip;
        seen.has_changed_type = unit.has_changed_type && !has_missed(missed.action_start);
        seen.health = report.health;
        seen.progress = report.progress;
        seen.shields = report.shields;
        seen.shots_are_given = unit.shots_are_given && !has_missed(missed.shots);
        const auto age = [&](Tick since, PlayerMask unaware) {
            return time - (has_missed(unaware) ? long_ago : since);
        };
        seen.cloak = how_far(report.cloaked, age(unit.cloak_since, missed.cloak_start), cloak_fade_ticks);
        seen.burrow = how_far(report.burrowed, age(unit.burrow_since, missed.burrow_start), burrow_ticks);
        seen.hallucination = report.hallucination && among(frame_.setting.side_of(report.owner));
    }

    // At a tick an inferred action tells of the step before, and after the tick of the step that is under way.
    void infer_action(const Unit& unit, SeenUnit& seen) const {
        const Action action = glides(unit) && unit.next.at != unit.now.at ? Action::move : Action::idle;
        if (std::exchange(seen.action, action) != action && !has_missed(unit.missed.action) && seen.clip == nullptr) {
            seen.action_age = static_cast<float>(time_ - frame_.units_tick);
            seen.has_changed_type = false;
        }
    }

    // Of one whose place is seen. False if it is hidden all the same.
    [[gnu::flatten]] bool see_living(const Unit& unit, SeenUnit& seen) const {
        see_plainly(unit, stance_now(unit), time_, seen);
        if (unit.inferred.action && is_between_ticks()) { infer_action(unit, seen); }
        if (among(unit.detected_by)) {
            const Unit* const target = unit.report.target ? frame_.unit(*unit.report.target) : nullptr;
            if (unit.report.energy && frame_.setting.confides(unit.report.owner, player_)) {
                seen.energy = unit.report.energy;
            }
            seen.names_target = unit.report.target.has_value();
            if (target != nullptr && among(target->seen_by & target->detected_by)) { seen.target = target->id(); }
            return true;
        }
        if (unit.report.burrowed && seen.burrow >= 1) { return false; }
        seen.presence = Presence::undetected;
        seen.health = seen.progress = 1;
        seen.shields.reset();
        if (seen.cloak >= 1) {
            seen.owner = neutral;
            seen.tint = 0;
            seen.color = neutral_color;
        }
        return true;
    }

    const Frame& frame_;
    std::optional<PlayerId> player_;
    double time_;
    float share_ = 0; // of the way to the next tick
    std::array<Pixel, limits::players + 1> colors_{};
};

} // namespace

const SeenUnit* Snapshot::unit(UnitId id) const {
    const auto found = std::ranges::partition_point(
        units, [&](const SeenUnit& seen) { return seen.presence <= Presence::undetected && seen.id < id; });
    return found != units.end() && found->id == id && found->presence == Presence::plain ? &*found : nullptr;
}

const SeenUnit* Snapshot::unit_to_follow(UnitId id) const {
    if (const SeenUnit* alive = unit(id)) { return alive; }
    const auto found = std::ranges::find_if(units.rbegin(), units.rend(), [&](const SeenUnit& seen) {
        return seen.id == id && seen.presence == Presence::dying;
    });
    return found == units.rend() ? nullptr : &*found;
}

Stance stance_at_rest(const Unit& unit, std::optional<PlayerId> viewer) {
    const bool has_missed_it = viewer && ((unit.missed.heading | ~unit.seen_by) & mask_of(*viewer)) != 0;
    if (!unit.inferred.heading || !has_missed_it) { return unit.now; }
    return {unit.now.at, default_heading, unit.inferred.turret_heading ? default_heading : unit.now.turret_heading,
            unit.now.z};
}

Snapshot seen_by(const Frame& everything, std::optional<PlayerId> viewer, double time) {
    Snapshot seen{.terrain = everything.setting.terrain,
                  .types = everything.setting.types,
                  .viewer = viewer,
                  .time = time,
                  .tick_ms = everything.setting.tick_ms};
    const Viewer eyes(everything, viewer, time);
    eyes.see_tiles(seen);
    eyes.see_units(seen.units);
    eyes.see_effects(seen.effects);
    eyes.see_sprites(seen.sprites);
    eyes.see_shapes(seen.shapes);
    eyes.see_notes(seen);
    seen.players = everything.setting.all_players();
    return seen;
}

} // namespace craterline
