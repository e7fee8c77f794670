#include "view/visuals/staged_effects.hpp"

#include "base/math/hash.hpp"
#include "scene/kd_tree.hpp"
#include "view/visuals/target_finder.hpp"

namespace craterline {
namespace {

constexpr float marker_ticks = 12;
constexpr float line_ticks = 8; // that a beam or a jet of flame stays lit
constexpr int most_copies_on_a_line = 400;
constexpr int earlier_shots_in_flight = 2;
constexpr float unaimed_share_of_range = 0.7F;
constexpr int ticks_between_blasts = 5;
constexpr float later_blast_scale = 0.75F, unit_wound_scale = 0.5F;

// In map pixels.
constexpr float highest_middle = 16; // of a body
constexpr float given_height = 14;   // of what a simulation places on the ground
constexpr float flyer_radius = 16;
constexpr int width_per_blast = 40; // of a building

struct Spot {
    MapPosition at;
    float height = 0, aloft = 0;
};

Spot between(Spot from, Spot to, float share) {
    return {from.at + (to.at - from.at) * share, from.height + (to.height - from.height) * share,
            from.aloft + (to.aloft - from.aloft) * share};
}

// The middle of its body. A flyer is drawn where it is, and its shadow further south.
float middle_height(const SeenUnit& unit) {
    return unit.flying ? 0 : std::min(static_cast<float>(unit.type->size.height) / 2, highest_middle);
}

float aloft(const SeenUnit& unit) { return unit.flying ? 1 : 0; }

// A place on the unit that depends only on `seed`.
Spot spot_on(const SeenUnit& unit, std::uint32_t seed) {
    constexpr float share_of_body = 0.6F;
    const auto within = [](int side, std::uint32_t hash) {
        return (unit_fraction(hash) - 0.5F) * share_of_body * static_cast<float>(side);
    };
    const Size size = unit.type->size;
    return {unit.stance.at + MapPosition{within(size.width, scramble(seed)), within(size.height, scramble(~seed))},
            unit.stance.z + middle_height(unit), aloft(unit)};
}

std::uint32_t seed_of(const SeenUnit& unit, int purpose) { return hash_position(static_cast<int>(unit.id), purpose); }

class Stager {
public:
    Stager(const Snapshot& seen, TypeArtTable& types, const Viewpoint& viewpoint, std::vector<StagedEffect>& staged)
        : seen_(seen), types_(types), viewpoint_(viewpoint), staged_(staged) {}

    void stage(const SeenEffect& effect) {
        const TypeArt& art = types_.of(*effect.type);
        if (!art.sprites) {
            if (effect.lasts || effect.age < marker_ticks) {
                staged_.push_back({.at = effect.at, .marker = effect.type});
            }
        } else if (is_line(art) && effect.from != effect.to) {
            add_line(art, given(effect.from), given(effect.to), effect.age);
        } else {
            add(art, on_its_way(effect), effect.age, effect.lasts, effect.heading);
        }
    }

    void stage(const SeenUnit& unit) {
        const TypeArt& art = types_.of(*unit.type);
        if (art.staging == nullptr || art.sprites == nullptr) { return; }
        const bool is_near =
            viewpoint_.area.grown(round_to_int(unit.stance.z) + 2 * widest_effect).contains(pixel_at(unit.stance.at));
        if (unit.presence == Presence::dying) {
            if (is_near && !art.is_scripted) {
                stage_death(unit, effect(art.staging->death));
            } // or its script has its own
        } else if (unit.presence == Presence::plain && unit.progress >= 1) {
            if (is_near && unit.health < damaged_below) { stage_wounds(unit, effect(art.staging->wounds)); }
            if (unit.action == Action::attack && !unit.shots_are_given) { stage_attack(unit, art); }
        }
    }

private:
    const TypeArt& effect(std::string_view name) { return types_.art_set().named(name); }
    static bool is_line(const TypeArt& art) { return art.staging != nullptr && art.staging->spacing > 0; }

