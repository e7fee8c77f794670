#include "io/recording/stored_setting.hpp"

#include <fmt/core.h>

#include "io/recording/stored_mosaic.hpp"

namespace craterline::recording {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

template <class Choice>
auto store_name(Builder& builder, std::span<const std::string_view> names, Choice choice) {
    return builder.CreateString(names[static_cast<std::size_t>(choice)]);
}

template <class Choice>
Choice choice_named(const flatbuffers::String* name, std::span<const std::string_view> names, Faults& faults) {
    const auto found = std::ranges::find(names, name->string_view());
    if (found != names.end()) { return static_cast<Choice>(found - names.begin()); }
    faults.refuse(fmt::format("the name \"{}\" is unknown", name->string_view().substr(0, limits::name_bytes)));
    return {};
}

flatbuffers::Offset<stored::Map> store_map(Builder& builder, const Terrain& terrain) {
    std::vector<Cell> kinds;
    std::vector<std::uint16_t> cells;
    for (const Cell& cell : terrain.cells.values()) {
        const bool repeats = !cells.empty() && kinds[cells.back()] == cell;
        cells.push_back(repeats ? cells.back() : std::ranges::find(kinds, cell) - kinds.begin());
        if (cells.back() == kinds.size()) { kinds.push_back(cell); }
    }
    std::vector<flatbuffers::Offset<stored::CellKind>> stored_kinds;
    for (const Cell& cell : kinds) {
        const auto kind = store_name(builder, terrain_names, cell.kind);
        const auto floor = store_name(builder, terrain_names, cell.floor);
        stored_kinds.push_back(stored::CreateCellKind(builder, kind, floor,
                                                      store_name(builder, detail_names, cell.detail), cell.level,
                                                      cell.walkable, cell.blocks_sight));
    }
    const std::vector<std::uint16_t> tile_ids(terrain.tile_ids.values().begin(), terrain.tile_ids.values().end());
    std::vector<flatbuffers::Offset<stored::Decoration>> decorations;
    decorations.reserve(terrain.decorations.size());
    for (const Decoration& placed : terrain.decorations) {
        decorations.push_back(stored::CreateDecoration(builder, placed.sprite, placed.at.x, placed.at.y, placed.color));
    }
    const ByteBuffer mosaic = terrain.mosaic ? store_mosaic(*terrain.mosaic) : ByteBuffer();
    const std::string mood(mood_names[static_cast<std::size_t>(terrain.mood)]);
    return stored::CreateMapDirect(builder, terrain.tiles().width, terrain.tiles().height, mood.c_str(), &stored_kinds,
                                   &cells, tile_ids.empty() ? nullptr : &tile_ids,
                                   decorations.empty() ? nullptr : &decorations, terrain.mosaic ? &mosaic : nullptr);
}

Terrain terrain_of(const stored::Map& map, Faults& faults) {
    const Size tiles{static_cast<int>(faults.within(map.width(), 1, limits::map_side_tiles, "the map's width")),
                     static_cast<int>(faults.within(map.height(), 1, limits::map_side_tiles, "the map's height"))};
    Terrain terrain{choice_named<Mood>(map.mood(), mood_names, faults),
                    CellGrid<Cell>({tiles.width * cells_per_tile, tiles.height * cells_per_tile})};
    std::vector<Cell> kinds;
    for (const stored::CellKind* cell : *map.cell_kinds()) {
        kinds.push_back({choice_named<TerrainKind>(cell->kind(), terrain_names, faults),
                         choice_named<TerrainKind>(cell->floor(), terrain_names, faults),
                         choice_named<TerrainDetail>(cell->detail(), detail_names, faults),
                         static_cast<std::uint8_t>(faults.within(cell->level(), 0, 2, "a cell's level")),
                         cell->walkable(), cell->blocks_sight()});
    }
    if (map.cells()->size() != terrain.cells.size().area() ||
        (map.tile_ids() != nullptr && map.tile_ids()->size() != tiles.area()) ||
        std::any_of(map.cells()->begin(), map.cells()->end(),
                    [&](std::uint16_t kind) { return kind >= kinds.size(); })) {
        faults.refuse("the map's cells do not fit its size and kinds");
        return terrain;
    }
    std::transform(map.cells()->begin(), map.cells()->end(), terrain.cells.values().begin(),
                   [&](std::uint16_t kind) { return kinds[kind]; });
    if (map.tile_ids()) {
        terrain.tile_ids = TileGrid<std::uint16_t>(tiles);
        std::copy(map.tile_ids()->begin(), map.tile_ids()->end(), terrain.tile_ids.values().begin());
    }
    if (map.mosaic()) {
        terrain.mosaic = mosaic_of({map.mosaic()->data(), map.mosaic()->size()}, tiles);
        if (!terrain.mosaic) { faults.refuse("the map's ground art is damaged"); }
    }
    if (map.decorations()) {
        for (const stored::Decoration* placed : *map.decorations()) {
            terrain.decorations.push_back({placed->sprite(), {placed->x(), placed->y()}, opaque(placed->color())});
        }
    }
    return terrain;
}

} // namespace

