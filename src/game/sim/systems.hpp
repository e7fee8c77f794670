#pragma once

#include "game/sim/game.hpp"
#include "game/sim/making.hpp"

// The steps of a tick, by the file that each is in.
namespace craterline::sim {

// command_handling.cpp
void obey(Game& game, PlayerId player, const Command& command);

// orders.cpp
void give_order(Entity& entity, const Order& order, bool queued = false);
void finish_order(Entity& entity);
// Decides what it does in this tick.
void act(Game& game, Entity& entity);

// movement/path_following.cpp
enum class Progress : std::uint8_t { going, arrived, stuck };
// Sets the entity's step for this tick.
Progress walk_to(Game& game, Entity& entity, Spot goal, int near, bool marches = false);
int speed_of(const Game& game, const Entity& entity);
void find_paths(Game& game);

// movement/marches.cpp
// Makes a march of each group of them that stands together. Each has just been given its last order.
void form_marches(Game& game, std::span<Entity* const> units);
// Gives each its route: beside the group's own, whose next point comes last, as far as there is room.
void lead_along(Game& game, std::span<Entity* const> members, Spot start, std::span<const Spot> way);
void keep_together(Game& game);

// movement/collisions.cpp
void move_all(Game& game);
// What is left of a step that slides along what is in the way.
Spot allowed(const Game& game, const Entity& entity, Spot step);

// targeting.cpp
constexpr int widest_target = 80 * fine; // from its middle to its edge
bool can_hit(const Game& game, const Entity& attacker, const Entity& target);
// With its side's bonus.
int range_of(const Game& game, const Entity& entity);
int notice_range(const Game& game, const Entity& entity, bool chases);
// Null when no enemy is in that range.
Entity* choose_target(Game& game, const Entity& entity, bool chases);

// combat.cpp
// Attacks its foe, or finds one. False when it has none.
bool fight(Game& game, Entity& entity, bool chases);
// False when the target is out of its reach for good.
bool attack(Game& game, Entity& entity, Entity& target, bool chases);
void bombard(Game& game, Entity& entity, Spot at);
void hurt(Game& game, Entity& victim, int damage, Id source);
void land_shots(Game& game);
void use_ability(Game& game, Entity& entity);

// Fires once its weapon is ready, if it faces the shot's end by then.
void shoot(Game& game, Entity& entity, Shot shot);

// movement/steering.cpp
void steer(Game& game, Entity& entity, const Order& order);

// siege.cpp
// Before the dead of the tick are taken out.
void run_siege(Game& game);

// economy.cpp
constexpr int warp_ticks = 30;
bool is_source_for(const Game& game, const Entity& worker, const Entity& source);
void gather(Game& game, Entity& worker);
void build(Game& game, Entity& worker);
void produce(Game& game, Entity& building);
void grow(Game& game, Entity& unfinished);
void count_supply(Game& game);

// neutrals.cpp
void live(Game& game, Entity& neutral_entity);
void trample(Game& game, Entity& monster, int distance);

// creep_and_vision.cpp
void spread_creep(Game& game, bool at_once = false);
void look_around(Game& game);

} // namespace craterline::sim
