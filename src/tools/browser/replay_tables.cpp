#include "tools/browser/replay_tables.hpp"

#include <fmt/core.h>

#include "client/viewer/timeline_bar.hpp"
#include "formats/byte_reader.hpp"
#include "formats/starcraft/code_page.hpp"
#include "io/maps/map_facts.hpp"
#include "io/replay/replay_facts.hpp"
#include "io/type_table.hpp"

namespace craterline::browse {
namespace {

constexpr double frame_ms = 42; // at the fastest speed, which games are played and timed at
constexpr std::uint8_t build = 0x0C, train = 0x1F, morph = 0x23, morph_building = 0x35, chat = 0x5C;

std::string name_of(const Replay& replay, int ReplayPlayer::* key, int number) {
    const auto player = std::ranges::find(replay.players, number, key);
    return player == replay.players.end() ? fmt::format("Observer {}", number) : player->name;
}

PlacedTable players_of(const Replay& replay) {
    const ReplayFacts facts = facts_of(replay);
    const double minutes = std::max(facts.frames, 1) * frame_ms / 60'000;
    std::vector<Row> rows;
    rows.reserve(facts.players.size());
    for (const PlayerFacts& player : facts.players) {
        rows.push_back({player.name + (player.computer ? " (computer)" : ""), std::string(player.race),
                        std::to_string(player.team), std::to_string(player.slot),
                        fmt::format("{:.0f}", player.commands / minutes)});
    }
    Table table{"Players", {{"Name", 18}, {"Race", 7}, {"Team", 5, true}, {"Slot", 4, true}, {"APM", 5, true}}};
    table.fill(std::move(rows));
    return {std::move(table)};
}

PlacedTable build_orders_of(const Replay& replay, const UnitTypes& types) {
    PlacedTable orders{{"Build orders", {{"Time", 5, true}, {"Player", 9}, {"Unit", 22}, {"Order", 6}}}};
    std::vector<Row> rows;
    for (const ReplayCommand& command : replay.commands) {
        const bool builds = command.opcode == build;
        const bool morphs = command.opcode == morph || command.opcode == morph_building;
        if ((!builds && !morphs && command.opcode != train) || command.payload.size() < (builds ? 7U : 2U)) {
            continue;
        }
        const std::string name = starcraft_type_name(load_u16(&command.payload[builds ? 5 : 0]));
        const UnitTraits* type = types.find(name);
        const char* const way = morphs ? "morph" : "train";
        rows.push_back({clock_text(command.frame, frame_ms), name_of(replay, &ReplayPlayer::id, command.player_id),
                        type ? type->label : name, builds ? "build" : way});
        orders.places.emplace_back();
        if (builds) {
            orders.places.back() =
                MapRect::at(corner_of({load_u16(&command.payload[1]), load_u16(&command.payload[3])}),
                            type ? type->size : Size{tile_side, tile_side});
        }
    }
    orders.table.fill(std::move(rows));
    return orders;
}

PlacedTable chat_of(const Replay& replay) {
    std::vector<Row> rows;
    for (const ReplayCommand& command : replay.commands) {
        if (command.opcode != chat || command.payload.empty()) { continue; }
        // The command belongs to whoever saved the replay, and names the slot that spoke.
        rows.push_back({clock_text(command.frame, frame_ms), name_of(replay, &ReplayPlayer::slot, command.payload[0]),
                        display_text(before_nul(as_text(command.payload.subspan(1))))});
    }
    Table table{"Chat", {{"Time", 5, true}, {"Player", 9}, {"Message", 60}}};
    table.fill(std::move(rows));
    return {std::move(table)};
}

} // namespace

std::vector<PlacedTable> tables_of(const Replay& replay, const UnitTypes& types) {
    return {players_of(replay), build_orders_of(replay, types), chat_of(replay)};
}

std::string length_of(const Replay& replay) { return clock_text(replay.frames, frame_ms); }

} // namespace craterline::browse
