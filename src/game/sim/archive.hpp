#pragma once

#include <concepts>

#include "base/varint.hpp"
#include "game/sim/command.hpp"
#include "game/sim/rules.hpp"
#include "scene/terrain.hpp"

// Commands, rules and state as bytes. A struct is its length and then its fields in the order of `fields` below, which
// only grows at its end: a reader leaves the fields that are missing as they are, and passes over any more.
namespace craterline::sim {

template <class Item, class Plain>
concept is = std::same_as<std::remove_const_t<Item>, Plain>;

void fields(auto& io, is<Spot> auto& p) { io(p.x, p.y); }
void fields(auto& io, is<MapPoint> auto& p) { io(p.x, p.y); }
void fields(auto& io, is<Size> auto& s) { io(s.width, s.height); }
void fields(auto& io, is<Decoration> auto& d) { io(d.sprite, d.at, d.color); }
void fields(auto& io, is<Command> auto& c) { io(c.kind, c.units, c.at, c.target, c.value, c.queued); }
void fields(auto& io, is<Order> auto& o) { io(o.kind, o.at, o.from, o.target, o.value, o.march, o.slot); }
void fields(auto& io, is<Route> auto& r) {
    io(r.active, r.wanted, r.is_local, r.escaping, r.goal, r.points, r.checkpoint, r.checked, r.stalls, r.marches);
}
void fields(auto& io, is<Entity> auto& e) {
    io(e.id, e.kind, e.owner, e.at, e.heading, e.aim, e.health, e.shields, e.ticks_left, e.action, e.orders, e.route,
       e.settled_at, e.meets_settled, e.stride, e.foe, e.ready, e.revealed_until, e.cloaked_until, e.ability_ready,
       e.fades, e.lands, e.flight, e.detected_by, e.amount, e.carries_gas, e.work, e.queue, e.rally, e.pace, e.hurt_at,
       e.rooted_until, e.builder);
}
void fields(auto& io, is<Shot> auto& s) {
    io(s.lands, s.kind, s.is_bomb, s.bombards, s.in_air, s.owner, s.source, s.target, s.at);
}
void fields(auto& io, is<Plan> auto& p) {
    io(p.attacking, p.has_scouted, p.waves, p.wave_strength, p.trained, p.next_site, p.temper);
}
void fields(auto& io, is<Bonus> auto& b) { io(b.damage, b.armour, b.range, b.speed_percent); }
void fields(auto& io, is<Side> auto& s) {
    io(s.faction, s.level, s.home, s.ore, s.gas, s.supply_used, s.supply, s.gathered, s.made, s.lost, s.resigned,
       s.next_alert, s.plan, s.team, s.is_out, s.upgrades, s.bonus);
}
void fields(auto& io, is<Siege> auto& s) { io(s.is_on, s.hero, s.hero_returns, s.wave, s.next_wave, s.score); }
void fields(auto& io, is<State> auto& s) {
    io(s.map_name, s.sandbox, s.starts, s.sites, s.tick, s.dice, s.last_id, s.winner, s.side, s.entities, s.shots,
       s.siege, s.last_march);
}
void fields(auto& io, is<UnitTraits> auto& t) {
    io(t.name, t.label, t.size, t.sight, t.elevation, t.building, t.flyer, t.detector, t.resource, t.weight, t.leaves);
}
void fields(auto& io, is<Weapon> auto& w) {
    io(w.damage, w.range, w.cooldown, w.splash, w.speed, w.hits_ground, w.hits_air, w.scar, w.scar_radius,
       w.scar_percent, w.sound, w.least_range);
}
void fields(auto& io, is<Kind> auto& k) {
    io(k.traits, k.hint, k.role, k.locomotion, k.speed, k.health, k.shields, k.armour, k.ore, k.gas, k.supply, k.ticks,
       k.provides, k.tiles, k.makes, k.weapon, k.turret, k.creep, k.needs_creep, k.needs_builder, k.warps_in, k.regrows,
       k.ability, k.ability_ticks, k.ability_cooldown, k.needs, k.ability_needs, k.becomes, k.repairs, k.is_machine,
       k.field, k.upgrade);
}
void fields(auto& io, is<Faction> auto& f) { io(f.name, f.label, f.base, f.worker, f.hero); }
void fields(auto& io, is<Bomb> auto& b) { io(b.label, b.effect, b.weapon); }
void fields(auto& io, is<Waves> auto& w) {
    io(w.first, w.every, w.worth, w.growth, w.bounty_percent, w.monster_every, w.monsters, w.hero_returns);
}
void fields(auto& io, is<Rules> auto& r) {
    io(r.kinds, r.factions, r.bombs, r.speeds, r.first_ore, r.first_workers, r.load, r.gather_ticks, r.supply_cap,
       r.uphill_miss_percent, r.waves, r.creep_speed_percent, r.creep_healing, r.recharge, r.cover_percent);
}

template <class T>
concept whole_number = std::is_integral_v<T> || std::is_enum_v<T>;

class ArchiveWriter {
public:
    void operator()(const auto&... values) { (write(values), ...); }

    ByteBuffer bytes;

private:
    template <class T>
    void write(const T& value) {
        if constexpr (whole_number<T>) {
            append_varint(bytes, static_cast<std::int64_t>(value));
        } else if constexpr (requires { value.has_value(); }) {
            write(value ? static_cast<int>(*value) + 1 : 0);
        } else if constexpr (std::ranges::range<T>) {
            write(value.size());
            for (const auto& item : value) { write(item); }
        } else {
            ArchiveWriter inner;
            fields(inner, value);
            write(inner.bytes.size());
            std::ranges::copy(inner.bytes, std::back_inserter(bytes));
        }
    }
};

// What it reads is well formed, and still has to be checked for sense.
class ArchiveReader {
public:
    explicit ArchiveReader(Bytes bytes) : left_(bytes) {}

    void operator()(auto&... values) { ((left_.empty() ? void() : read(values)), ...); }
    bool sound() const { return sound_; }

private:
    std::int64_t number() {
        const std::optional<std::int64_t> value = take_varint(left_);
        sound_ = sound_ && value.has_value();
        return value.value_or(0);
    }
    std::size_t count() {
        const auto value = static_cast<std::size_t>(number());
        sound_ = sound_ && value <= left_.size();
        return sound_ ? value : 0;
    }

    template <class T>
    void read(T& value) {
        if constexpr (whole_number<T>) {
            value = static_cast<T>(number());
        } else if constexpr (requires { value.has_value(); }) {
            const std::int64_t stored = number();
            value = stored <= 0 ? T() : T(static_cast<T::value_type>(stored - 1));
        } else if constexpr (std::ranges::range<T>) {
            const std::size_t size = count();
            if constexpr (requires { value.resize(size); }) { value.resize(size); }
            sound_ = sound_ && size <= value.size();
            for (std::size_t i = 0; i < size && sound_; ++i) { read(value[i]); }
        } else {
            const std::size_t size = count();
            ArchiveReader inner(left_.first(size));
            left_ = left_.subspan(size);
            fields(inner, value);
            sound_ = sound_ && inner.sound_;
        }
    }

    Bytes left_;
    bool sound_ = true;
};

ByteBuffer archived(const auto& value) {
    ArchiveWriter writer;
    writer(value);
    return std::move(writer.bytes);
}

template <class T>
std::optional<T> unarchived(Bytes bytes) {
    T value;
    ArchiveReader reader(bytes);
    reader(value);
    return reader.sound() && !bytes.empty() ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace craterline::sim
