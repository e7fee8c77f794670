#include "game/sim/match.hpp"

#include <bit>

#include "base/math/hash.hpp"
#include "game/ai/opponent.hpp"
#include "game/sim/archive.hpp"
#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int ticks_between_looks = 6, ticks_between_growths = 16;
constexpr int sandbox_purse = 50'000;

// The map's own, and if those are too few, the sites that are furthest from them.
std::vector<MapPoint> starts_for(const GameMap& map, int players) {
    std::vector<MapPoint> starts = map.starts;
    const auto nearest_start = [&](MapPoint site) {
        return squared(spot_of(
            std::ranges::min(starts, {}, [&](MapPoint start) { return squared(spot_of(start - site)); }) - site));
    };
    while (std::ssize(starts) < players) { starts.push_back(std::ranges::max(map.sites, {}, nearest_start)); }
    return starts;
}

// By chance, but one whose team has a home already takes the nearest to that.
std::vector<MapPoint> homes_among(std::vector<MapPoint> free, const Setup& setup) {
    std::vector<MapPoint> homes;
    for (int player = 0; player < setup.players; ++player) {
        const std::size_t pick = hash_position(player + 1, 0, setup.seed) % free.size();
        std::ranges::rotate(free, free.begin() + static_cast<std::ptrdiff_t>(pick));
        const auto ally = std::ranges::find(setup.teams, setup.teams[player]) - setup.teams.begin();
        if (setup.teams[player] != 0 && ally < player) {
            const auto distance = [&](MapPoint start) { return squared(spot_of(start - homes[ally])); };
            std::iter_swap(free.begin(), std::ranges::min_element(free, {}, distance));
        }
        homes.push_back(free.front());
        free.erase(free.begin());
    }
    return homes;
}

State first_state(const Rules& rules, const GameMap& map, const Setup& setup) {
    State state{.map_name = map.name,
                .sandbox = setup.sandbox,
                .starts = starts_for(map, setup.players),
                .sites = map.sites,
                .dice = scramble(setup.seed)};
    for (int player = 0; const MapPoint home : homes_among(state.starts, setup)) {
        state.side.push_back({.faction = setup.factions[player],
                              .level = setup.levels[player],
                              .home = spot_of(home),
                              .ore = setup.sandbox ? sandbox_purse : rules.first_ore,
                              .gas = setup.sandbox ? sandbox_purse : 0,
                              .plan = {.temper = hash_position(player, 9, setup.seed)},
                              .team = setup.teams[player]});
        ++player;
    }
    if (setup.hero) {
        state.siege = {.is_on = true, .next_wave = rules.waves.first};
        state.side[besieger].level = Level::idle;
    }
    return state;
}

// The workers start at work, and new ones join them.
void found_base(Game& game, PlayerId player) {
    const Side& side = game.state.side[player];
    const Faction& faction = game.rules.factions[side.faction];
    std::vector<const Entity*> ores;
    for (const Entity& entity : game.state.entities) {
        if (game.kind_of(entity).role == Role::ore && within(entity.at - side.home, 400 * fine)) {
            ores.push_back(&entity);
        }
    }
    Entity& base = game.spawn(faction.base, player, side.home);
    for (int i = 0; i < game.rules.first_workers; ++i) {
        const Entity* ore = ores.empty() ? nullptr : ores[i % ores.size()];
        Entity& worker = game.spawn(faction.worker, player,
                                    game.nearest_spot(base, ore ? ore->at : side.home + Spot{i * 8, 200} * fine));
        if (ore) { give_order(worker, base.rally = {Order::Kind::gather, ore->at, {}, ore->id}); }
    }
}

