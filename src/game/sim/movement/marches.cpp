// How a group travels. It shares one way, and each member keeps to a slot beside that: short weapons in front, in ranks
// that close up where the way is narrow. Those who get ahead slow down until the rest are with them.
#include <ranges>

#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int elbow_room = 7 * fine;
constexpr int most_files = 14;
constexpr int longest_link = 170 * fine; // between two of one march
constexpr int ticks_between_paces = 4;

int rank_class(const Kind& kind) {
    constexpr int class_width = 60;
    return kind.weapon.damage == 0 ? INT32_MAX : kind.weapon.range / class_width;
}

// Of those on the ground, or of those in the air. Each keeps its side of the others, so that few paths cross.
void assign_slots(Game& game, std::vector<Entity*> units, Spot ahead) {
    if (units.empty()) { return; }
    const auto count = static_cast<int>(units.size());
    const int ranks = ceil_div(count, std::clamp(root_of(3 * std::int64_t{count}), 4, most_files));
    std::ranges::sort(units, {}, [&](const Entity* unit) {
        return std::tuple(rank_class(game.kind_of(*unit)), -dot(unit->at, ahead), unit->id);
    });
    const auto room_of = [&](const Entity* unit) { return 2 * game.kind_of(*unit).radius() + elbow_room; };
    int depth = 0;
    for (int index = 0; index < ranks; ++index) {
        const std::span rank(units.begin() + index * count / ranks, units.begin() + (index + 1) * count / ranks);
        std::ranges::sort(rank, {},
                          [&](const Entity* unit) { return std::pair(dot(unit->at, right_of(ahead)), unit->id); });
        int across = 0;
        int deepest = 0;
        for (const Entity* unit : rank) {
            across -= room_of(unit) / 2;
            deepest = std::max(deepest, room_of(unit));
        }
        for (Entity* unit : rank) {
            unit->orders.front().slot = {across + room_of(unit) / 2, -depth - deepest / 2};
            across += room_of(unit);
        }
        depth += deepest;
    }
    // The odd 256th keeps any from being none.
    for (Entity* unit : units) { unit->orders.front().slot.y = (unit->orders.front().slot.y + depth / 2) | 1; }
}

// A point of the way, and which way it leads there.
struct Station {
    Spot at, ahead;
};

// Evenly spaced, and turning gradually.
std::vector<Station> stations_along(Spot start, std::span<const Spot> way) {
    constexpr int spacing = 64 * fine;
    std::vector<Spot> places{start};
    for (const Spot corner : std::views::reverse(way)) {
        const Spot from = places.back();
        const int steps = std::max(length(corner - from) / spacing, 1);
        for (int step = 1; step <= steps; ++step) { places.push_back(from + scaled(corner - from, step, steps)); }
    }
    std::vector<Station> stations;
    for (std::size_t i = 1; i < places.size(); ++i) {
        const std::size_t onward = std::min(i + 2, places.size() - 1);
        const Spot way_there = places[onward] - places[onward - std::min<std::size_t>(onward, 6)];
        stations.push_back({places[i], way_there == Spot{} ? Spot{0, fine} : way_there});
    }
    return stations;
}

class Marcher {
public:
    Marcher(const Game& game, const Entity& entity)
        : game_(game), by_(game.kind_of(entity).locomotion), slot_(entity.orders.front().slot), last_(entity.at) {}

