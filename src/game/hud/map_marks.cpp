#include "game/hud/map_marks.hpp"

namespace craterline {
namespace {

constexpr Pixel order_color = rgba(40, 150, 40, 150), closed_color = rgba(110, 10, 6, 120),
                slow_color = rgba(84, 56, 0, 90);

MapPosition position_at(sim::Spot at) { return position_of(sim::pixel_of(at)); }

Shape field_around(MapPosition at, int field) {
    return {.kind = ShapeKind::circle, .at = at, .radius = static_cast<float>(field), .color = opaque(0x60C8FF)};
}

ScreenRect on_screen(MapRect area, const Camera& camera) {
    const ScreenPoint from = camera.to_screen(position_of(area.corner()));
    const ScreenPoint to = camera.to_screen(position_of({area.right, area.bottom}));
    return {from.x, from.y, to.x, to.y};
}

bool is_broken(const Snapshot& seen, TilePoint tile) {
    return std::ranges::any_of(records_of(seen.scars[tile]),
                               [&](const auto& record) { return std::ranges::count(record->made_rocky, tile) != 0; });
}

Pixel driving_color(const Snapshot& seen, const sim::Rules& rules, std::span<const sim::Locomotion> locomotions,
                    CellPoint at, bool broken) {
    const Cell& cell = seen.terrain->cells[at];
    const auto kind = static_cast<std::size_t>(broken && takes_scars(cell.kind) ? TerrainKind::rocky : cell.kind);
    int slowest = 100;
    for (const sim::Locomotion by : locomotions) {
        slowest = std::min(slowest,
                           cell.walkable || is_water(cell.kind) ? rules.speeds[static_cast<std::size_t>(by)][kind] : 0);
    }
    if (slowest == 0) { return closed_color; }
    return slowest < 70 ? slow_color : 0;
}

} // namespace

void mark_orders(std::span<const sim::Entity* const> units, std::vector<Shape>& shapes) {
    for (const sim::Entity* entity : units) {
        MapPosition from = position_at(entity->at);
        for (const sim::Order& order :
             entity->orders.size() > 1 ? std::span(entity->orders) : std::span(&entity->rally, 1)) {
            if (order.kind == sim::Order::Kind::none || order.kind == sim::Order::Kind::hold) { continue; }
            shapes.push_back({.at = from, .to = position_at(order.at), .color = order_color});
            from = position_at(order.at);
            shapes.push_back({.kind = ShapeKind::circle, .at = from, .radius = 5, .color = order_color});
        }
    }
}

void mark_fields(const Selection& selection, const sim::Match& match, std::vector<Shape>& shapes) {
    const std::vector<const sim::Entity*> selected = selection.own_units();
    const auto warps_units_in = [&](const sim::Entity* building) {
        const sim::Kind& kind = match.game().kind_of(*building);
        return kind.role == sim::Role::production &&
               std::ranges::any_of(kind.makes, [&](int made) { return match.rules().kinds[made].warps_in; });
    };
    if (std::ranges::none_of(selected, warps_units_in)) { return; }
    for (const sim::Entity& entity : match.state().entities) {
        const int field = match.game().kind_of(entity).field;
        if (field > 0 && entity.owner == selected.front()->owner && entity.ticks_left == 0) {
            shapes.push_back(field_around(position_at(entity.at), field));
        }
    }
}

void mark_ghost(const Selection& selection, const sim::Rules& rules, MapPoint pointer, const Camera& camera,
                Snapshot& shown, std::vector<DrawItem>& overlays) {
    const int index = selection.pending->value;
    if (rules.kinds[index].stands()) {
        const auto [tiles, fault] = selection.site_for_pending(pointer);
        const Pixel color = fault ? rgba(100, 8, 4, 110) : rgba(8, 60, 8, 70);
        for_each_point(tiles, [&](TilePoint tile) {
            overlays.push_back(
                fill_item(on_screen(MapRect::at(corner_of(tile), {tile_side, tile_side}), camera).grown(-1), color));
        });
        // Only shapes are seen in first person.
        shown.shapes.push_back({.kind = ShapeKind::box,
                                .at = position_of(corner_of(tiles.corner())),
                                .to = position_of(corner_of(TilePoint{tiles.right, tiles.bottom})),
                                .color = opaque(fault ? 0xFF4030 : 0x50F050)});
        pointer = sim::middle_of(tiles);
        if (const int field = rules.kinds[index].field; field > 0) {
            shown.shapes.push_back(field_around(position_of(pointer), field));
        }
    }
    shown.units.push_back({.id = -1,
                           .type = &(*shown.types)[index],
                           .stance = {position_of(pointer)},
                           .color = white,
                           .elevation = air_elevation,
                           .cloak = 0.7F});
}

void mark_driving(const Snapshot& seen, const sim::Rules& rules, std::span<const sim::Locomotion> locomotions,
                  const Camera& camera, std::vector<DrawItem>& overlays) {
    TileGrid<std::uint8_t> built(seen.creep.size());
    for (const sim::Site::Standing& standing : sim::Site::known_from(seen, rules).standing) {
        for_each_point(standing.tiles.clipped(built.bounds()), [&](TilePoint tile) { built[tile] = 1; });
    }
    for_each_point(camera.tiles().clipped(built.bounds()), [&](TilePoint tile) {
        const bool broken = is_broken(seen, tile);
        for (const MapPoint corner : {MapPoint{0, 0}, {16, 0}, {0, 16}, {16, 16}}) {
            const MapPoint at = corner_of(tile) + corner;
            const Pixel color =
                built[tile] != 0 ? closed_color : driving_color(seen, rules, locomotions, cell_at(at), broken);
            if (color != 0) { overlays.push_back(fill_item(on_screen(MapRect::at(at, {16, 16}), camera), color)); }
        }
    });
}

} // namespace craterline
