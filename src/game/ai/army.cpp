#include <utility>

#include "base/math/hash.hpp"
#include "game/ai/difficulty.hpp"

namespace craterline::sim {
namespace {

using Asked = Command::Kind;
using Doing = Order::Kind;

class ArmyAi {
public:
    explicit ArmyAi(AiTurn& turn) : turn_(turn), known_(turn.known), plan_(turn.plan), army_(turn.own(Role::fighter)) {
        // By price, since by supply the faction with the cheapest units would set out the weakest.
        constexpr int usual_price = 70; // of a unit of strength
        for (const Entity* unit : army_) {
            strength_ += unit->fades == 0 ? turn.kind_of(*unit).ore + turn.kind_of(*unit).gas : 0;
        }
        strength_ /= usual_price;
    }

    void run() {
        if (is_hopeless()) { return turn_.commands.push_back({Asked::resign}); }
        scout();
        use_abilities();
        judge_wave();
        const std::optional<Spot> threat =
            nearest_enemy([&](const SeenUnit& unit) { return is_threat(unit); }, known_.side.home);
        rally(threat.value_or(plan_.attacking ? middle() : mustering_place()));
        if (threat) { call_up_workers(*threat); }
        if (!plan_.attacking) { return send(army_, threat.value_or(mustering_place())); }
        const Spot target = next_target();
        if (threat && squared(*threat - middle()) < 2 * squared(target - middle())) { return send(army_, *threat); }
        reinforce(target, threat);
    }

private:
    // It does not make the winner hunt down its last buildings.
    bool is_hopeless() const {
        const bool can_recover =
            !turn_.own(Role::base).empty() &&
            known_.side.ore >= known_.rules.kinds[known_.rules.factions[known_.side.faction].worker].ore;
        const bool makes_units = std::ranges::any_of(known_.own, [](const Entity* own) { return !own->queue.empty(); });
        return army_.empty() && !makes_units && turn_.own(Role::worker).empty() && !can_recover;
    }

    // New units warp in at the field that is nearest to where they are wanted.
    void rally(Spot wanted) {
        const Entity* field = nullptr;
        for (const Entity* own : known_.own) {
            const bool is_safe = own->hurt_at == 0 || own->hurt_at + 120 < known_.seen.time;
            if (turn_.kind_of(*own).field > 0 && own->ticks_left == 0 && is_safe &&
                (field == nullptr || squared(own->at - wanted) < squared(field->at - wanted))) {
                field = own;
            }
        }
        if (field == nullptr) { return; }
        const Spot at = field->at + at_most(wanted - field->at, 64 * fine);
        Command command{Asked::move, {}, pixel_of(at)};
        for (const Entity* portal : turn_.own(Role::production)) {
            if (!within(portal->rally.at - at, 64 * fine)) { command.units.push_back(portal->id); }
        }
        if (!command.units.empty()) { turn_.commands.push_back(std::move(command)); }
    }

    template <class Suits>
    std::optional<Spot> nearest_enemy(Suits suits, Spot to) const {
        std::optional<Spot> best;
        for (const SeenUnit& unit : known_.seen.units) {
            if (turn_.is_enemy(unit) && suits(unit) &&
                (!best || squared(AiTurn::spot_at(unit) - to) < squared(*best - to))) {
                best = AiTurn::spot_at(unit);
            }
        }
        return best;
    }

    bool is_threat(const SeenUnit& unit) const {
        return unit.presence == Presence::plain && std::ranges::any_of(known_.own, [&](const Entity* own) {
                   return turn_.kind_of(*own).stands() && within(own->at - AiTurn::spot_at(unit), 340 * fine);
               });
    }

    // The unit nearest to the mean, which is at least a place where one can stand.
    Spot middle() const {
        MapPoint sum;
        for (const Entity* unit : army_) { sum = sum + pixel_of(unit->at); }
        const Spot mean = spot_of({sum.x / static_cast<int>(army_.size()), sum.y / static_cast<int>(army_.size())});
        return std::ranges::min(army_, {}, [&](const Entity* unit) { return squared(unit->at - mean); })->at;
    }

    Spot mustering_place() const {
        const std::vector<const Entity*> bases = turn_.own(Role::base);
        const Size map = known_.seen.terrain->pixels();
        const Spot centre = spot_of({map.width / 2, map.height / 2});
        const Spot front = bases.empty() ? known_.side.home : std::ranges::min(bases, {}, [&](const Entity* base) {
                                                                  return squared(base->at - centre);
                                                              })->at;
        return front + at_most(centre - front, 170 * fine);
    }

    // Those that are fighting, or already bound for about there, are left to it.
    void send(std::span<const Entity* const> units, Spot to) {
        Command command{Asked::attack, {}, pixel_of(to)};
        for (const Entity* unit : units) {
            const Spot bound_for = unit->doing() == Doing::attack_move ? unit->orders.front().at : unit->at;
            if (unit->foe == 0 && !turn_.kind_of(*unit).is_dug_in() &&
                !within(bound_for - to, (unit->orders.empty() ? 200 : 120) * fine)) {
                command.units.push_back(unit->id);
            }
        }
        if (!command.units.empty()) { turn_.commands.push_back(std::move(command)); }
    }

    void call_up_workers(Spot threat) {
        const auto raiders = std::ranges::count_if(known_.seen.units, [&](const SeenUnit& unit) {
            return turn_.is_enemy(unit) && !unit.flying && unit.action == Action::attack &&
                   within(AiTurn::spot_at(unit) - threat, 200 * fine);
        });
        Command command{Asked::attack, {}, pixel_of(threat)};
        for (const Entity* worker : turn_.own(Role::worker)) {
            if (strength_ < 2 * raiders && worker->doing() == Doing::gather &&
                within(worker->at - threat, 200 * fine)) {
                command.units.push_back(worker->id);
            }
        }
        if (!command.units.empty()) { turn_.commands.push_back(std::move(command)); }
    }

