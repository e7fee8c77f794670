#pragma once

#include "view/top_down/sprite_layer.hpp"

namespace craterline {

constexpr int pick_radius = 4; // screen pixels

// The unit with the topmost pixel at `point` whose alpha is at least 128, or else with the nearest such pixel within
// `pick_radius`. Only units that are alive and plainly seen count.
std::optional<UnitId> pick_among(std::span<const DrawItem> items, std::span<const SpriteLayer::Origin> origins,
                                 ScreenPoint point);

} // namespace craterline
