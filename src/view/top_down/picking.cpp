#include "view/top_down/picking.hpp"

namespace craterline {

std::optional<UnitId> pick_among(std::span<const DrawItem> items, std::span<const SpriteLayer::Origin> origins,
                                 ScreenPoint point) {
    constexpr unsigned least_alpha = 128;
    std::optional<UnitId> picked;
    int nearest = pick_radius * pick_radius; // squared
    for (std::size_t i = 0; i < items.size(); ++i) {
        const SeenUnit* unit = origins[i].unit;
        if (unit == nullptr || unit->presence != Presence::plain) { continue; }
        for_each_point(ScreenRect::at(point, {1, 1}).grown(pick_radius).clipped(items[i].area), [&](ScreenPoint at) {
            const ScreenPoint way = at - point;
            const int distance = way.x * way.x + way.y * way.y;
            // A later item is on top, so it wins a tie.
            if (distance <= nearest && alpha_of(items[i].sprite->texel_at(at - items[i].corner).pixel) >= least_alpha) {
                nearest = distance;
                picked = unit->id;
            }
        });
    }
    return picked;
}

} // namespace craterline
