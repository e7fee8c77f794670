#include "io/maps/map_input.hpp"

#include <fmt/core.h>

#include "io/live_game.hpp"
#include "io/type_table.hpp"

namespace craterline {
namespace {

class OneTick final : public TickSource {
public:
    explicit OneTick(TickReport report) : report_(std::move(report)) {}

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        return std::exchange(report_, std::nullopt);
    }
    bool ended() const override { return !report_; }

private:
    std::optional<TickReport> report_;
};

std::vector<Player> players_of(const StarcraftMap& map) {
    std::vector<Player> players;
    for (int owner = 0; owner < starcraft_neutral_player; ++owner) {
        if (std::ranges::count(map.units, owner, &PlacedUnit::owner) != 0) {
            players.push_back({static_cast<PlayerId>(owner), fmt::format("Player {}", owner), map.colors[owner]});
        }
    }
    for (const ReplayPlayer& named : map.replay ? std::span(map.replay->players) : std::span<const ReplayPlayer>()) {
        if (const auto player = std::ranges::find(players, named.slot, &Player::id); player != players.end()) {
            player->name = named.name;
        }
    }
    return players;
}

} // namespace

Result<Input> input_of(const std::string& name, const StarcraftMap& map, const FileTree& data) {
    CRL_TRY(auto types, load_unit_types(data));

    TickReport start{.units = std::vector<UnitReport>()};
    for (const PlacedUnit& placed : map.units) {
        start.units->push_back(
            {.id = static_cast<UnitId>(start.units->size()),
             .type = &types->named(starcraft_type_name(placed.type)),
             .at = position_of(placed.at),
             .owner = placed.owner == starcraft_neutral_player ? neutral : static_cast<PlayerId>(placed.owner),
             .health = placed.health,
             .flying = placed.lifted ? std::optional(true) : std::nullopt,
             .cloaked = placed.cloaked,
             .burrowed = placed.burrowed,
             .hallucination = placed.hallucination});
    }
    const Setting setting{std::make_shared<Terrain>(map.terrain), types, players_of(map)};
    return Input{name, map.replay ? InputKind::replay : InputKind::map,
                 std::make_unique<LiveGame>(setting, std::make_unique<OneTick>(std::move(start)), map.creep)};
}

Result<Input> input_of(const std::string& name, const TiledMap& map, const FileTree& data) {
    CRL_TRY(auto types, load_unit_types(data));

    TickReport start{.units = std::vector<UnitReport>()};
    for (const auto& [type, places] : {std::pair("crystals", &map.crystals), std::pair("vent", &map.vents)}) {
        for (const MapPoint at : *places) {
            start.units->push_back(
                {.id = static_cast<UnitId>(start.units->size()), .type = &types->named(type), .at = position_of(at)});
        }
    }
    const Setting setting{std::make_shared<Terrain>(map.terrain), types, {}};
    return Input{
        name, InputKind::map,
        std::make_unique<LiveGame>(setting, std::make_unique<OneTick>(std::move(start)), std::vector<TilePoint>())};
}

} // namespace craterline
