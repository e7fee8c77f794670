#include "base/math/hash.hpp"
#include "game/ai/difficulty.hpp"
#include "game/sim/making.hpp"

namespace craterline::sim {
namespace {

using Asked = Command::Kind;
using Doing = Order::Kind;

constexpr int base_reach = 380 * fine;

class EconomyAi {
public:
    explicit EconomyAi(AiTurn& turn)
        : turn_(turn),
          known_(turn.known),
          purse_(known_.side),
          workers_(turn.own(Role::worker)),
          bases_(turn.own(Role::base)),
          site_(Site::known_from(known_.seen, known_.rules)) {
        for (const Entity* worker : workers_) {
            for (const Order& order : worker->orders) {
                if (order.kind == Doing::gather) { ++gatherers_[order.target]; }
                if (order.kind == Doing::build) { note_building(order); }
            }
        }
        for (const SeenUnit& unit : known_.seen.units) {
            if (turn.kind_of(unit).role == Role::ore && base_near(AiTurn::spot_at(unit)) != nullptr) {
                ores_.push_back(&unit);
            }
        }
    }

    void run() {
        finish_abandoned();
        const int factories = count(Role::production);
        const int workers = static_cast<int>(workers_.size());
        const int wanted_workers = std::min(
            static_cast<int>(ores_.size()) * turn_.difficulty.workers_a_base / 7 + 3 * count(Role::refinery), 64);
        if (coming_supply() < std::min(purse_.supply_used + 2 + 3 * factories, known_.rules.supply_cap)) {
            build(Role::supply);
        }
        for (const Entity* base : bases_) {
            if (workers < wanted_workers) { train(*base, known_.rules.factions[purse_.faction].worker); }
        }
        const bool is_running_out =
            static_cast<int>(ores_.size()) < 5 * turn_.difficulty.most_bases && workers + 2 >= wanted_workers;
        const bool is_building_base = planned_[Role::base] > 0 || std::ranges::any_of(bases_, [](const Entity* base) {
                                          return base->ticks_left > 0;
                                      });
        if (bases_.empty() ||
            (is_running_out && !is_building_base &&
             (ores_.size() < 3 || army_supply() >= turn_.taste(AiTurn::greed, 4, 16) * std::ssize(bases_)))) {
            expand();
        }
        if (factories == 0 && workers >= std::min(wanted_workers, 7)) { build(Role::production); }
        if (factories > 0 && purse_.gas < 300 && count(Role::refinery) < (workers + 10) / 14) { refine(); }
        if (factories > 0 && count(Role::refinery) > 0 && army_supply() >= turn_.taste(AiTurn::learning, 4, 20)) {
            study();
        }
        const bool sees_flyers = std::ranges::any_of(
            known_.seen.units, [&](const SeenUnit& unit) { return turn_.is_enemy(unit) && unit.flying; });
        for (const Entity* factory : turn_.own(Role::production)) { train_fighter(*factory, sees_flyers); }
        if (factories > 0 && factories < turn_.difficulty.most_factories && needs_factory()) {
            build(Role::production);
        }
        if (turn_.difficulty.fortifies && factories > 1 && count(Role::defence) < std::ssize(bases_)) {
            build(Role::defence);
        }
        repair();
        employ_workers();
    }

private:
    void note_building(const Order& order) {
        const Kind& kind = known_.rules.kinds[order.value];
        attended_.push_back(order.target);
        if (order.target != 0) { return; }
        ++planned_[kind.role];
        spend(kind);
        site_.standing.push_back({tiles_of(kind, pixel_of(order.at)), kind.role});
    }

    // Money is left over though all are at work.
    bool needs_factory() const {
        const std::vector<const Entity*> factories = turn_.own(Role::production);
        const auto unfinished = std::ranges::count_if(factories, [](const Entity* own) { return own->ticks_left > 0; });
        return purse_.supply_used + 6 < known_.rules.supply_cap && std::ssize(factories) * 5 <= std::ssize(workers_) &&
               purse_.ore >= 120 + 200 * unfinished;
    }