    // A point for each station, the next one last. None if it cannot get on to the way.
    std::vector<Spot> route_by(std::span<const Station> stations) {
        std::size_t next = 0;
        std::size_t passed_over = 0;
        while (next + 1 < stations.size() && dot(stations[next].at - last_, stations[next].ahead) <= 0) { ++next; }
        for (; next < stations.size(); ++next) {
            const Station& station = stations[next];
            const bool is_last = next + 1 == stations.size();
            // It ends short of the stations that lie ahead of its slot.
            if (!is_last && slot_.y < 0 && within(stations.back().at - station.at, -slot_.y + 32 * fine) &&
                is_clear(station.at, stations.back().at) && is_clear(last_, stations.back().at)) {
                ++passed_over;
                continue;
            }
            const Spot aside = with_length(right_of(station.ahead), slot_.x);
            const Spot offset = is_last ? aside + with_length(station.ahead, slot_.y) : aside;
            if (go_beside(station.at, offset)) { continue; }
            if (next == 0 || !close_in(stations[next - 1].at) || !go_beside(station.at, offset)) { return {}; }
        }
        points_.insert(points_.end(), passed_over, last_);
        std::ranges::reverse(points_);
        return std::move(points_);
    }

private:
    bool is_clear(Spot from, Spot to) const {
        return by_ == Locomotion::air || game_.passability.line_cost(by_, from, to).has_value();
    }

    // On to the way itself, in the place of its last point if it can.
    bool close_in(Spot station) {
        if (points_.size() > 1 && is_clear(points_[points_.size() - 2], station)) {
            last_ = points_.back() = station;
            return true;
        }
        return go_beside(station, {});
    }

    // As much of the offset as there is room for.
    bool go_beside(Spot place, Spot offset) {
        constexpr int shares = 5;
        for (int share = shares; share >= 0; --share) {
            const Spot wanted = game_.kept_on_map(place + scaled(offset, share, shares));
            const Spot beyond = share == 0 ? wanted : game_.kept_on_map(wanted + with_length(offset, 8 * fine));
            if (is_clear(place, beyond) && is_clear(last_, wanted)) {
                last_ = points_.emplace_back(wanted);
                return true;
            }
        }
        return false;
    }

    const Game& game_;
    Locomotion by_;
    Spot slot_, last_;
    std::vector<Spot> points_;
};

struct Member {
    Id march;
    int left; // of its way
    Entity* entity;
};

// Up to the station that so many lie beyond. Its whole way would count bends that the others do not have to take.
int way_left(const Entity& entity, std::size_t beyond) {
    const std::vector<Spot>& points = entity.route.points;
    if (!entity.route.marches || points.empty()) { return 0; }
    std::int64_t left = 0;
    Spot from = entity.at;
    for (std::size_t count = points.size(); count > beyond; from = points[--count]) {
        left += length(points[count - 1] - from);
    }
    left += from == points.front() ? 0 : entity.orders.front().slot.y;
    return static_cast<int>(std::min<std::int64_t>(left, INT32_MAX / 2));
}

// One that is not fighting takes on the nearest of its comrades' foes, so as not to march on without them.
void join_the_fight(Game& game, Entity& entity, std::span<const Member> members) {
    std::int64_t nearest = squared(Spot{2 * notice_range(game, entity, true), 0});
    for (const Member& member : members) {
        const Entity* const foe = game.find(member.entity->foe);
        if (foe != nullptr && can_hit(game, entity, *foe) && squared(foe->at - entity.at) < nearest) {
            nearest = squared(foe->at - entity.at);
            entity.foe = foe->id;
        }
    }
}

bool is_past_the_fight(const Entity& entity, std::span<const Member> members) {
    const Spot goal = entity.orders.front().at;
    return std::ranges::none_of(members, [&](const Member& member) {
        return member.entity->foe != 0 && squared(member.entity->at - goal) < squared(entity.at - goal);
    });
}