UnitReport report_of(const Game& game, const Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const auto share = [](int part, int whole) {
        const int thousandths = part * 1000 / std::max(whole, 1);
        return std::clamp(static_cast<float>(thousandths) / 1000, 0.0F, 1.0F);
    };
    const int whole_ticks = kind.stands() ? kind.ticks : std::max(warp_ticks, entity.ticks_left);
    UnitReport unit{.id = entity.id,
                    .type = &(*game.setting.types)[entity.kind],
                    .at = {static_cast<float>(entity.at.x >> 5) / 8, static_cast<float>(entity.at.y >> 5) / 8},
                    .owner = entity.owner,
                    .action = entity.action,
                    .heading = static_cast<float>(entity.heading),
                    .turret_heading = static_cast<float>(kind.turret || kind.stands() ? entity.aim : entity.heading),
                    .health = entity.ticks_left > 0 && kind.stands() ? 1 : share(entity.health, kind.health),
                    .progress = share(whole_ticks - entity.ticks_left, whole_ticks),
                    .cloaked = entity.cloaked_until > game.state.tick,
                    .hallucination = entity.fades != 0,
                    .detected_by = entity.detected_by};
    if (kind.shields > 0) { unit.shields = share(entity.shields, kind.shields); }
    const Id target = entity.doing() == Order::Kind::attack ? entity.orders.front().target : entity.foe;
    if (entity.action == Action::attack && entity.doing() != Order::Kind::steer && target != 0) {
        unit.target = target;
    }
    if (entity.lands != 0) { unit.flying = true; }
    if (kind.role == Role::worker && entity.amount > 0 && entity.action == Action::move) {
        unit.clip = game.setting.types->clip_named(carrying_clips[entity.carries_gas ? 1 : 0]);
    }
    return unit;
}

} // namespace

Setting Match::setting_for(const Rules& rules, const State& state, std::shared_ptr<const Terrain> terrain) {
    constexpr std::array colors{opaque(0x2468F0), opaque(0xE82818), opaque(0x20B8A8), opaque(0xF0C020)};
    constexpr std::array names{"Blue", "Red", "Teal", "Yellow"};
    Setting setting{std::move(terrain), std::make_shared<UnitTypes>(), {}, 1000.0 / ticks_a_second};
    for (const Kind& kind : rules.kinds) {
        UnitTraits traits = kind.traits;
        traits.worker = kind.role == Role::worker; // a save's rules do not say
        setting.types->define(std::move(traits));
    }
    for (PlayerId id = 0; id < state.players(); ++id) {
        setting.players.push_back({id, std::string(names[id]) + " " + rules.factions[state.side[id].faction].label,
                                   colors[id], state.allies_of(id) & ~mask_of(id)});
    }
    return setting;
}

Match::Match(std::shared_ptr<const Rules> rules, State state, Frame frame)
    : world_(std::move(frame)), game_(std::move(rules), std::move(state), world_.frame()) {}

Match::Match(const std::shared_ptr<const Rules>& rules, const GameMap& map, const Setup& setup)
    : Match(rules, first_state(*rules, map, setup),
            Frame::before_game(
                setting_for(*rules, first_state(*rules, map, setup), std::make_shared<Terrain>(map.terrain)))) {
    begin_report();
    for (const MapThing& thing : map.things) {
        if (const std::optional<int> kind = game_.rules.kind_named(thing.type)) {
            game_.spawn(*kind, neutral, spot_of(thing.at)).heading = thing.heading;
        }
    }
    game_.settle_entities();
    // All know the land as it was before they came.
    std::ranges::fill(game_.visible.values(), state().all_players());
    for_each_point(game_.visible.bounds(),
                   [&](TilePoint tile) { game_.report.vision->push_back({tile, game_.visible[tile]}); });
    show_first_tick();
    found_base(game_, 0);
    if (setup.hero) { run_siege(game_); }
    for (PlayerId player = 1; player < setup.players && !setup.hero; ++player) { found_base(game_, player); }
    game_.settle_entities();
    game_.changed_ground.clear();
    count_supply(game_);
    spread_creep(game_, true);
    look_around(game_);
    show_first_tick();
}

void Match::begin_report() {
    game_.report = {.tick = state().tick, .has_all_scars = true};
    game_.report.vision.emplace();
}

void Match::show_first_tick() {
    publish();
    world_.play_next();
    begin_report();
}

