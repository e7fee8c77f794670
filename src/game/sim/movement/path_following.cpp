#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int crawl_percent = 25;
constexpr int longest_straight = 200 * fine; // that is walked without asking for the quickest way
constexpr int ticks_between_checks = 24;
constexpr int smallest_field = 150; // squares; wheels that craters have ringed in more tightly crawl out

void start_route(Game& game, Entity& entity, Spot goal, bool marches) {
    const bool is_straight = !marches && within(goal - entity.at, longest_straight) &&
                             game.passability.line_cost(game.kind_of(entity).locomotion, entity.at, goal);
    const int stalls = entity.route.active ? entity.route.stalls : 0;
    entity.route = {.active = true,
                    .wanted = !is_straight,
                    .goal = goal,
                    .checkpoint = entity.at,
                    .checked = game.state.tick,
                    .stalls = stalls,
                    .marches = marches};
    if (is_straight) { entity.route.points = {goal}; }
}

int paced_speed(const Game& game, const Entity& entity) {
    const int own = speed_of(game, entity);
    return entity.route.marches && entity.pace != 0 ? std::min(own, entity.pace) : own;
}

// False when it should give up.
bool check_progress(Game& game, Entity& entity) {
    Route& route = entity.route;
    if (game.state.tick < route.checked + ticks_between_checks) { return true; }
    const bool has_stalled = within(entity.at - route.checkpoint, paced_speed(game, entity) * ticks_between_checks / 6);
    route.stalls = has_stalled ? route.stalls + 1 : 0;
    route.checkpoint = entity.at;
    route.checked = game.state.tick;
    if (route.stalls % 4 == 3) { route.wanted = true; }
    return route.stalls < (within(route.points.front() - entity.at, 160 * fine) ? 2 : 20);
}

// A crowd cannot all pass through one point, and pushes some of its members round corners.
void mind_the_way(Game& game, Entity& entity) {
    Route& route = entity.route;
    const Locomotion by = game.kind_of(entity).locomotion;
    const auto is_clear = [&](Spot to) {
        return by == Locomotion::air || game.passability.line_cost(by, entity.at, to).has_value();
    };
    const int phase = (game.state.tick + entity.id) % 12;
    const std::size_t count = route.points.size();
    if (count > 1 && phase % 3 == 0 && within(route.points.back() - entity.at, 64 * fine) &&
        is_clear(route.points[count - 2])) {
        route.points.pop_back();
    } else if (phase == 1 && !is_clear(route.points.back())) {
        route.wanted = route.is_local = true;
    }
}

bool crosses_change(const Game& game, const Entity& entity) {
    const Locomotion by = game.kind_of(entity).locomotion;
    Spot from = entity.at;
    for (auto to = entity.route.points.rbegin(); to != entity.route.points.rend(); from = *to++) {
        const TilePoint a = tile_of(from);
        const TilePoint b = tile_of(*to);
        const TileRect box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
        if (std::ranges::none_of(game.changed_ground, [&](TileRect change) { return change.overlaps(box); })) {
            continue;
        }
        const std::optional<int> cost = game.passability.line_cost(by, from, *to);
        if (!cost || *cost > 16 * game.passability.least_cost(by) * 3 / 2) { return true; }
    }
    return false;
}

struct Request {
    Entity* entity;
    Locomotion by;
    Spot goal;
    Id march;
};

// Gives the square to find a path to, unless it has dealt with the request itself.
std::optional<Square> prepare(Game& game, const Request& request) {
    Passability& passability = game.passability;
    Route& route = request.entity->route;
    const Square start = square_of(request.entity->at);
    const int region = passability.region(request.by, start);
    const bool is_ringed_in =
        request.by == Locomotion::wheels && passability.region_size(request.by, region) < smallest_field;
    if (region == 0 || is_ringed_in) {
        const int goal_region =
            passability.region(request.by, passability.nearest(request.by, route.goal).value_or(start));
        std::vector<Spot> points = way_out(passability, request.by, start, goal_region);
        if (region == 0 || !points.empty()) {
            route.escaping = !points.empty();
            route.points = std::move(points);
            route.wanted = route.is_local = false;
            return std::nullopt;
        }
    }
    if (route.is_local && passability.region(request.by, square_of(request.goal)) != region) {
        route.is_local = false;
        return std::nullopt;
    }
    return passability.nearest(request.by, request.goal, region);
}