// Under fire, nobody waits on a plain move. In an attack, those with no weapon wait, and so do those who are past it.
void set_paces(Game& game, std::span<Member> members) {
    constexpr int straggling = 300 * fine;
    constexpr int slack = 12 * fine;
    constexpr int longest_lead = 90 * fine;
    const bool is_engaged = std::ranges::any_of(members, [&](const Member& member) { return member.entity->foe != 0; });
    std::size_t beyond = SIZE_MAX; // the foremost's next station
    for (const Member& member : members) {
        const Route& route = member.entity->route;
        if (route.marches && !route.points.empty()) { beyond = std::min(beyond, route.points.size() - 1); }
    }
    for (Member& member : members) { member.left = way_left(*member.entity, beyond); }
    std::ranges::sort(members, {}, [](const Member& member) { return std::pair(member.left, member.entity->id); });
    int slowest = INT32_MAX;
    int rear = 0;
    for (const Member& member : members) {
        slowest = std::min(slowest, game.kind_of(*member.entity).speed);
        if (member.left <= members[members.size() / 2].left + straggling) { rear = member.left; }
    }
    for (const auto& [march, left, entity] : members) {
        const Kind& kind = game.kind_of(*entity);
        const int lead = std::min(rear - left - slack, longest_lead);
        // On the ground, one that stopped might stop up a choke.
        const int least = kind.flies() ? 1 : slowest * 2 / 5;
        entity->pace = lead <= 0 ? 0 : std::max(scaled({slowest, 0}, longest_lead - lead, longest_lead).x, least);
        if (is_engaged && entity->doing() == Order::Kind::move) {
            entity->pace = 0;
        } else if (is_engaged && entity->foe == 0) {
            entity->pace = kind.weapon.damage == 0 || is_past_the_fight(*entity, members) ? 1 : slowest;
            if ((game.state.tick / ticks_between_paces + entity->id) % 4 == 0) {
                join_the_fight(game, *entity, members);
            }
        }
    }
}

} // namespace

void form_marches(Game& game, std::span<Entity* const> units) {
    std::vector<Entity*> left(units.begin(), units.end());
    while (!left.empty()) {
        std::vector<Entity*> march{left.back()};
        left.pop_back();
        for (std::size_t i = 0; i < march.size(); ++i) {
            const Spot at = march[i]->at;
            const auto is_near = [&](const Entity* unit) { return within(unit->at - at, longest_link); };
            std::ranges::copy_if(left, std::back_inserter(march), is_near);
            std::erase_if(left, is_near);
        }
        if (march.size() == 1) { continue; }
        game.state.last_march = game.state.last_march % (INT32_MAX / 2) + 1;
        for (Entity* unit : march) {
            const Order::Kind last = unit->orders.back().kind; // its list may have been full
            if (last == Order::Kind::move || last == Order::Kind::attack_move) {
                unit->orders.back().march = game.state.last_march;
            }
        }
    }
}

void lead_along(Game& game, std::span<Entity* const> members, Spot start, std::span<const Spot> way) {
    const std::vector<Station> stations = stations_along(start, way);
    std::array<std::vector<Entity*>, 2> unplaced;
    for (Entity* member : members) {
        if (member->orders.front().slot == Spot{}) {
            unplaced[game.kind_of(*member).flies() ? 1 : 0].push_back(member);
        }
    }
    for (const std::vector<Entity*>& layer : unplaced) { assign_slots(game, layer, stations.front().ahead); }
    for (Entity* member : members) {
        std::vector<Spot> points = Marcher(game, *member).route_by(stations);
        if (points.empty()) { continue; }
        member->route.points = std::move(points);
        member->route.wanted = member->route.escaping = false;
    }
}

void keep_together(Game& game) {
    if (game.state.tick % ticks_between_paces != 0) { return; }
    std::vector<Member> members;
    for (Entity& entity : game.state.entities) {
        if (entity.orders.empty() || entity.orders.front().march == 0) { continue; }
        members.push_back({entity.orders.front().march, 0, &entity});
    }
    std::ranges::sort(members, {}, [](const Member& member) { return std::pair(member.march, member.entity->id); });
    for (auto first = members.begin(); first != members.end();) {
        const auto last =
            std::find_if(first, members.end(), [&](const Member& member) { return member.march != first->march; });
        set_paces(game, {first, last});
        first = last;
    }
}

} // namespace craterline::sim