ByteBuffer header_of(const Setting& setting) {
    Builder builder;
    std::vector<flatbuffers::Offset<stored::Player>> players;
    players.reserve(setting.players.size());
    for (const Player& player : setting.players) {
        players.push_back(stored::CreatePlayer(builder, player.id, builder.CreateString(player.name), player.color,
                                               player.sees_with));
    }
    builder.Finish(
        stored::CreateHeaderDirect(builder, store_map(builder, *setting.terrain), &players, setting.tick_ms));
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

Setting setting_of(Bytes header, Faults& faults) {
    if (!flatbuffers::Verifier(header.data(), header.size()).VerifyBuffer<stored::Header>(nullptr)) {
        faults.refuse("the header does not follow the schema");
        return {};
    }
    const stored::Header& root = *flatbuffers::GetRoot<stored::Header>(header.data());
    Setting setting{
        std::make_shared<Terrain>(terrain_of(*root.map(), faults)), std::make_shared<UnitTypes>(), {}, root.tick_ms()};
    if (std::isnan(setting.tick_ms) || setting.tick_ms < limits::shortest_tick_ms ||
        setting.tick_ms > limits::longest_tick_ms) {
        faults.refuse("the length of a tick is out of range");
    }
    for (const stored::Player* player : *root.players()) {
        const auto id = static_cast<PlayerId>(faults.within(player->id(), 0, limits::players - 1, "a player's id"));
        if (setting.player(id)) { faults.refuse("two players have one id"); }
        if (faults.first()) { break; }
        setting.players.push_back({id, player->name()->str(), player->color(), player->sees_with()});
    }
    return setting;
}

flatbuffers::Offset<stored::Type> store_type(Builder& builder, const UnitTraits& type) {
    const auto name = builder.CreateString(type.name);
    const auto label = builder.CreateString(type.label);
    return stored::CreateType(builder, name, label, type.size.width, type.size.height, type.sight, type.elevation,
                              type.building, type.flyer, type.detector, type.resource, type.weight,
                              type.leaves ? store_name(builder, scar_names, *type.leaves) : 0, type.spell, type.worker,
                              type.auxiliary);
}

UnitTraits traits_of(const stored::Type& type, Faults& faults) {
    const auto within = [&](Value value, int least, int most) {
        return static_cast<int>(faults.within(value, least, most, "a type's trait"));
    };
    // What the types of the first release are.
    constexpr std::array workers{"rigger", "grubber", "mote", "starcraft:7", "starcraft:41", "starcraft:64"};
    constexpr std::array auxiliaries{"mine",         "floater",      "grub",         "pod",          "starcraft:13",
                                     "starcraft:14", "starcraft:35", "starcraft:36", "starcraft:42", "starcraft:59",
                                     "starcraft:73", "starcraft:85", "starcraft:97"};
    const auto is_among = [&](const auto& names) { return std::ranges::count(names, type.name()->str()) != 0; };
    return {.name = type.name()->str(),
            .label = type.label()->str(),
            .size = {within(type.width(), 1, limits::unit_side), within(type.height(), 1, limits::unit_side)},
            .sight = within(type.sight(), 0, limits::sight),
            .elevation = type.elevation(),
            .building = type.building(),
            .flyer = type.flyer(),
            .detector = type.detector(),
            .resource = type.resource(),
            .weight = within(type.weight(), 0, limits::weight),
            .leaves =
                type.leaves() ? std::optional(choice_named<ScarKind>(type.leaves(), scar_names, faults)) : std::nullopt,
            .spell = type.spell(),
            .worker = type.worker().value_or(is_among(workers)),
            .auxiliary = type.auxiliary().value_or(is_among(auxiliaries))};
}

} // namespace craterline::recording