    int count(Role role) { return static_cast<int>(turn_.own(role).size()) + planned_[role]; }
    int army_supply() const { return purse_.supply_used - static_cast<int>(workers_.size()); }
    const Entity* base_near(Spot at) const {
        const auto found = std::ranges::find_if(
            bases_, [&](const Entity* base) { return within(base->at - at, base_reach) && base->ticks_left < 200; });
        return found == bases_.end() ? nullptr : *found;
    }
    std::optional<int> kind_for(Role role) const {
        const std::vector<int>& makes = known_.rules.kinds[known_.rules.factions[purse_.faction].worker].makes;
        const auto found = std::ranges::find(makes, role, [&](int kind) { return known_.rules.kinds[kind].role; });
        return found == makes.end() ? std::nullopt : std::optional(*found);
    }
    int coming_supply() {
        int supply = planned_[Role::supply] * known_.rules.kinds[kind_for(Role::supply).value_or(0)].provides;
        for (const Entity* entity : known_.own) {
            supply += turn_.kind_of(*entity).role == Role::base && entity->ticks_left > 0
                          ? 0
                          : turn_.kind_of(*entity).provides;
        }
        return supply;
    }

    // What it cannot pay for yet is saved up for, since nothing later in the list gets that money.
    bool spend(const Kind& kind) {
        purse_.ore -= kind.ore;
        purse_.gas -= kind.gas;
        return purse_.ore >= 0 && (kind.gas == 0 || purse_.gas >= 0);
    }

    const Entity* take_worker(Spot near) {
        const Entity* best = nullptr;
        for (const Entity* worker : workers_) {
            const bool is_free =
                (worker->doing() == Doing::gather || worker->orders.empty()) && std::ranges::count(taken_, worker) == 0;
            if (is_free && (best == nullptr || squared(worker->at - near) < squared(best->at - near))) {
                best = worker;
            }
        }
        return best ? taken_.emplace_back(best) : nullptr;
    }

    void order_building(int kind, TileRect tiles) {
        const Entity* worker = spend(known_.rules.kinds[kind]) ? take_worker(spot_of(middle_of(tiles))) : nullptr;
        if (!worker) { return; }
        turn_.commands.push_back({Asked::build, {worker->id}, middle_of(tiles), 0, kind});
        site_.standing.push_back({tiles, known_.rules.kinds[kind].role});
    }

    // With room to walk round it, and out of the way of the workers.
    bool is_roomy(TileRect tiles) const {
        bool is_open = std::ranges::none_of(site_.standing, [&](const Site::Standing& other) {
            const bool is_resource =
                other.role == Role::ore || other.role == Role::vent || other.role == Role::refinery;
            return other.tiles.grown(is_resource ? 3 : 1).overlaps(tiles);
        });
        for_each_point(tiles.grown(1),
                       [&](TilePoint tile) { is_open = is_open && is_level_ground(site_.terrain, tile); });
        return is_open;
    }

    void build(Role role) {
        const std::optional<int> index = kind_for(role);
        if (!index || bases_.empty() || planned_[role] > 1) { return; }
        const Kind& kind = known_.rules.kinds[*index];
        if (!turn_.has_finished(kind.needs)) { return; }
        // Units warp in at a field, so each base is to have one.
        const bool is_for_the_front =
            role == Role::defence || (kind.field > 0 && count(role) % 3 == 0 && bases_.back()->ticks_left == 0);
        const auto level_at = [&](MapPoint at) { return site_.terrain.cells.nearest(cell_at(at)).level; };
        for (int attempt = 0; attempt < 240 && purse_.ore >= kind.ore; ++attempt) {
            const std::uint32_t luck = hash_position(attempt, floor_to_int(known_.seen.time));
            const Entity& base = is_for_the_front ? *bases_.back() : *bases_[attempt < 120 ? 0 : luck % bases_.size()];
            const MapPoint at =
                pixel_of(base.at + along(static_cast<int>(luck >> 8) % 360, (110 + attempt % 120 * 4) * fine));
            const TileRect tiles = tiles_of(kind, at);
            if (level_at(at) == level_at(pixel_of(base.at)) && !site_.fault_of(kind, tiles) && is_roomy(tiles)) {
                return order_building(*index, tiles);
            }
        }
        if (purse_.ore < kind.ore) { spend(kind); }
    }

