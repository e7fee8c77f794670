#include "base/limits.hpp"
#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

using Doing = Order::Kind;
using Asked = Command::Kind;

Spot last_goal_of(const Entity& unit) {
    const Doing last = unit.orders.empty() ? Doing::hold : unit.orders.back().kind;
    return last == Doing::hold || last == Doing::steer ? unit.at : unit.orders.back().at;
}

class CommandHandler {
public:
    CommandHandler(Game& game, PlayerId player, const Command& command)
        : game_(game), player_(player), side_(game.state.side[player]), command_(command) {
        constexpr int furthest = limits::map_side_tiles * tile_side;
        at_ = spot_of({std::clamp(command.at.x, -furthest, furthest), std::clamp(command.at.y, -furthest, furthest)});
        if (command.kind != Asked::steer) { at_ = game.kept_on_map(at_); }
        std::vector<Id> ids = command.units;
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        std::int64_t area = 0;
        for (const Id id : ids) {
            Entity* unit = game.find(id);
            if (unit == nullptr || unit->owner != player) { continue; }
            units_.push_back(unit);
            area += std::int64_t{game.kind_of(*unit).radius()} * game.kind_of(*unit).radius();
        }
        spread_ = root_of(area) * 2 + 16 * fine;
        // Resources do not move, so one that is remembered may be named too.
        target_ = game.find(command.target);
        if (target_ != nullptr && !game.sees(player, *target_) && game.kind_of(*target_).role != Role::ore) {
            target_ = nullptr;
        }
    }

    void carry_out() {
        switch (command_.kind) {
            case Asked::build: return build();
            case Asked::train: return train();
            case Asked::cancel: return cancel();
            case Asked::ability: return ability();
            case Asked::resign: side_.resigned = true; return;
            case Asked::place: return place();
            case Asked::bomb: return bomb();
            default: return order_all();
        }
    }

private:
    void refuse(Refusal why) { game_.refuse(player_, why, at_); }
    bool can_make(const Entity& unit) const {
        return unit.ticks_left == 0 && unit.fades == 0 &&
               std::ranges::count(game_.kind_of(unit).makes, command_.value) != 0;
    }
    std::optional<Refusal> fault_in_order() const {
        return fault_in_making(game_.rules, game_.state, player_, command_.value);
    }
    Order to(Doing doing, Spot from = {}) const { return {doing, at_, from, 0, spread_}; }
    Order on_target(Doing doing) const {
        return {doing, target_->at, {}, target_->id, doing == Doing::build ? target_->kind : spread_};
    }

    Order use(const Entity& unit) const {
        if (!target_) { return to(Doing::move); }
        const Kind& kind = game_.kind_of(unit);
        const bool works = kind.role == Role::worker && unit.fades == 0;
        if ((works || kind.role == Role::base) && is_source_for(game_, unit, *target_)) {
            return on_target(Doing::gather);
        }
        const bool is_unfinished =
            target_->owner == player_ && target_->ticks_left > 0 && game_.kind_of(*target_).needs_builder;
        if (works && (is_unfinished || can_repair(game_.rules, unit, *target_))) { return on_target(Doing::build); }
        const bool is_hostile = !game_.state.are_allies(player_, target_->owner) &&
                                (target_->owner != neutral || game_.kind_of(*target_).role == Role::monster);
        return is_hostile && kind.weapon.damage > 0 ? on_target(Doing::attack) : to(Doing::move);
    }

    Order order_for(const Entity& unit) const {
        switch (command_.kind) {
            case Asked::use: return use(unit);
            case Asked::move: return to(Doing::move);
            case Asked::attack: return target_ ? on_target(Doing::attack) : to(Doing::attack_move);
            case Asked::bombard: return to(game_.kind_of(unit).weapon.scar ? Doing::bombard : Doing::hold);
            case Asked::hold: return {Doing::hold};
            case Asked::patrol: return to(Doing::patrol, command_.queued ? last_goal_of(unit) : unit.at);
            case Asked::steer:
                return {Doing::steer,
                        at_most(scaled(at_, 1, fine), fine),
                        {},
                        command_.target != 0 ? 1 : 0,
                        (command_.value % 360 + 360) % 360};
            default: return {};
        }
    }

    // Told to move, it packs up. An army's attack or patrol leaves it where it is.
    bool make_ready_for(Entity& dug_in, const Order& order) {
        if (order.kind == Doing::move && game_.kind_of(dug_in).ability == Ability::siege) {
            use_ability(game_, dug_in);
        }
        return order.kind != Doing::attack_move && order.kind != Doing::patrol;
    }

    void order_all() {
        std::size_t unable = 0;
        std::vector<Entity*> travellers;
        for (Entity* unit : units_) {
            const Kind& kind = game_.kind_of(*unit);
            Order order = order_for(*unit);
            if (order.kind == Doing::attack && !can_hit(game_, *unit, *target_)) {
                ++unable;
                order = to(Doing::attack_move);
            }
            if (kind.is_dug_in() && !make_ready_for(*unit, order)) { continue; }
            if (!kind.stands() || order.kind == Doing::attack || order.kind == Doing::none ||
                order.kind == Doing::steer) {
                give_order(*unit, order, command_.queued);
                if (order.kind == Doing::move || order.kind == Doing::attack_move) { travellers.push_back(unit); }
            } else if (!kind.makes.empty() && (order.kind == Doing::move || order.kind == Doing::gather)) {
                unit->rally = order;
                unit->rally.value = 96 * fine;
            }
        }
        form_marches(game_, travellers);
        if (unable != 0 && unable == units_.size()) { refuse(Refusal::cannot_hit); }
    }