    // A simulation gives no heights, so what happens where a flyer is happens in the air.
    Spot given(MapPosition at) {
        if (!viewpoint_.eye) { return {at}; }
        if (!flyers_) {
            std::vector<KdTree::Item> flyers;
            for (const SeenUnit& unit : seen_.units) {
                if (unit.flying) { flyers.push_back({.at = unit.stance.at, .index = flyers.size()}); }
            }
            flyers_.emplace(std::move(flyers));
        }
        bool is_aloft = false;
        const auto is_there = [&](const KdTree::Box& box) {
            return !is_aloft && std::abs(box.way_from(at).x) + std::abs(box.way_from(at).y) < flyer_radius;
        };
        flyers_->search(at, is_there, [&](const KdTree::Item& /*flyer*/) { is_aloft = true; });
        return is_aloft ? Spot{at, 0, 1} : Spot{at, given_height};
    }

    Spot on_its_way(const SeenEffect& effect) {
        if (!viewpoint_.eye) { return {effect.at}; }
        const float way = length_of(effect.to - effect.from);
        Spot spot =
            between(given(effect.from), given(effect.to), way > 0 ? length_of(effect.at - effect.from) / way : 0);
        spot.at = effect.at;
        return spot;
    }

    void add(const TypeArt& art, Spot spot, float age, bool loops, float heading = 0, float scale = 1) {
        if (art.sprites == nullptr || age < 0) { return; }
        const Pose pose = effect_pose(*art.sprites, age, loops);
        if (pose.clip) {
            staged_.push_back({pose, spot.at, spot.height, heading, art.scale * scale, art.tint, spot.aloft});
        }
    }

    float heading_on_screen(Spot from, Spot to) const {
        if (viewpoint_.eye) { return heading_towards(from.at, to.at); }
        return heading_towards(from.at, to.at - MapPosition{0, (to.height - from.height) * rise_per_height});
    }

    void add_line(const TypeArt& art, Spot from, Spot to, float age) {
        const int gaps =
            std::clamp(round_to_int(length_of(to.at - from.at) / art.staging->spacing), 1, most_copies_on_a_line);
        const float heading = heading_on_screen(from, to);
        for (int i = 0; i <= gaps; ++i) {
            add(art, between(from, to, static_cast<float>(i) / static_cast<float>(gaps)), age, true, heading);
        }
    }

    // A building goes up in several blasts.
    void stage_death(const SeenUnit& unit, const TypeArt& blast) {
        add(blast, {unit.stance.at, unit.stance.z + middle_height(unit) / 2, aloft(unit)}, unit.action_age, false);
        for (int i = 1; unit.type->building && i <= unit.type->size.width / width_per_blast; ++i) {
            add(blast, spot_on(unit, seed_of(unit, i)), unit.action_age - static_cast<float>(ticks_between_blasts * i),
                false, 0, later_blast_scale);
        }
    }

    void stage_wounds(const SeenUnit& unit, const TypeArt& wound) {
        const int count = unit.type->building && unit.health < damaged_below / 2 ? 3 : 1;
        constexpr double long_loop = 5040; // ticks; a float could not count those of a long game
        for (int i = 0; i < count; ++i) {
            const std::uint32_t seed = seed_of(unit, i);
            add(wound, spot_on(unit, seed), static_cast<float>(std::fmod(seen_.time + seed % 64, long_loop)), true, 0,
                unit.type->building ? 1 : unit_wound_scale);
        }
    }

    // None if no shot of the unit's can show; null if it fires at nothing that is seen.
    std::optional<const SeenUnit*> target_in_view(const SeenUnit& unit, const TypeArt& art) {
        const Staging& weapon = *art.staging;
        const TypeArtTable::Weapon effects = types_.weapon_of(*unit.type);
        const auto reach_of = [](const TypeArt& effect) { return static_cast<float>(effect.reach) * effect.scale; };
        const float muzzle =
            (std::abs(weapon.muzzle_ahead) + std::abs(weapon.muzzle_height)) * scale_of(unit, art) + unit.stance.z;
        const auto shows = [&](MapRect way, float more) {
            const float margin =
                std::max(reach_of(*effects.shot), reach_of(*effects.impact)) + muzzle + highest_middle + more;
            return way.grown(static_cast<int>(margin) + 1).overlaps(viewpoint_.area);
        };
        const MapPoint from = pixel_at(unit.stance.at);
        if (unit.names_target) {
            const SeenUnit* const target = unit.target ? seen_.unit(*unit.target) : nullptr;
            const bool is_in_view =
                target
                    ? shows(MapRect::between(from, pixel_at(target->stance.at)),
                            static_cast<float>(target->type->size.width + target->type->size.height) + target->stance.z)
                    : shows(MapRect::at(from, {}), weapon.range);
            return is_in_view ? std::optional(target) : std::nullopt;
        }
        if (!targets_) { targets_.emplace(seen_); }
        const auto bulk = static_cast<float>(targets_->bulk());
        if (!shows(MapRect::at(from, {}), targets_->reach_of(unit, weapon) + bulk)) { return std::nullopt; }
        const MapPosition aim = way_of(unit.stance.turret_heading);
        if (!shows(targets_->field_of(unit, aim, weapon), bulk)) { return std::nullopt; }
        return targets_->target_of(unit, aim, weapon, unit.id == viewpoint_.inside);
    }

