#pragma once

#include "scene/snapshot.hpp"
#include "scene/world.hpp"

namespace craterline::test {

constexpr Pixel red = opaque(0xFF0000), green = opaque(0x00FF00), blue = opaque(0x0000FF), yellow = opaque(0xFFFF00);

// The middle of a tile.
constexpr MapPosition on_tile(int x, int y) { return position_of({x * tile_side + 16, y * tile_side + 16}); }

inline Terrain flat_terrain(Size tiles = {48, 32}) {
    return terrain_from_tiles(TileGrid<TerrainKind>(tiles, TerrainKind::dirt), TileGrid<std::uint8_t>(tiles));
}

// A game for a test to report to. Player 0 is red and 1 blue; 2 has no units, and shares the sight of 0.
class TestGame {
public:
    explicit TestGame(Terrain terrain = flat_terrain()) : world_(setting_on(std::move(terrain))) {}

    const UnitTraits* type(std::string_view name) const { return &frame().setting.types->named(name); }
    UnitReport unit(UnitId id, std::string_view name, PlayerId owner, MapPosition at) const {
        return {.id = id, .type = type(name), .at = at, .owner = owner};
    }

    void report(const TickReport& report) { world_.advance(report); }
    void report(Tick tick, std::vector<UnitReport> units) { report({.tick = tick, .units = std::move(units)}); }
    World& world() { return world_; }
    const Frame& frame() const { return world_.frame(); }
    Snapshot seen(std::optional<PlayerId> viewer = {}, double later = 0) const {
        return seen_by(frame(), viewer, frame().tick + later);
    }

private:
    static Setting setting_on(Terrain terrain) {
        const auto types = std::make_shared<UnitTypes>();
        types->define({.name = "trooper", .size = {16, 16}, .sight = 4 * tile_side});
        types->define(
            {.name = "gunship", .size = {32, 32}, .sight = 4 * tile_side, .elevation = air_elevation, .flyer = true});
        types->define({.name = "depot", .size = {96, 64}, .sight = 2 * tile_side, .building = true});
        types->define({.name = "radar", .sight = 6 * tile_side, .detector = true});
        return {std::make_shared<Terrain>(std::move(terrain)),
                types,
                {{0, "Red", red}, {1, "Blue", blue}, {2, "Guest", green, mask_of(0)}}};
    }

    World world_;
};

} // namespace craterline::test