void take_path(Game& game, const Request& request, Square end) {
    Route& route = request.entity->route;
    std::vector<Spot> points = game.paths.path_from(request.entity->at);
    if (!points.empty() && end == square_of(request.goal)) { points.front() = request.goal; }
    route.points.resize(route.is_local ? route.points.size() - 1 : 0);
    route.points.insert(route.points.end(), points.begin(), points.end());
    route.wanted = route.is_local = route.escaping = false;
}

// One way for the first request's march, which the least able of those near it can take. Any that cannot get on to it
// are left to find their own.
void lead_march(Game& game, std::span<Request> requests) {
    constexpr int widest_march = 420 * fine;
    const Request first = requests.front();
    std::vector<Request*> asking;
    MapPoint sum;
    for (Request& request : requests) {
        if (request.entity != nullptr && request.march == first.march &&
            within(request.entity->at - first.entity->at, widest_march)) {
            asking.push_back(&request);
            sum = sum + pixel_of(request.entity->at);
        }
    }
    const auto count = static_cast<int>(asking.size());
    const Spot middle = spot_of({sum.x / count, sum.y / count});
    const auto is_free = [&](const Request* request) {
        return request->by == Locomotion::air ||
               game.passability.cost(request->by, square_of(request->entity->at)) != 0;
    };
    const Request leader = *std::ranges::min(asking, {}, [&](const Request* request) {
        const bool is_able = request->by != Locomotion::feet;
        return std::tuple(!is_free(request), request->by == Locomotion::air, is_able,
                          squared(request->entity->at - middle));
    });

    Spot start = leader.by == Locomotion::air ? middle : leader.entity->at;
    std::vector<Spot> way{leader.goal};
    if (leader.by != Locomotion::air && is_free(&leader)) {
        if (game.passability.line_cost(leader.by, start, middle)) { start = middle; }
        const int region = game.passability.region(leader.by, square_of(start));
        const Square end = game.passability.nearest(leader.by, leader.goal, region).value_or(square_of(start));
        game.paths.aim(leader.by, end, square_of(start));
        way = game.paths.path_from(start);
        if (end == square_of(leader.goal)) { way.front() = leader.goal; }
    }
    // Where the way ends short of the goal, those who can walk there go by themselves, and flyers fly on.
    const Spot shortfall = leader.goal - way.front();
    const auto walks_further = [&](const Request* request) {
        return shortfall != Spot{} && request->by != Locomotion::air &&
               game.passability.region(request->by, square_of(leader.goal)) ==
                   game.passability.region(request->by, square_of(request->entity->at));
    };
    std::vector<Entity*> members;
    for (Request* request : asking) {
        request->march = 0;
        if (is_free(request) && !walks_further(request)) { members.push_back(request->entity); }
    }
    lead_along(game, members, start, way);
    for (Request* request : asking) {
        Route& route = request->entity->route;
        if (route.wanted) { continue; }
        if (request->by == Locomotion::air) {
            route.points.front() = game.kept_on_map(route.points.front() + shortfall);
        }
        request->entity = nullptr;
    }
}

std::vector<Request> gather_requests(Game& game) {
    std::vector<Request> requests;
    for (Entity& entity : game.state.entities) {
        Route& route = entity.route;
        const Locomotion by = game.kind_of(entity).locomotion;
        if (!game.changed_ground.empty() && by != Locomotion::air && !route.escaping && !route.points.empty() &&
            crosses_change(game, entity)) {
            route.wanted = true;
            route.is_local = false;
        }
        if (route.wanted) {
            const Id march =
                route.marches && !route.is_local && !entity.orders.empty() ? entity.orders.front().march : 0;
            requests.push_back({&entity, by, route.is_local ? route.points.back() : route.goal, march});
        }
    }
    game.changed_ground.clear();
    return requests;
}

} // namespace