    void stage_attack(const SeenUnit& unit, const TypeArt& art) {
        const Staging& weapon = *art.staging;
        const float period = art.ticks_between_shots();
        const bool is_ridden = unit.id == viewpoint_.inside;
        const float firing_for = is_ridden ? unit.action_age : attack_age(unit) - weapon.delay;
        if (firing_for < 0) { return; }

        const TypeArtTable::Weapon effects = types_.weapon_of(*unit.type);
        const std::optional<const SeenUnit*> found = target_in_view(unit, art);
        if (!found || (*found == nullptr && unit.type->building && !is_ridden)) { return; }
        const SeenUnit* const target = *found;
        const MapPosition aim = way_of(unit.stance.turret_heading);
        const float scale = scale_of(unit, art);
        const Spot muzzle{unit.stance.at + aim * (weapon.muzzle_ahead * scale),
                          unit.stance.z + weapon.muzzle_height * scale, aloft(unit)};
        const int last = floor_to_int(firing_for / period);
        for (int shot = std::max(last - earlier_shots_in_flight, 0); shot <= last; ++shot) {
            const Spot end = target ? spot_on(*target, seed_of(unit, shot))
                                    : Spot{muzzle.at + aim * (weapon.range * unaimed_share_of_range)};
            stage_shot(weapon, effects, muzzle, end, target, firing_for - static_cast<float>(shot) * period);
        }
    }

    void stage_shot(const Staging& weapon, TypeArtTable::Weapon effects, Spot from, Spot to, const SeenUnit* target,
                    float age) {
        const TypeArt& shot = *effects.shot;
        const bool flies = shot.sprites != nullptr && !is_line(shot);
        const float flight = flies ? length_of(to.at - from.at) / weapon.speed : 0;
        if (age < flight) { add(shot, between(from, to, age / flight), age, true, heading_on_screen(from, to)); }
        if (is_line(shot) && age < line_ticks) { add_line(shot, from, to, age); }
        add(*effects.impact, to, age - flight, false);
        if (target == nullptr || target->shields.value_or(0) <= 0) { return; }
        if (const TypeArt& shield = effect("shield_hit"); shield.sprites) {
            add(shield, {target->stance.at, target->stance.z, aloft(*target)}, age - flight, false, 0,
                scale_to(target->type->size, *shield.sprites));
        }
    }

    const Snapshot& seen_;
    TypeArtTable& types_;
    const Viewpoint& viewpoint_;
    std::vector<StagedEffect>& staged_;
    std::optional<TargetFinder> targets_; // these two once they are needed
    std::optional<KdTree> flyers_;
};

} // namespace

void stage_effects(const Snapshot& seen, TypeArtTable& types, const PosedSprites& posed, const Viewpoint& viewpoint,
                   std::vector<StagedEffect>& staged) {
    Stager stager(seen, types, viewpoint, staged);
    for (const SeenEffect& effect : seen.effects) { stager.stage(effect); }
    for (const SeenUnit& unit : seen.units) {
        const bool shoots = unit.action == Action::attack && !unit.shots_are_given;
        if ((shoots || unit.presence == Presence::dying || unit.health < damaged_below) && !posed.is_given(unit)) {
            stager.stage(unit);
        }
    }
}

} // namespace craterline
