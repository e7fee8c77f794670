#pragma once

#include "scene/terrain.hpp"
#include "scene/unit_types.hpp"

// What `data/rules.toml` says, which explains each value. Distances are map pixels, and times are ticks. Saves store
// the numbers of these enums, so they only grow at their ends.
namespace craterline::sim {

enum class Locomotion : std::uint8_t { feet, wheels, tracks, monster, air, none };
constexpr std::array<std::string_view, 6> locomotion_names{"feet", "wheels", "tracks", "monster", "air", "none"};
constexpr std::size_t ground_locomotions = 4;

enum class Role : std::uint8_t {
    fighter,
    worker,
    base,
    supply,
    production,
    defence,
    refinery,
    ore,
    vent,
    tree,
    house,
    car,
    person,
    monster,
    tech,    // a building that others wait for
    upgrade, // never on the map
};
constexpr std::array<std::string_view, 16> role_names{"fighter",  "worker",  "base", "supply", "production", "defence",
                                                      "refinery", "ore",     "vent", "tree",   "house",      "car",
                                                      "person",   "monster", "tech", "upgrade"};

constexpr bool is_neutral(Role role) { return role >= Role::ore && role <= Role::monster; }

enum class Ability : std::uint8_t { none, cloak, hallucinate, siege };
constexpr std::array<std::string_view, 4> ability_names{"none", "cloak", "hallucinate", "siege"};

struct Weapon {
    int damage = 0; // 0 for no weapon
    int range = 0, cooldown = 24, splash = 0;
    int speed = 0; // of its shot; 0 lands at once
    bool hits_ground = true, hits_air = false;
    std::optional<ScarKind> scar;
    int scar_radius = 0, scar_percent = 100;
    std::string sound;
    int least_range = 0;
};

// Added to each of a player's fighters.
struct Bonus {
    int damage = 0, armour = 0, range = 0, speed_percent = 0;
};

struct Kind {
    UnitTraits traits;
    std::string hint;
    Role role = Role::fighter;
    Locomotion locomotion = Locomotion::none;
    int speed = 0; // 256ths of a pixel a tick
    int health = 1, shields = 0, armour = 0;
    int ore = 0, gas = 0, supply = 0, ticks = 1; // what it costs
    int provides = 0;                            // supply; or for a resource, how much there is
    Size tiles;                                  // that it blocks
    std::vector<int> makes;
    Weapon weapon;
    bool turret = false;
    int creep = 0; // how many tiles it spreads it
    bool needs_creep = false, needs_builder = false, warps_in = false, regrows = false;
    Ability ability = Ability::none;
    int ability_ticks = 0, ability_cooldown = 0;
    std::optional<int> needs, ability_needs; // a finished building
    std::optional<int> becomes;              // by digging in, or by packing up
    bool repairs = false, is_machine = false;
    int field = 0; // within which units may warp in
    Bonus upgrade;

    bool stands() const { return locomotion == Locomotion::none; }
    bool flies() const { return locomotion == Locomotion::air; }
    bool is_dug_in() const { return !stands() && speed == 0; }
    int radius() const { return (traits.size.width + traits.size.height) * 68; } // 256ths of a pixel
};

struct Faction {
    std::string name, label;
    int base = 0, worker = 0;
    std::optional<int> hero;
};

struct Bomb {
    std::string label, effect;
    Weapon weapon;
};

// Of hero mode.
struct Waves {
    int first = 480, every = 1080;
    int worth = 200, growth = 20; // ore and gas of the first; percent more in each
    int bounty_percent = 0;
    int monster_every = 4;
    std::vector<int> monsters;
    int hero_returns = 480;
};

struct Rules {
    std::vector<Kind> kinds;
    std::vector<Faction> factions;
    std::vector<Bomb> bombs;
    std::array<std::array<int, terrain_names.size()>, ground_locomotions> speeds{}; // percent
    int first_ore = 0, first_workers = 0, load = 1, gather_ticks = 1, supply_cap = 200, uphill_miss_percent = 0;
    Waves waves;
    // A save that has none of these is played with them as they are here.
    int creep_speed_percent = 100, creep_healing = 1, recharge = 1, cover_percent = 0;

    std::optional<int> kind_named(std::string_view name) const {
        const auto found = std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.traits.name == name; });
        return found == kinds.end() ? std::nullopt : std::optional(static_cast<int>(found - kinds.begin()));
    }
};

} // namespace craterline::sim
