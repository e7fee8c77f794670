#include "scenes/battle.hpp"

#include "base/math/hash.hpp"
#include "io/type_table.hpp"
#include "scene/world.hpp"

namespace craterline::scenes {
namespace {

constexpr Size map_tiles{256, 256};
constexpr MapPoint first_corner{1500, 1500};
constexpr Tick first_battle_tick = 1000;
constexpr double map_pixels_per_unit = 1280.0 * 800 / 430;
constexpr std::array<std::string_view, 12> army{"tank", "trooper", "skitter", "tank", "trooper", "gunship",
                                                "tank", "skitter", "rigger",  "tank", "trooper", "gunship"};

float random_share(int index, int purpose) { return unit_fraction(hash_position(index, purpose)); }

std::shared_ptr<Terrain> patchwork() {
    constexpr std::array kinds{TerrainKind::grass, TerrainKind::dirt,  TerrainKind::scrub,
                               TerrainKind::sand,  TerrainKind::grass, TerrainKind::dirt};
    TileGrid<TerrainKind> tiles(map_tiles);
    for_each_point(tiles.bounds(), [&](TilePoint at) {
        tiles[at] = kinds[hash_position((at.x + at.y / 2) / 9, at.y / 7) % kinds.size()];
    });
    return std::make_shared<Terrain>(terrain_from_tiles(tiles, TileGrid<std::uint8_t>(map_tiles)));
}

// Slanting stripes, scaled to the view so that two fifths of it are fogged at every zoom.
std::vector<TileChange> vision(int view_tiles) {
    const int period = std::max(view_tiles / 10 * 5, 5);
    std::vector<TileChange> changes;
    for_each_point(TileRect::of(map_tiles), [&](TilePoint at) {
        changes.push_back({at, (at.x + at.y / 2) % period < period * 2 / 5 ? 0U : 1U});
    });
    return changes;
}

MapPosition place_in(MapRect area, int index, int purpose) {
    return position_of(area.corner()) +
           MapPosition{random_share(index, purpose) * static_cast<float>(area.width()),
                       random_share(index, purpose + 1) * static_cast<float>(area.height())};
}

// Every unit is seen, fog or no fog, so that fog saves no drawing.
std::vector<UnitReport> armies(UnitTypes& types, MapRect area) {
    std::vector<UnitReport> units(
        static_cast<std::size_t>(static_cast<double>(area.size().area()) / map_pixels_per_unit));
    for (int i = 0; UnitReport & unit : units) {
        unit = {.id = i,
                .type = &types.named(army[i % army.size()]),
                .at = place_in(area, i, 0),
                .owner = static_cast<PlayerId>(hash_position(i, 2) % 2),
                .action = random_share(i, 3) < 0.6F ? Action::move : Action::attack,
                .heading = 360 * random_share(i, 4),
                .turret_heading = 360 * random_share(i, 5),
                .seen_by = everyone};
        ++i;
    }
    return units;
}

// Effects are not seen under fog, so they are all placed outside it.
void add_effects(Frame& frame, const UnitTraits& type, MapRect area) {
    for (int i = 0; frame.effects.size() < frame.units.size() / 10; ++i) {
        const MapPosition at = place_in(area, i, 6);
        if (frame.visible[tile_at(at)] != 0) {
            frame.effects.push_back({&type, at, std::nullopt, 2 * first_battle_tick, first_battle_tick - i % 100});
        }
    }
}

} // namespace

Result<Battle> Battle::create(const FileTree& data, Size view, Zoom zoom) {
    CRL_TRY(const auto types, load_unit_types(data));
    const Camera first{zoom, Camera{zoom}.to_screen(position_of(first_corner)), view};
    const MapPoint last_corner = pixel_at(first.to_map({view.width + 13 * frames, view.height + 7 * frames}));
    const MapRect area = MapRect{first_corner.x, first_corner.y, last_corner.x, last_corner.y}.grown(128);

    World world(Setting{patchwork(), types, {{0, "Blue", opaque(0x0C48CC)}, {1, "Red", opaque(0xF40404)}}});
    world.advance({.tick = first_battle_tick, .units = armies(*types, area), .vision = vision(first.tiles().width())});
    Frame frame = world.frame();
    std::ranges::fill(frame.explored.values(), everyone);
    frame.next_tick = first_battle_tick + frames;
    for (Unit& unit : frame.units) {
        const auto id = static_cast<int>(unit.id());
        unit.action_since -= id % 97;
        unit.missed = {};            // as if all had long been in sight
        unit.shots_are_given = true; // the scene has its own count of effects
        if (unit.action == Action::move) {
            unit.next.at = unit.now.at + MapPosition{100 * random_share(id, 8) - 50, 100 * random_share(id, 9) - 50};
        }
    }
    add_effects(frame, types->named("explosion_small"), area);
    return Battle(std::move(frame), first);
}

} // namespace craterline::scenes