    void judge_wave() {
        const bool has_no_more = known_.side.supply_used + 8 > known_.rules.supply_cap ||
                                 std::ranges::none_of(known_.own, [](const Entity* own) {
                                     return own->doing() == Doing::gather || !own->queue.empty();
                                 });
        const int wanted = std::min(turn_.difficulty.first_wave * turn_.taste(AiTurn::patience, 70, 130) / 100 +
                                        plan_.waves * turn_.difficulty.wave_growth,
                                    100);
        if (!plan_.attacking && !army_.empty() && (strength_ >= wanted || has_no_more)) {
            plan_.attacking = true;
            plan_.wave_strength = strength_;
            ++plan_.waves;
        }
        if (army_.empty() || (!has_no_more && strength_ * 5 < plan_.wave_strength * 2)) { plan_.attacking = false; }
    }

    // The starts, then every site, then anywhere.
    Spot place_to_search() {
        const Size map = known_.seen.terrain->pixels();
        for (int tried = 0;; ++tried, ++plan_.next_site) {
            const std::size_t next = plan_.next_site % (known_.starts.size() + 3 * known_.sites.size());
            const auto luck = [&](int axis, int side) {
                return static_cast<int>(hash_position(static_cast<int>(plan_.next_site), axis) % side);
            };
            MapPoint place{luck(0, map.width), luck(1, map.height)};
            if (next < known_.starts.size() + known_.sites.size()) {
                place = next < known_.starts.size() ? known_.starts[next] : known_.sites[next - known_.starts.size()];
            }
            const bool is_done = known_.seen.sight[tile_at(place)] == TileSight::visible ||
                                 !known_.seen.terrain->cells[cell_at(place)].walkable;
            if (!is_done || tried > 50) { return spot_of(place); }
        }
    }

    Spot next_target() {
        const std::optional<Spot> target =
            nearest_enemy([&](const SeenUnit& unit) { return turn_.kind_of(unit).stands(); }, middle());
        // A place that cannot be reached is given up in the end.
        if (!target &&
            floor_to_int(known_.seen.time) % (60 * ticks_a_second) < turn_.difficulty.ticks_between_thoughts) {
            ++plan_.next_site;
        }
        return target ? *target : place_to_search();
    }

    // Those made since the wave left guard the home, until there are enough of them to follow it together.
    void reinforce(Spot target, std::optional<Spot> threat) {
        constexpr int least_party = 12; // supply
        const Spot home = mustering_place();
        const Spot centre = middle();
        std::vector<const Entity*> wave;
        std::vector<const Entity*> reserve;
        int in_reserve = 0;
        for (const Entity* unit : army_) {
            const bool has_left =
                unit->doing() == Doing::attack_move && within(unit->orders.front().at - target, 400 * fine);
            const bool is_behind = !within(unit->at - centre, 600 * fine) &&
                                   squared(unit->at - home) < squared(unit->at - centre) && (threat || !has_left);
            (is_behind ? reserve : wave).push_back(unit);
            in_reserve += is_behind && within(unit->at - home, 300 * fine) ? turn_.kind_of(*unit).supply : 0;
        }
        send(wave, target);
        send(reserve, threat.value_or(in_reserve >= least_party ? target : home));
    }

    void scout() {
        const std::vector<const Entity*> workers = turn_.own(Role::worker);
        if (plan_.has_scouted || workers.size() < 9 || workers.back()->doing() != Doing::gather) { return; }
        plan_.has_scouted = true;
        bool queued = false;
        for (const MapPoint start : known_.starts) {
            if (spot_of(start) != known_.side.home) {
                turn_.commands.push_back({Asked::move, {workers.back()->id}, start, 0, 0, std::exchange(queued, true)});
            }
        }
    }

    // It digs in when the enemy is within the gun's reach and no nearer than it can shoot, and packs up when none is.
    bool wants_to_change(const Entity& unit) const {
        const Kind& kind = turn_.kind_of(unit);
        const Weapon& gun =
            kind.is_dug_in() ? kind.weapon : known_.rules.kinds[kind.becomes.value_or(unit.kind)].weapon;
        const std::optional<Spot> enemy = nearest_enemy(
            [](const SeenUnit& seen) { return !seen.flying && seen.presence == Presence::plain; }, unit.at);
        if (kind.is_dug_in()) {
            return unit.foe == 0 && (!enemy || !within(*enemy - unit.at, (gun.range + 40) * fine) ||
                                     within(*enemy - unit.at, gun.least_range * fine));
        }
        return enemy && within(*enemy - unit.at, gun.range * fine) &&
               !within(*enemy - unit.at, (gun.least_range + 80) * fine);
    }

    void use_abilities() {
        for (const Entity* unit : army_) {
            const Kind& kind = turn_.kind_of(*unit);
            if (kind.ability == Ability::none || unit->ability_ready > known_.seen.time || unit->fades != 0 ||
                !turn_.has_finished(kind.ability_needs)) {
                continue;
            }
            if (kind.ability == Ability::siege ? wants_to_change(*unit) : unit->foe != 0) {
                turn_.commands.push_back({Asked::ability, {unit->id}, {}, 0, static_cast<int>(kind.ability)});
            }
        }
    }

    AiTurn& turn_;
    const Knowledge& known_;
    Plan& plan_;
    std::vector<const Entity*> army_;
    int strength_ = 0;
};

} // namespace

void run_army(AiTurn& turn) { ArmyAi(turn).run(); }

} // namespace craterline::sim
