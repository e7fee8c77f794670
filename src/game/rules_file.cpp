#include "game/rules_file.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/text/toml_reader.hpp"
#include "game/audio/mixer.hpp"
#include "game/sim/fixed.hpp"
#include "io/type_table.hpp"

namespace craterline {
namespace {

using namespace sim;

constexpr int largest_rule = 30'000;

Weapon weapon_from(const TomlValue& entry) {
    if (!entry.present()) { return {}; }
    entry.allow_only({"damage", "range", "cooldown", "splash", "speed", "hits", "scar", "scar_radius", "scar_percent",
                      "sound", "least_range"});
    constexpr std::array<std::string_view, 3> target_names{"ground", "air", "all"};
    const std::size_t hits = entry["hits"].choice(target_names, 0);
    Weapon weapon{entry["damage"].integer(1, largest_rule),
                  entry["range"].integer(0, 1000, 0),
                  entry["cooldown"].integer(2, largest_rule, 24),
                  entry["splash"].integer(0, 1000, 0),
                  entry["speed"].integer(0, 1000, 0),
                  hits != 1,
                  hits != 0};
    if (entry["scar"].present()) { weapon.scar = static_cast<ScarKind>(entry["scar"].choice(scar_names)); }
    weapon.scar_radius = entry["scar_radius"].integer(1, limits::scar_radius, 12);
    weapon.scar_percent = entry["scar_percent"].integer(0, 100, 100);
    if (entry["sound"].present()) { weapon.sound = sound_names[entry["sound"].choice(sound_names)]; }
    weapon.least_range = entry["least_range"].integer(0, weapon.range, 0);
    return weapon;
}

void read_extras(const TomlValue& entry, Kind& kind) {
    constexpr std::array<std::string_view, 7> flag_names{"turret",  "needs_creep", "needs_builder", "warps_in",
                                                         "regrows", "repairs",     "machine"};
    const std::array flags{&kind.turret,  &kind.needs_creep, &kind.needs_builder, &kind.warps_in,
                           &kind.regrows, &kind.repairs,     &kind.is_machine};
    for (const TomlValue& flag : entry["is"].items()) { *flags[flag.choice(flag_names)] = true; }
    if (const TomlValue cost = entry["cost"]; cost.present()) {
        cost.allow_only({"ore", "gas", "supply", "ticks"});
        std::tie(kind.ore, kind.gas, kind.supply, kind.ticks) =
            std::tuple{cost["ore"].integer(0, largest_rule, 0), cost["gas"].integer(0, largest_rule, 0),
                       cost["supply"].integer(0, 100, 0), cost["ticks"].integer(1, largest_rule)};
    }
    if (const TomlValue ability = entry["ability"]; ability.present()) {
        ability.allow_only({"does", "ticks", "cooldown", "needs", "becomes"});
        kind.ability = static_cast<Ability>(ability["does"].choice(ability_names));
        kind.ability_ticks = ability["ticks"].integer(1, largest_rule);
        kind.ability_cooldown = ability["cooldown"].integer(ticks_a_second, largest_rule);
    }
}

Kind upgrade_from(const TomlValue& entry) {
    entry.allow_only({"role", "label", "hint", "cost", "needs", "adds"});
    const TomlValue adds = entry["adds"];
    adds.allow_only({"damage", "armour", "range", "speed_percent"});
    Kind kind{.traits = {.name = entry.key(), .label = entry["label"].text(entry.key())},
              .hint = entry["hint"].text(""),
              .role = Role::upgrade,
              .tiles = {1, 1},
              .upgrade = {adds["damage"].integer(0, 100, 0), adds["armour"].integer(0, 100, 0),
                          adds["range"].integer(0, 100, 0), adds["speed_percent"].integer(0, 100, 0)}};
    read_extras(entry, kind);
    return kind;
}

Kind kind_from(const TomlValue& entry, const UnitTypes& types) {
    if (static_cast<Role>(entry["role"].choice(role_names, 0)) == Role::upgrade) { return upgrade_from(entry); }
    entry.allow_only({"role", "hint", "moves", "speed", "health", "shields", "armour", "cost", "provides", "tiles",
                      "makes", "weapon", "creep", "is", "ability", "needs", "field"});
    const UnitTraits* traits = types.find(entry.key());
    if (!traits) { entry.refuse("is not a type of any types/*.toml"); }
    Kind kind{
        traits ? *traits : UnitTraits(), entry["hint"].text(""), static_cast<Role>(entry["role"].choice(role_names, 0)),
        static_cast<Locomotion>(entry["moves"].choice(locomotion_names, static_cast<std::size_t>(Locomotion::none)))};
    const bool is_mobile = kind.role <= Role::worker || (kind.role >= Role::car && kind.role <= Role::monster);
    if (is_mobile == kind.stands()) {
        entry.refuse(is_mobile ? "needs `moves`, for its role" : "cannot move, in its role");
    }
    if (kind.stands()) {
        const std::vector<double> tiles = entry["tiles"].numbers(2, 1, 4);
        kind.tiles = {round_to_int(tiles[0]), round_to_int(tiles[1])};
    } else {
        kind.speed = round_to_int(entry["speed"].number(entry["ability"].present() ? 0 : 0.1, 8) * fine);
    }
    kind.health = entry["health"].integer(1, largest_rule, 1);
    kind.shields = entry["shields"].integer(0, largest_rule, 0);
    kind.armour = entry["armour"].integer(0, largest_rule, 0);
    kind.provides = entry["provides"].integer(0, largest_rule, 0);
    kind.creep = entry["creep"].integer(0, 32, 0);
    kind.field = entry["field"].integer(0, 1000, 0);
    kind.weapon = weapon_from(entry["weapon"]);
    read_extras(entry, kind);
    return kind;
}

template <class Suits>
int kind_in(const TomlValue& name, const Rules& rules, Suits suits, std::string_view expected) {
    const std::optional<int> kind = rules.kind_named(name.text());
    if (!kind || !suits(rules.kinds[*kind])) {
        name.refuse(fmt::format("must name {} among the kinds, not \"{}\"", expected, name.text()));
    }
    return kind.value_or(0);
}

// To other kinds, once all have been read.
void read_links(const TomlValue& entry, const Rules& rules, Kind& kind) {
    const auto is_building = [](const Kind& other) { return other.stands() && other.role != Role::upgrade; };
    for (const TomlValue& name : entry["makes"].items()) {
        kind.makes.push_back(kind_in(
            name, rules, [&](const Kind& made) { return is_building(made) != kind.stands(); },
            kind.stands() ? "a unit or an upgrade" : "a building"));
    }
    if (entry["needs"].present()) { kind.needs = kind_in(entry["needs"], rules, is_building, "a building"); }
    if (kind.ability == Ability::none) { return; }
    const TomlValue ability = entry["ability"];
    if (ability["needs"].present()) {
        kind.ability_needs = kind_in(ability["needs"], rules, is_building, "a building");
    }
    if (kind.ability == Ability::siege) {
        const auto moves_alike = [&](const Kind& other) {
            return !other.stands() && other.locomotion == kind.locomotion;
        };
        kind.becomes = kind_in(ability["becomes"], rules, moves_alike, "a unit that `moves` alike");
    }
}

void read_speeds(const TomlValue& table, Rules& rules) {
    const auto names = std::span(terrain_names).first(static_cast<std::size_t>(TerrainKind::cliff));
    for (const TomlValue& row : table.entries()) {
        if (std::ranges::count(names, row.key()) == 0) { row.refuse("is not a terrain that can be crossed"); }
    }
    for (std::size_t terrain = 0; terrain < names.size(); ++terrain) {
        const TomlValue row = table[names[terrain]];
        row.allow_only({"feet", "wheels", "tracks", "monster"});
        for (std::size_t by = 0; by < ground_locomotions; ++by) {
            rules.speeds[by][terrain] = row[locomotion_names[by]].integer(0, 150);
        }
    }
}

void read_waves(const TomlValue& table, Rules& rules) {
    table.allow_only(
        {"first", "every", "worth", "growth", "bounty_percent", "monster_every", "monsters", "hero_returns"});
    Waves& waves = rules.waves;
    waves = {table["first"].integer(0, largest_rule, waves.first),
             table["every"].integer(1, largest_rule, waves.every),
             table["worth"].integer(1, largest_rule, waves.worth),
             table["growth"].integer(0, 1000, waves.growth),
             table["bounty_percent"].integer(0, 1000, waves.bounty_percent),
             table["monster_every"].integer(1, largest_rule, waves.monster_every),
             {},
             table["hero_returns"].integer(0, largest_rule, waves.hero_returns)};
    for (const TomlValue& name : table["monsters"].items()) {
        waves.monsters.push_back(
            kind_in(name, rules, [](const Kind& kind) { return kind.role == Role::monster; }, "a monster"));
    }
}

void read_tables(const TomlValue& root, const UnitTypes& types, Rules& rules) {
    read_speeds(root["speeds"], rules);
    const std::vector<TomlValue> kinds = root["kinds"].entries();
    for (const TomlValue& entry : kinds) { rules.kinds.push_back(kind_from(entry, types)); }
    for (std::size_t i = 0; i < kinds.size(); ++i) { read_links(kinds[i], rules, rules.kinds[i]); }
    for (const TomlValue& entry : root["factions"].entries()) {
        entry.allow_only({"label", "base", "worker", "hero"});
        rules.factions.push_back(
            {entry.key(), entry["label"].text(entry.key()),
             kind_in(
                 entry["base"], rules, [](const Kind& kind) { return kind.role == Role::base; }, "a base"),
             kind_in(entry["worker"], rules, [](const Kind& kind) { return kind.role == Role::worker; }, "a worker")});
        if (entry["hero"].present()) {
            rules.factions.back().hero =
                kind_in(entry["hero"], rules, [](const Kind& kind) { return kind.role == Role::fighter; }, "a fighter");
        }
    }
    if (rules.factions.empty()) { root["factions"].refuse("must have at least one faction"); }
    for (const TomlValue& entry : root["bombs"].entries()) {
        entry.allow_only({"label", "effect", "weapon"});
        rules.bombs.push_back({entry["label"].text(entry.key()), entry["effect"].text(), weapon_from(entry["weapon"])});
    }
}

} // namespace

Result<std::shared_ptr<const Rules>> load_rules(const FileTree& data) {
    CRL_TRY(const auto types, load_unit_types(data));
    CRL_TRY(const File file, data.read("rules.toml"));
    const TomlValue root = TomlValue::parse(file);
    root.allow_only({"first_ore", "first_workers", "load", "gather_ticks", "supply_cap", "uphill_miss_percent",
                     "speeds", "factions", "waves", "bombs", "kinds", "creep_speed_percent", "creep_healing",
                     "recharge", "cover_percent"});
    auto rules = std::make_shared<Rules>();
    rules->first_ore = root["first_ore"].integer(0, largest_rule);
    rules->first_workers = root["first_workers"].integer(0, 100);
    rules->load = root["load"].integer(1, 1000);
    rules->gather_ticks = root["gather_ticks"].integer(2, largest_rule);
    rules->supply_cap = root["supply_cap"].integer(1, 5000);
    rules->uphill_miss_percent = root["uphill_miss_percent"].integer(0, 100);
    rules->creep_speed_percent = root["creep_speed_percent"].integer(1, 300, rules->creep_speed_percent);
    rules->creep_healing = root["creep_healing"].integer(0, 300, rules->creep_healing);
    rules->recharge = root["recharge"].integer(0, 300, rules->recharge);
    rules->cover_percent = root["cover_percent"].integer(0, 100, rules->cover_percent);
    read_tables(root, *types, *rules);
    read_waves(root["waves"], *rules);
    if (root.error()) { return fail(*root.error()); }
    return rules;
}

} // namespace craterline