    void expand() {
        const int index = known_.rules.factions[purse_.faction].base;
        const Kind& kind = known_.rules.kinds[index];
        std::optional<MapPoint> best;
        for (const MapPoint site : known_.sites) {
            const auto is_near = [&](const SeenUnit& unit) {
                return within(AiTurn::spot_at(unit) - spot_of(site), base_reach);
            };
            const bool has_ore = std::ranges::any_of(known_.seen.units, [&](const SeenUnit& unit) {
                return turn_.kind_of(unit).role == Role::ore && is_near(unit);
            });
            const bool is_taken = std::ranges::any_of(known_.seen.units, [&](const SeenUnit& unit) {
                return unit.owner != neutral && unit.owner != known_.seen.viewer && is_near(unit);
            });
            if (!is_taken && has_ore && !site_.fault_of(kind, tiles_of(kind, site)) &&
                (!best || squared(spot_of(site) - purse_.home) < squared(spot_of(*best) - purse_.home))) {
                best = site;
            }
        }
        if (best && planned_[Role::base] == 0) { order_building(index, tiles_of(kind, *best)); }
    }

    void refine() {
        const std::optional<int> index = kind_for(Role::refinery);
        for (const SeenUnit& unit : known_.seen.units) {
            if (!index || turn_.kind_of(unit).role != Role::vent || base_near(AiTurn::spot_at(unit)) == nullptr) {
                continue;
            }
            const TileRect tiles = tiles_of(turn_.kind_of(unit), pixel_at(unit.stance.at));
            if (!site_.fault_of(known_.rules.kinds[*index], tiles)) { return order_building(*index, tiles); }
        }
    }

    bool train(const Entity& building, int index) {
        const Kind& kind = known_.rules.kinds[index];
        if (building.ticks_left > 0 || !building.queue.empty() || purse_.supply_used + kind.supply > purse_.supply ||
            !spend(kind)) {
            return false;
        }
        purse_.supply_used += kind.supply;
        turn_.commands.push_back({Asked::train, {building.id}, {}, 0, index});
        return true;
    }

    // By chance and by its tastes, among those that it may make and has the gas for.
    void train_fighter(const Entity& factory, bool sees_flyers) {
        std::vector<int> lots;
        for (const int index : turn_.kind_of(factory).makes) {
            const Kind& kind = known_.rules.kinds[index];
            const bool has_enough =
                kind.weapon.damage == 0 && (army_supply() < 16 || count_of(index) > army_supply() / 40);
            if (kind.gas > std::max(purse_.gas, 0) || has_enough || !turn_.has_finished(kind.needs)) { continue; }
            lots.insert(
                lots.end(),
                turn_.taste(index, 1, 3) * (kind.gas == 0 ? 2 : 3) * (sees_flyers && kind.weapon.hits_air ? 4 : 1),
                index);
        }
        if (lots.empty()) { return; }
        const int kind = lots[hash_position(turn_.plan.trained, 1, turn_.plan.temper) % lots.size()];
        turn_.plan.trained += train(factory, kind) ? 1 : 0;
    }

    int count_of(int kind) const {
        return static_cast<int>(std::ranges::count_if(known_.own, [&](const Entity* own) {
            return own->kind == kind || std::ranges::count(own->queue, kind) != 0;
        }));
    }

    // The second tier, and then its upgrades, once there are enough to gain by them.
    void study() {
        if (count(Role::tech) == 0) { build(Role::tech); }
        for (const Entity* building : turn_.own(Role::tech)) {
            for (const int index : turn_.kind_of(*building).makes) {
                const Kind& kind = known_.rules.kinds[index];
                if (army_supply() >= 16 + 10 * std::ssize(purse_.upgrades) &&
                    std::ranges::count(purse_.upgrades, index) == 0 && turn_.has_finished(kind.needs)) {
                    train(*building, index);
                    break;
                }
            }
        }
    }

