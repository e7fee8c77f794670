#include "tools/browser/replay_tables.hpp"

#include "io/clock_text.hpp"
#include "io/replay/orders.hpp"
#include "io/replay/replay_facts.hpp"

namespace craterline::browse {
namespace {

using replays::frame_ms;
using replays::Order;

PlacedTable players_of(const Replay& replay) {
    const ReplayFacts facts = facts_of(replay);
    std::vector<Row> rows;
    rows.reserve(facts.players.size());
    for (const PlayerFacts& player : facts.players) {
        rows.push_back({player.name + (player.computer ? " (computer)" : ""), std::string(player.race),
                        std::to_string(player.team), std::to_string(player.slot), std::to_string(player.apm),
                        std::to_string(player.eapm)});
    }
    Table table{"Players",
                {{"Name", 18}, {"Race", 7}, {"Team", 5, true}, {"Slot", 4, true}, {"APM", 5, true}, {"EAPM", 5, true}}};
    table.fill(std::move(rows));
    return {std::move(table)};
}

PlacedTable build_orders_of(const Replay& replay, std::span<const Order> orders, const UnitTypes& types) {
    PlacedTable steps{{"Build orders", {{"Time", 5, true}, {"Player", 9}, {"Unit", 22}, {"Order", 8}}}};
    std::vector<Row> rows;
    for (const Order& order : orders) {
        if (!order.is_a_step()) { continue; }
        rows.push_back({clock_text(order.frame, frame_ms), replays::name_in(replay, order.slot),
                        order.product_name(types), std::string(order.step_name())});
        steps.places.push_back(order.kind == Order::Kind::build ? std::optional(order.footprint()) : std::nullopt);
    }
    steps.table.fill(std::move(rows));
    return steps;
}

PlacedTable chat_of(const Replay& replay, std::span<const Order> orders) {
    std::vector<Row> rows;
    for (const Order& order : orders) {
        if (order.kind != Order::Kind::chat) { continue; }
        rows.push_back({clock_text(order.frame, frame_ms), replays::name_in(replay, order.slot), order.text});
    }
    Table table{"Chat", {{"Time", 5, true}, {"Player", 9}, {"Message", 60}}};
    table.fill(std::move(rows));
    return {std::move(table)};
}

} // namespace

std::vector<PlacedTable> tables_of(const Replay& replay, const UnitTypes& types) {
    const std::vector<Order> orders = replays::orders_of(replay);
    return {players_of(replay), build_orders_of(replay, orders, types), chat_of(replay, orders)};
}

std::string length_of(const Replay& replay) { return clock_text(replay.frames, frame_ms); }

} // namespace craterline::browse
