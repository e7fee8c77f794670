#pragma once

#include "game/sim/fixed.hpp"
#include "game/sim/rules.hpp"
#include "scene/things.hpp"

// All that changes in a game, besides the ground.
namespace craterline::sim {

using Id = std::int32_t; // from 1; never used again
constexpr int fewest_sides = 2, most_sides = 4;
constexpr std::size_t longest_queue = 5, most_orders = 32;

struct Order {
    enum class Kind : std::uint8_t { none, move, attack_move, attack, bombard, hold, patrol, gather, build, steer };

    Kind kind = Kind::none;
    Spot at;       // steer: the way to go, at most one pixel long
    Spot from;     // patrol: its other end
    Id target = 0; // steer: 1 to fire
    int value = 0; // move: how far the group spreads; build: the kind; steer: the aim
    Id march = 0;  // shared by those who travel together
    Spot slot;     // in their formation: to the right of its middle, and ahead
};

struct Route {
    bool active = false;
    bool wanted = false;   // waits for the path finder
    bool is_local = false; // wants only the way back to its next point
    bool escaping = false; // crawls over what would stop it
    Spot goal;
    std::vector<Spot> points; // the next one last
    Spot checkpoint;
    Tick checked = 0;
    int stalls = 0;
    bool marches = false;
};

struct Entity {
    Id id = 0;
    int kind = 0;
    PlayerId owner = neutral;
    Spot at;
    int heading = 180, aim = 180;
    int health = 1, shields = 0;
    int ticks_left = 0; // until it is built, or has warped in
    Action action = Action::idle;

    std::vector<Order> orders;
    Route route;
    Spot settled_at; // the goal that it last arrived at
    bool meets_settled = false;
    int stride = 0;

    Id foe = 0;
    Tick ready = 0; // its weapon; or a resource, for the next worker
    Tick revealed_until = 0, cloaked_until = 0, ability_ready = 0;
    Tick fades = 0; // a hallucination does then
    Tick lands = 0; // a thrown car does then, having flown by `flight` each tick
    Spot flight;
    PlayerMask detected_by = 0;

    int amount = 0; // what is left in a resource, or what a worker carries
    bool carries_gas = false;
    int work = 0; // ticks spent gathering, or on the front of the queue
    std::vector<int> queue;
    Order rally;

    int pace = 0; // that it keeps to, so as not to outrun its march; 0 for its own
    Tick hurt_at = 0, rooted_until = 0;
    Id builder = 0;

    Spot step; // what it means to move by in this tick; not saved
    bool anchored = false;

    Order::Kind doing() const { return orders.empty() ? Order::Kind::none : orders.front().kind; }
};

struct Shot {
    Tick lands = 0;
    int kind = 0; // whose weapon; or a bomb's place in the rules
    bool is_bomb = false, bombards = false, in_air = false;
    PlayerId owner = neutral;
    Id source = 0, target = 0;
    Spot at;
};

enum class Level : std::uint8_t { human, idle, easy, normal, hard };

// What a computer player remembers.
struct Plan {
    bool attacking = false, has_scouted = false;
    int waves = 0, wave_strength = 0, trained = 0;
    std::size_t next_site = 0;
    std::uint32_t temper = 0; // its tastes in this game
};

struct Side {
    int faction = 0;
    Level level = Level::human;
    Spot home;
    int ore = 0, gas = 0;
    int supply_used = 0, supply = 0;
    int gathered = 0, made = 0, lost = 0;
    bool resigned = false;
    Tick next_alert = 0;
    Plan plan;
    int team = 0; // 0 for none
    bool is_out = false;
    std::vector<int> upgrades;
    Bonus bonus; // their sum
};

constexpr int undecided = -1, drawn = -2;

// Hero mode: one side holds out against waves of the other.
constexpr PlayerId besieged = 0, besieger = 1;

struct Siege {
    bool is_on = false;
    Id hero = 0; // 0 while it is dead
    Tick hero_returns = 0;
    int wave = 0; // how many have come
    Tick next_wave = 0;
    int score = 0;
};

struct State {
    std::string map_name;
    bool sandbox = false;
    std::vector<MapPoint> starts, sites;
    Tick tick = 0;
    std::uint32_t dice = 0;
    Id last_id = 0;
    int winner = undecided; // the first of the winning team
    std::vector<Side> side;
    std::vector<Entity> entities; // by rising id
    std::vector<Shot> shots;
    Siege siege;
    Id last_march = 0;

    // The player's own bit too; none for the neutral.
    PlayerMask allies_of(PlayerId player) const {
        PlayerMask allies = mask_of(player);
        for (std::size_t other = 0; player != neutral && side[player].team != 0 && other < side.size(); ++other) {
            allies |= side[other].team == side[player].team ? mask_of(other) : 0;
        }
        return allies;
    }
    bool are_allies(PlayerId one, PlayerId other) const {
        return one == other || (allies_of(one) & mask_of(other)) != 0;
    }
    PlayerId players() const { return static_cast<PlayerId>(side.size()); }
    PlayerMask all_players() const { return (PlayerMask{1} << side.size()) - 1; }

    // Null if there is none. One that has died stays until the end of its tick.
    const Entity* entity(UnitId id) const {
        const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
        return found != entities.end() && found->id == id ? &*found : nullptr;
    }
};

} // namespace craterline::sim