    // One thing at a time, at home, and not under fire.
    void repair() {
        for (const Entity* worn : known_.own) {
            const Kind& kind = turn_.kind_of(*worn);
            if (workers_.empty() || !can_repair(known_.rules, *workers_.front(), *worn) ||
                worn->health * 4 > kind.health * 3 || kind.role == Role::worker || !worn->orders.empty() ||
                worn->hurt_at + 48 > known_.seen.time || std::ranges::count(attended_, worn->id) != 0 ||
                base_near(worn->at) == nullptr) {
                continue;
            }
            if (const Entity* worker = take_worker(worn->at)) {
                turn_.commands.push_back({Asked::use, {worker->id}, pixel_of(worn->at), worn->id});
            }
            return;
        }
    }

    void finish_abandoned() {
        for (const Entity* building : known_.own) {
            if (building->ticks_left == 0 || !turn_.kind_of(*building).needs_builder ||
                std::ranges::count(attended_, building->id) != 0) {
                continue;
            }
            if (const Entity* worker = take_worker(building->at)) {
                turn_.commands.push_back({Asked::use, {worker->id}, pixel_of(building->at), building->id});
            }
        }
    }

    void send(const Entity& worker, Id source, Spot at) {
        ++gatherers_[source];
        turn_.commands.push_back({Asked::use, {worker.id}, pixel_of(at), source});
    }

    void employ_workers() {
        for (const Entity* refinery : turn_.own(Role::refinery)) {
            if (refinery->ticks_left > 0 || refinery->amount == 0 ||
                gatherers_[refinery->id] >= (purse_.gas > 300 ? 1 : 3)) {
                continue;
            }
            const auto on_ore = std::ranges::find_if(workers_, [&](const Entity* worker) {
                return worker->doing() == Doing::gather && !worker->carries_gas &&
                       worker->orders.front().target != refinery->id &&
                       within(worker->at - refinery->at, 2 * base_reach) && std::ranges::count(taken_, worker) == 0;
            });
            if (on_ore != workers_.end()) { send(*taken_.emplace_back(*on_ore), refinery->id, refinery->at); }
        }
        if (ores_.empty()) { return; }
        const auto load_on = [&](const SeenUnit* ore) { return gatherers_[static_cast<Id>(ore->id)]; };
        bool may_move_one = true;
        for (const Entity* worker : workers_) {
            const SeenUnit* quietest = std::ranges::min(ores_, {}, load_on);
            const bool is_crowded = may_move_one && worker->doing() == Doing::gather && !worker->carries_gas &&
                                    gatherers_[worker->orders.front().target] > load_on(quietest) + 3;
            const bool is_spare =
                may_move_one && purse_.gas > 400 && worker->doing() == Doing::gather && worker->carries_gas &&
                worker->amount == 0 &&
                std::ranges::count(turn_.own(Role::refinery), worker->orders.front().target, &Entity::id) != 0 &&
                gatherers_[worker->orders.front().target] > 1;
            if ((!worker->orders.empty() && !is_crowded && !is_spare) || std::ranges::count(taken_, worker) != 0) {
                continue;
            }
            may_move_one = may_move_one && worker->orders.empty();
            send(*worker, static_cast<Id>(quietest->id), AiTurn::spot_at(*quietest));
        }
    }

    AiTurn& turn_;
    const Knowledge& known_;
    Side purse_;
    std::vector<const Entity*> workers_, bases_, taken_;
    Site site_;
    std::vector<const SeenUnit*> ores_;
    std::vector<Id> attended_;
    std::map<Id, int> gatherers_;
    std::map<Role, int> planned_;
};

} // namespace

void run_economy(AiTurn& turn) { EconomyAi(turn).run(); }

} // namespace craterline::sim
