#include "view/action_finder.hpp"

namespace craterline {
namespace {

struct Interest {
    MapPosition at;
    int weight;
};

int weight_of(const SeenUnit& unit) {
    if (unit.presence == Presence::undetected) { return 0; }
    if (unit.presence == Presence::dying) { return unit.action_age < 24 ? 400 : 0; }
    if (unit.action == Action::attack) { return 600; }
    if (unit.owner == neutral || unit.presence == Presence::remembered) { return 1; }
    return unit.action == Action::move ? 30 : 20;
}

std::vector<Interest> interests_in(const Snapshot& seen) {
    std::vector<Interest> interests;
    const MapRect map = MapRect::of(seen.terrain->pixels());
    const auto add = [&](MapPosition at, int weight) {
        if (weight > 0 && map.contains(pixel_at(at))) { interests.push_back({at, weight}); }
    };
    for (const SeenUnit& unit : seen.units) { add(unit.stance.at, weight_of(unit)); }
    for (const SeenEffect& effect : seen.effects) { add(effect.at, effect.lasts || effect.age < 24 ? 100 : 0); }
    return interests;
}

// Of those at most `reach` tiles from a tile, by a table of running sums.
TileRect heaviest_window(const std::vector<Interest>& interests, Size tiles, TilePoint reach) {
    TileGrid<std::int64_t> sums({tiles.width + 1, tiles.height + 1});
    for (const Interest& interest : interests) { sums[tile_at(interest.at) + TilePoint{1, 1}] += interest.weight; }
    for_each_point(TileRect::at({1, 1}, tiles), [&](TilePoint t) {
        sums[t] += sums[{t.x - 1, t.y}] + sums[{t.x, t.y - 1}] - sums[{t.x - 1, t.y - 1}];
    });

    TileRect best;
    std::int64_t most = 0;
    for_each_point(TileRect::of(tiles), [&](TilePoint t) {
        const TileRect w =
            TileRect{t.x - reach.x, t.y - reach.y, t.x + reach.x + 1, t.y + reach.y + 1}.clipped(TileRect::of(tiles));
        const std::int64_t weight =
            sums[{w.right, w.bottom}] - sums[{w.left, w.bottom}] - sums[{w.right, w.top}] + sums[w.corner()];
        if (weight > most) {
            most = weight;
            best = w;
        }
    });
    return best;
}

MapPosition busiest_place(const Snapshot& seen, Size span) {
    const std::vector<Interest> interests = interests_in(seen);
    // Less than the whole view, so that what is found does not sit at its edges.
    const TilePoint reach{span.width / 3 / tile_side, span.height / 3 / tile_side};
    const TileRect window = heaviest_window(interests, seen.terrain->tiles(), reach);

    Point<MapPixels, double> sum;
    double total = 0;
    for (const auto& [at, weight] : interests) {
        if (!window.contains(tile_at(at))) { continue; }
        sum = sum + Point<MapPixels, double>{static_cast<double>(at.x) * weight, static_cast<double>(at.y) * weight};
        total += weight;
    }
    const Size map = seen.terrain->pixels();
    if (total == 0) { return position_of({map.width / 2, map.height / 2}); }
    return {static_cast<float>(sum.x / total), static_cast<float>(sum.y / total)};
}

} // namespace

Camera camera_on_action(const Snapshot& seen, Zoom zoom, Size size) {
    const Size span{round_to_int(size.width / zoom.factor()), round_to_int(size.height / zoom.factor())};
    return Camera::centred_on(busiest_place(seen, span), zoom, size).kept_on(seen.terrain->tiles());
}

} // namespace craterline
