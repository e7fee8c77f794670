#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int ticks_between_orders = 48;
constexpr int most_besiegers = 400, most_monsters = 6;
constexpr int richest_wave = 60'000;
constexpr int least_march = 1100 * fine;
constexpr int guarded_reach = 640 * fine; // round the base

int worth_of(const Kind& kind) {
    return kind.role == Role::monster ? kind.health / 2 : std::max(kind.ore + kind.gas, 1);
}

// The nearest few sites that are out of sight of the base, and from which it can be walked to.
Spot place_to_gather(Game& game) {
    const Spot home = game.state.side[besieged].home;
    const auto region_at = [&](Spot at) {
        return game.passability.region(Locomotion::feet,
                                       game.passability.nearest(Locomotion::feet, at).value_or(square_of(at)));
    };
    std::vector<std::tuple<std::int64_t, int, int>> places;
    for (const MapPoint site : game.state.sites) {
        if (!within(spot_of(site) - home, least_march) && region_at(spot_of(site)) == region_at(home)) {
            places.emplace_back(squared(spot_of(site) - home), site.x, site.y);
        }
    }
    if (places.empty()) { return game.state.side[besieger].home; }
    std::ranges::sort(places);
    const auto [distance, x, y] = places[game.roll(std::min(static_cast<int>(places.size()), 3))];
    return spot_of({x, y});
}

// Cheapest first.
std::vector<int> fighters_of(const Rules& rules, const Faction& faction) {
    std::vector<int> fighters;
    for (const int building : rules.kinds[faction.worker].makes) {
        std::ranges::copy_if(rules.kinds[building].makes, std::back_inserter(fighters), [&](int kind) {
            return rules.kinds[kind].role == Role::fighter && rules.kinds[kind].weapon.damage > 0;
        });
    }
    std::ranges::sort(fighters, {}, [&](int kind) { return std::pair(worth_of(rules.kinds[kind]), kind); });
    return fighters;
}

void send_wave(Game& game) {
    const Waves& waves = game.rules.waves;
    Siege& siege = game.state.siege;
    int purse = waves.worth;
    for (int wave = 0; wave < std::min(siege.wave, 1000); ++wave) {
        purse = std::min(purse + purse * waves.growth / 100, richest_wave);
    }
    ++siege.wave;
    siege.next_wave = game.state.tick + waves.every;
    auto room = most_besiegers - std::ranges::count(game.state.entities, besieger, &Entity::owner);
    const auto send = [&](int kind, Spot from) {
        const int heading = game.roll(360);
        if (room-- > 0) { game.spawn(kind, besieger, from + along(heading, game.roll(96 * fine))); }
    };
    const Spot from = place_to_gather(game);
    // A dearer kind joins every other wave.
    const std::vector<int> fighters = fighters_of(game.rules, game.rules.factions[game.state.side[besieger].faction]);
    const int choices = std::min(static_cast<int>(fighters.size()), 1 + siege.wave / 2);
    while (purse > 0 && choices > 0 && room > 0) {
        const int kind = fighters[game.roll(choices)];
        purse -= worth_of(game.rules.kinds[kind]);
        send(kind, from);
    }
    const bool has_monster = !waves.monsters.empty() && siege.wave % waves.monster_every == 0;
    game.events.push_back({Event::Kind::wave, from, besieger, has_monster ? 1 : 0});
    if (!has_monster) { return; }
    // Each in turn, and then ever more of the last. They gather apart, since they crush their friends too.
    const int turn = siege.wave / waves.monster_every - 1;
    const int last = static_cast<int>(waves.monsters.size()) - 1;
    const Spot aside = from + with_length(from - game.state.side[besieged].home, 260 * fine);
    for (int count = std::clamp(turn - last + 1, 1, most_monsters); count > 0; --count) {
        send(waves.monsters[std::min(turn, last)], aside);
    }
}

void count_the_fallen(Game& game) {
    Siege& siege = game.state.siege;
    for (const Entity& entity : game.state.entities) {
        if (entity.health > 0) { continue; }
        if (entity.owner == besieger && game.state.winner == undecided) {
            const int worth = worth_of(game.kind_of(entity));
            siege.score = std::min(siege.score + worth, limits::last_tick - richest_wave);
            game.state.side[besieged].ore += worth * game.rules.waves.bounty_percent / 100;
        }
        if (entity.id == siege.hero) {
            siege.hero = 0;
            siege.hero_returns = game.state.tick + game.rules.waves.hero_returns;
        }
    }
}

template <class Suits>
const Entity* nearest_to(const Game& game, Spot place, Suits suits) {
    const Entity* nearest = nullptr;
    for (const Entity& entity : game.state.entities) {
        if (entity.health > 0 && (nearest == nullptr || squared(entity.at - place) < squared(nearest->at - place)) &&
            suits(entity)) {
            nearest = &entity;
        }
    }
    return nearest;
}

// The waves make for the nearest building, and a hero with nothing to do for whatever is seen near the base.
void give_orders(Game& game) {
    for (Entity& entity : game.state.entities) {
        const bool is_hero = entity.id == game.state.siege.hero;
        if (!entity.orders.empty() || entity.foe != 0 || (entity.owner != besieger && !is_hero)) { continue; }
        const Entity* goal = nearest_to(game, entity.at, [&](const Entity& other) {
            return is_hero
                       ? other.owner == besieger && within(other.at - game.state.side[besieged].home, guarded_reach) &&
                             game.sees(besieged, other)
                       : other.owner == besieged && game.kind_of(other).stands();
        });
        if (goal) { give_order(entity, {Order::Kind::attack_move, goal->at, {}, 0, 96 * fine}); }
    }
}

} // namespace

void run_siege(Game& game) {
    Siege& siege = game.state.siege;
    count_the_fallen(game);
    if (game.state.winner != undecided) { return; }
    const Side& side = game.state.side[besieged];
    const std::optional<int> hero = game.rules.factions[side.faction].hero;
    if (hero && siege.hero == 0 && game.state.tick >= siege.hero_returns) {
        const Spot outwards = game.state.side[besieger].home - side.home;
        Entity& born = game.spawn(*hero, besieged, side.home + with_length(outwards, 130 * fine));
        born.heading = born.aim = heading_of(outwards);
        siege.hero = born.id;
    }
    if (game.state.tick >= siege.next_wave) { send_wave(game); }
    if (game.state.tick % ticks_between_orders == 0) { give_orders(game); }
}

} // namespace craterline::sim