void Match::publish() {
    std::vector<UnitReport>& units = game_.report.units.emplace();
    units.reserve(state().entities.size());
    for (const Entity& entity : state().entities) { units.push_back(report_of(game_, entity)); }
    for (PlayerId player = 0; player < state().players(); ++player) {
        const Side& side = state().side[player];
        for (const auto& [name, value] :
             {std::pair("crystals", side.ore), std::pair("gas", side.gas), std::pair("supply", side.supply_used),
              std::pair("supply_limit", side.supply), std::pair("gathered", side.gathered)}) {
            game_.report.stats.push_back({player, name, static_cast<double>(value)});
        }
    }
    world_.expect(std::move(game_.report));
}

// One is beaten who has no building left, or in a siege no base.
void Match::put_out_the_beaten() {
    State& now = game_.state;
    PlayerMask standing = now.siege.is_on ? mask_of(besieger) : 0;
    for (const Entity& entity : now.entities) {
        const Kind& kind = game_.kind_of(entity);
        const bool counts = now.siege.is_on ? kind.role == Role::base : kind.stands();
        if (entity.owner != neutral && counts) { standing |= mask_of(entity.owner); }
    }
    for (PlayerId player = 0; Side & side : now.side) {
        side.is_out = side.is_out || side.resigned || (standing & mask_of(player)) == 0;
        ++player;
    }
}

void Match::decide_winner() {
    State& now = game_.state;
    if (now.winner != undecided || (now.sandbox && !now.side[0].resigned)) { return; }
    put_out_the_beaten();
    PlayerMask playing = 0;
    for (PlayerId player = 0; player < now.players(); ++player) {
        playing |= now.side[player].is_out ? 0 : mask_of(player);
    }
    const int first = std::countr_zero(playing);
    if (playing == 0 || (playing & ~now.allies_of(first)) == 0) {
        now.winner = playing == 0 ? drawn : first;
    } else if (playing != now.all_players()) { // while others play on, what else they had goes too
        for (Entity& entity : now.entities) {
            if ((mask_of(entity.owner) & ~playing) != 0) { entity.health = 0; }
        }
    }
}

void Match::play_tick() {
    State& now = game_.state;
    ++now.tick;
    begin_report();
    game_.events.clear();
    game_.crowd.fill(now.entities);
    for (const auto& [player, bytes] : std::exchange(submitted_, {})) {
        if (const std::optional<Command> command = decode_command(bytes); command && player < state().side.size()) {
            obey(game_, player, *command);
        }
    }
    keep_together(game_);
    for (Entity& entity : now.entities) { act(game_, entity); }
    move_all(game_);
    land_shots(game_);
    if (now.siege.is_on) { run_siege(game_); }
    game_.settle_entities();
    find_paths(game_);
    count_supply(game_);
    if (now.tick % ticks_between_growths == 0) { spread_creep(game_); }
    if (now.tick % ticks_between_looks == 0) { look_around(game_); }
    decide_winner();
    publish();
}

void Match::step() {
    if (world_.next_tick()) { world_.play_next(); }
    for (PlayerId player = 0; player < state().players(); ++player) {
        Side& side = game_.state.side[player];
        if (!is_time_to_think(side.level, state().tick + 3 * player)) { continue; }
        const Knowledge known = knowledge_of(player, rules(), state(), frame());
        for (const Command& command : think(known, side.plan)) { submit(player, encode(command)); }
    }
    play_tick();
    world_.look_ahead();
}

Frame Match::settled_frame() const {
    World settled = world_;
    if (settled.next_tick()) { settled.play_next(); }
    return settled.frame();
}

std::uint64_t Match::hash() const {
    std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a
    const auto add = [&](Bytes bytes) {
        for (const std::uint8_t byte : bytes) { hash = (hash ^ byte) * 0x100000001B3; }
    };
    add(archived(state()));
    add(game_.creep.values());
    add(game_.passability.costs(Locomotion::wheels).values());
    return hash;
}

} // namespace craterline::sim