    // Whether the place is free is found out on arrival, since the fog may hide what is there.
    void build() {
        std::erase_if(units_, [&](const Entity* unit) { return !can_make(*unit) || game_.kind_of(*unit).stands(); });
        if (units_.empty()) { return; }
        const Kind& kind = game_.rules.kinds[command_.value];
        if (const std::optional<Refusal> fault = fault_in_order()) { return refuse(*fault); }
        Entity& worker = *std::ranges::min(units_, {}, [&](const Entity* unit) {
            return std::pair(unit->doing() == Doing::build, squared(unit->at - at_));
        });
        const bool was_gathering = !worker.orders.empty() && worker.orders.back().kind == Doing::gather;
        const Order resumed = was_gathering ? worker.orders.back() : Order();
        if (was_gathering) { worker.orders.size() == 1 ? finish_order(worker) : worker.orders.pop_back(); }
        give_order(
            worker,
            {Doing::build, game_.kept_on_map(spot_of(middle_of(tiles_of(kind, pixel_of(at_))))), {}, 0, command_.value},
            command_.queued);
        give_order(worker, resumed, true);
    }

    void train() {
        std::erase_if(units_, [&](const Entity* unit) { return !can_make(*unit) || !game_.kind_of(*unit).stands(); });
        if (units_.empty()) { return; }
        const Kind& kind = game_.rules.kinds[command_.value];
        Entity& building = *std::ranges::min(units_, {}, [](const Entity* unit) { return unit->queue.size(); });
        if (building.queue.size() >= longest_queue) { return refuse(Refusal::queue_full); }
        if (const std::optional<Refusal> fault = fault_in_order()) { return refuse(*fault); }
        side_.ore -= kind.ore;
        side_.gas -= kind.gas;
        side_.supply_used += kind.supply;
        building.queue.push_back(command_.value);
    }

    void cancel() {
        if (units_.empty() || !game_.kind_of(*units_.front()).stands()) { return; }
        Entity& building = *units_.front();
        const bool is_queued = static_cast<std::size_t>(command_.value) < building.queue.size();
        if (!is_queued && building.ticks_left == 0) { return; }
        const Kind& kind = game_.rules.kinds[is_queued ? building.queue[command_.value] : building.kind];
        side_.ore += kind.ore * (is_queued ? 4 : 3) / 4;
        side_.gas += kind.gas * (is_queued ? 4 : 3) / 4;
        if (is_queued) { building.queue.erase(building.queue.begin() + command_.value); }
        if (!is_queued) { building.health = 0; }
        if (command_.value == 0) { building.work = 0; }
    }

    void ability() {
        std::erase_if(units_, [&](const Entity* unit) {
            return game_.kind_of(*unit).ability != static_cast<Ability>(command_.value) || unit->fades != 0;
        });
        if (units_.empty()) { return; }
        std::erase_if(units_, [&](const Entity* unit) {
            return !has_finished(game_.state, player_, game_.kind_of(*unit).ability_needs);
        });
        if (units_.empty()) { return refuse(Refusal::needs_building); }
        // Where only some have dug in, the rest join them.
        const auto is_dug_in = [&](const Entity* unit) { return game_.kind_of(*unit).is_dug_in(); };
        if (!std::ranges::all_of(units_, is_dug_in)) { std::erase_if(units_, is_dug_in); }
        std::erase_if(units_, [&](const Entity* unit) { return game_.state.tick < unit->ability_ready; });
        if (units_.empty()) { refuse(Refusal::not_ready); }
        for (Entity* unit : units_) { use_ability(game_, *unit); }
    }

    void place() {
        constexpr std::size_t most_entities = 5000;
        if (!game_.state.sandbox || static_cast<std::size_t>(command_.value) >= game_.rules.kinds.size()) { return; }
        const Kind& kind = game_.rules.kinds[command_.value];
        if (kind.role == Role::upgrade) { return; }
        if (game_.state.entities.size() >= most_entities) { return refuse(Refusal::too_many); }
        Kind anywhere = kind;
        anywhere.needs_creep = false;
        anywhere.role = kind.role == Role::refinery ? Role::supply : kind.role;
        if (const auto fault =
                kind.stands() ? game_.site().fault_of(anywhere, tiles_of(kind, pixel_of(at_))) : std::nullopt) {
            return refuse(*fault);
        }
        const PlayerId owner = command_.target == 1 ? 1 : 0;
        game_.spawn(command_.value, is_neutral(kind.role) ? neutral : owner, at_);
    }

    void bomb() {
        if (!game_.state.sandbox || static_cast<std::size_t>(command_.value) >= game_.rules.bombs.size()) { return; }
        game_.state.shots.push_back({.lands = game_.state.tick, .kind = command_.value, .is_bomb = true, .at = at_});
    }

    Game& game_;
    PlayerId player_;
    Side& side_;
    const Command& command_;
    Spot at_;
    std::vector<Entity*> units_;
    Entity* target_ = nullptr;
    int spread_ = 0;
};

} // namespace

void obey(Game& game, PlayerId player, const Command& command) { CommandHandler(game, player, command).carry_out(); }

} // namespace craterline::sim
