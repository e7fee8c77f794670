#pragma once

#include "draw/draw_list.hpp"
#include "game/hud/selection.hpp"
#include "view/camera.hpp"

// What a game draws on the map to help its player.
namespace craterline {

// Rally points, and orders that are queued.
void mark_orders(std::span<const sim::Entity* const> units, std::vector<Shape>& shapes);

// Where units can warp in, while a building that makes such units is selected.
void mark_fields(const Selection& selection, const sim::Match& match, std::vector<Shape>& shapes);

// What is about to be built or placed, as a ghost on its tiles.
void mark_ghost(const Selection& selection, const sim::Rules& rules, MapPoint pointer, const Camera& camera,
                Snapshot& shown, std::vector<DrawItem>& overlays);

// Red where some of those locomotions cannot go, and amber where they are slow, as far as the player knows.
void mark_driving(const Snapshot& seen, const sim::Rules& rules, std::span<const sim::Locomotion> locomotions,
                  const Camera& camera, std::vector<DrawItem>& overlays);

} // namespace craterline
