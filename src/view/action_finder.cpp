#include "view/action_finder.hpp"

namespace craterline {
namespace {

constexpr int of_attack = 600, of_death = 400, of_effect = 100, of_moving = 30, of_idle = 15, of_base = 6,
              of_scenery = 1;
constexpr float ticks_of_interest = 24; // in a death or an effect

int weight_of(const SeenUnit& unit) {
    if (unit.presence == Presence::undetected) { return 0; }
    if (unit.presence == Presence::dying) { return unit.action_age < ticks_of_interest ? of_death : 0; }
    if (unit.action == Action::attack) { return of_attack; }
    if (unit.owner == neutral || unit.presence == Presence::remembered) { return of_scenery; }
    if (unit.type->building || unit.action == Action::gather) { return of_base; }
    return unit.action == Action::move ? of_moving : of_idle;
}

} // namespace

void ActionFinder::add(const Snapshot& seen, MapRect favoured, double times) {
    const auto add_at = [&](MapPosition at, double weight) {
        if (!sums_.contains(tile_at(at))) { return; }
        weight *= favoured.contains(pixel_at(at)) ? 2 * times : times;
        Sum& sum = sums_[tile_at(at)];
        sum = {sum.weight + weight, sum.x + at.x * weight, sum.y + at.y * weight};
    };
    for (const SeenUnit& unit : seen.units) { add_at(unit.stance.at, weight_of(unit)); }
    for (const SeenEffect& effect : seen.effects) {
        add_at(effect.at, effect.lasts || effect.age < ticks_of_interest ? of_effect : 0);
    }
}

// Of those at most `reach` tiles from a tile, by a table of running sums.
TileRect ActionFinder::heaviest_window(TilePoint reach) const {
    TileGrid<double> running({sums_.size().width + 1, sums_.size().height + 1});
    for_each_point(sums_.bounds(), [&](TilePoint t) {
        running[t + TilePoint{1, 1}] = sums_[t].weight + running[{t.x, t.y + 1}] + running[{t.x + 1, t.y}] - running[t];
    });

    TileRect best;
    double most = 0;
    for_each_point(sums_.bounds(), [&](TilePoint t) {
        const TileRect w =
            TileRect{t.x - reach.x, t.y - reach.y, t.x + reach.x + 1, t.y + reach.y + 1}.clipped(sums_.bounds());
        const double weight = running[{w.right, w.bottom}] - running[{w.left, w.bottom}] - running[{w.right, w.top}] +
                              running[w.corner()];
        if (weight > most) {
            most = weight;
            best = w;
        }
    });
    return best;
}

Camera ActionFinder::camera(Zoom zoom, Size size) const {
    // Less than the whole view, so that what is found does not sit at its edges.
    const TilePoint reach{size.width / 3 / zoom.tile_pixels(), size.height / 3 / zoom.tile_pixels()};
    Sum all;
    for_each_point(heaviest_window(reach), [&](TilePoint tile) {
        all = {all.weight + sums_[tile].weight, all.x + sums_[tile].x, all.y + sums_[tile].y};
    });
    const Size tiles = sums_.size();
    const MapPosition centre =
        all.weight == 0 ? position_of({tiles.width * tile_side / 2, tiles.height * tile_side / 2})
                        : MapPosition{static_cast<float>(all.x / all.weight), static_cast<float>(all.y / all.weight)};
    return Camera::centred_on(centre, zoom, size).kept_on(tiles);
}

Camera camera_on_action(const Snapshot& seen, Zoom zoom, Size size) {
    ActionFinder finder(seen.terrain->tiles());
    finder.add(seen);
    return finder.camera(zoom, size);
}

} // namespace craterline