int speed_of(const Game& game, const Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const int speed = kind.speed * (100 + game.bonus_of(entity.owner, kind).speed_percent) / 100;
    if (kind.flies()) { return speed; }
    int percent = game.passability.percent(kind.locomotion, square_of(entity.at));
    if (kind.regrows && kind.role == Role::fighter && game.creep[tile_of(entity.at)] != 0) {
        percent = percent * game.rules.creep_speed_percent / 100;
    }
    return speed * (percent == 0 ? crawl_percent : percent) / 100;
}

Progress walk_to(Game& game, Entity& entity, Spot goal, int near, bool marches) {
    Route& route = entity.route;
    const Kind& kind = game.kind_of(entity);
    const auto end = [&](Progress how) {
        route = {};
        return how;
    };
    if (within(goal - entity.at, near)) { return end(Progress::arrived); }
    if (kind.stands() || kind.is_dug_in()) { return Progress::stuck; }
    if (kind.flies() && !marches) {
        route = {};
        entity.step = at_most(goal - entity.at, speed_of(game, entity));
        return Progress::going;
    }
    // The further off a moving goal is, the less its moves matter.
    if (!route.active || route.marches != marches ||
        !within(goal - route.goal, std::max(length(goal - entity.at) / 3, 12 * fine))) {
        start_route(game, entity, goal, marches);
    }
    while (!route.points.empty() && !route.is_local &&
           within(route.points.back() - entity.at, route.points.size() == 1 ? 2 * fine : 5 * fine)) {
        route.points.pop_back();
    }
    if (route.points.empty()) {
        if (std::exchange(route.escaping, false)) { route.wanted = true; }
        if (route.wanted) { return Progress::going; }
        if (marches) { return end(Progress::arrived); }
        return end(within(route.goal - entity.at, 3 * fine) ? Progress::going : Progress::stuck);
    }
    if (!kind.flies() && !check_progress(game, entity)) { return end(Progress::stuck); }
    if (!route.escaping && !route.wanted) { mind_the_way(game, entity); }
    entity.step = at_most(route.points.back() - entity.at, paced_speed(game, entity));
    return Progress::going;
}

// A tick does only so much searching, and the rest wait for the next.
void find_paths(Game& game) {
    std::vector<Request> requests = gather_requests(game);
    if (requests.empty()) { return; }
    std::ranges::rotate(requests, requests.begin() + game.roll(static_cast<int>(requests.size())));

    int budget = std::max(6000, 10 * static_cast<int>(game.state.entities.size()));
    for (auto first = requests.begin(); first != requests.end() && budget > 0;
         ++first, budget -= 20 + game.paths.take_work()) {
        if (first->entity != nullptr && first->march != 0) { lead_march(game, {first, requests.end()}); }
        if (first->entity != nullptr && first->by == Locomotion::air) {
            std::exchange(first->entity, nullptr)->route = {};
        }
        const std::optional<Square> end = first->entity ? prepare(game, *first) : std::nullopt;
        if (!end) { continue; }
        const Request leader = *first;
        const int region = game.passability.region(leader.by, *end);
        game.paths.aim(leader.by, *end, square_of(leader.entity->at));
        for (Request& other : std::span(first, requests.end())) {
            if (other.entity != nullptr && other.march == 0 && other.by == leader.by && other.goal == leader.goal &&
                game.passability.region(other.by, square_of(other.entity->at)) == region) {
                take_path(game, other, *end);
                other.entity = nullptr;
            }
        }
    }
    game.paths.take_work();
}

} // namespace craterline::sim
