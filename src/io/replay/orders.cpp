#include "io/replay/orders.hpp"

#include <map>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "formats/byte_reader.hpp"
#include "io/replay/effective_commands.hpp"
#include "io/type_table.hpp"

namespace craterline::replays {
namespace {

using OrderKind = Order::Kind;

// Frames. On two real games, dropping what is ordered again within it keeps 99.6% of the buildings, and 96.6% are
// right.
constexpr int second_thoughts = 720;

int word_of(const ReplayCommand& command, std::size_t at) { return load_u16(&command.payload[at]); }

// A rally point is no move.
std::optional<OrderKind> kind_of_aimed(int order) {
    const auto is_among = [order](std::initializer_list<int> orders) { return std::ranges::count(orders, order) != 0; };
    if (is_among({8, 9, 10, 11, 14, 53, 59, 177})) { return OrderKind::attack; }
    if (is_among({6, 49, 112, 152})) { return OrderKind::move; }
    const bool is_a_spell = is_among({113, 115, 119, 120, 121, 122, 128, 137, 139, 141, 142, 143,
                                      144, 145, 146, 147, 148, 180, 181, 182, 184, 185, 186});
    return is_a_spell ? std::optional(OrderKind::spell) : std::nullopt;
}

std::optional<Order> building_order(const ReplayCommand& command, std::optional<Tag> tag) {
    const BuildingKind* const building = command.payload.size() < 7 ? nullptr : building_kind(word_of(command, 5));
    if (building == nullptr) { return std::nullopt; }
    const MapPoint corner = corner_of({word_of(command, 1), word_of(command, 3)});
    return Order{.kind = byte_of(command, 0) == lands ? OrderKind::land : OrderKind::build,
                 .id = building->type,
                 .at = corner + MapPoint{building->tiles.width, building->tiles.height} * (tile_side / 2),
                 .tag = byte_of(command, 0) == drone_builds || byte_of(command, 0) == lands ? tag : std::nullopt,
                 .building = building};
}

std::optional<Order> order_in(const ReplayCommand& command, std::optional<Tag> tag) {
    const auto placed = [&](std::optional<OrderKind> kind, int id = 0) -> std::optional<Order> {
        if (!kind || command.payload.size() < 4) { return std::nullopt; }
        return Order{.kind = *kind, .id = id, .at = {word_of(command, 0), word_of(command, 2)}, .tag = tag};
    };
    const auto making = [&](OrderKind kind, std::size_t id_bytes) -> std::optional<Order> {
        if (command.payload.size() < id_bytes) { return std::nullopt; }
        const int id = id_bytes == 1 ? byte_of(command, 0) : word_of(command, 0);
        const bool is_a_building = kind == OrderKind::morph_of_building;
        if (is_a_building && building_kind(id) == nullptr) { return std::nullopt; }
        return Order{.kind = kind, .id = id, .tag = tag, .building = is_a_building ? building_kind(id) : nullptr};
    };
    switch (command.opcode) {
        case build_or_land: return building_order(command, tag);
        case train: return making(OrderKind::train, 2);
        case morph_unit: return making(OrderKind::morph, 2);
        case morph_building: return making(OrderKind::morph_of_building, 2);
        case research: return making(OrderKind::research, 1);
        case upgrade: return making(OrderKind::upgrade, 1);
        case lift_off: return placed(OrderKind::lift);
        case cancel_building:
        case cancel_morph: return Order{.kind = OrderKind::cancel, .tag = tag};
        case right_click:
        case wide_right_click: return placed(OrderKind::move);
        case aimed_order:
        case wide_aimed_order: return placed(kind_of_aimed(order_of_aimed(command)), order_of_aimed(command));
        case ping: return placed(OrderKind::ping);
        case leave: return Order{.kind = OrderKind::leave};
        default: return std::nullopt;
    }
}

// Goes backwards in time, since the game obeys the last of a run.
class RepeatFinder {
public:
    bool is_given_again(const Order& order) {
        const auto again = [&](auto& latest, const auto& key) {
            const auto [entry, is_new] = latest.try_emplace(key, order.frame);
            return !is_new && std::exchange(entry->second, order.frame) - order.frame <= second_thoughts;
        };
        if (order.kind == OrderKind::research || order.kind == OrderKind::upgrade) {
            return again(studies_, std::tuple(order.slot, order.kind, order.id));
        }
        if (order.kind != OrderKind::build) { return false; }
        bool overlaps = false;
        const MapRect area = order.footprint();
        for_each_point(TileRect::at(tile_at(area.corner()), order.building->tiles), [&](TilePoint tile) {
            overlaps = again(tiles_, std::tuple(order.slot, tile.x, tile.y)) || overlaps;
        });
        return overlaps;
    }

private:
    std::map<std::tuple<int, OrderKind, int>, int> studies_;
    std::map<std::tuple<int, int, int>, int> tiles_;
};

} // namespace

std::string_view Order::step_name() const {
    constexpr std::array<std::string_view, 6> names{"build", "train", "morph", "research", "upgrade", "morph"};
    return names[static_cast<std::size_t>(kind)];
}

std::string Order::product_name(const UnitTypes& types) const {
    if (kind == Kind::research) { return research_name(id); }
    if (kind == Kind::upgrade) { return upgrade_name(id); }
    const UnitTraits* const type = types.find(starcraft_type_name(id));
    return type ? type->label : starcraft_type_name(id);
}

MapRect footprint_at(MapPoint centre, const BuildingKind& building) {
    const Size size{building.tiles.width * tile_side, building.tiles.height * tile_side};
    return MapRect::at(centre - MapPoint{size.width / 2, size.height / 2}, size);
}

MapRect Order::footprint() const { return footprint_at(at, *building); }

std::vector<Order> orders_of(const Replay& replay) {
    const std::vector<bool> effective = effective_commands(replay.commands);
    std::array<Selection, 256> selections;
    std::set<std::tuple<int, std::optional<Tag>, int>> morphs;
    std::vector<Order> all;
    int frame = 0;
    for (std::size_t i = 0; i < replay.commands.size(); ++i) {
        const ReplayCommand& command = replay.commands[i];
        frame = std::max(frame, command.frame);
        // It belongs to whoever saved the replay, and names the slot that spoke.
        if (command.opcode == chat && !command.payload.empty()) {
            all.push_back({.kind = OrderKind::chat,
                           .frame = frame,
                           .slot = command.payload[0],
                           .text = display_text(before_nul(as_text(command.payload.subspan(1))), replay.code_page)});
        }
        selections[command.player_id].follow(command);
        const auto player = std::ranges::find(replay.players, command.player_id, &ReplayPlayer::id);
        std::optional<Order> order = order_in(command, selections[command.player_id].only());
        if (!order || player == replay.players.end()) { continue; }
        order->frame = frame;
        order->slot = player->slot;
        const bool makes_units = order->kind == OrderKind::train || order->kind == OrderKind::morph;
        const bool morphs_again =
            order->kind == OrderKind::morph_of_building && !morphs.emplace(order->slot, order->tag, order->id).second;
        if (!morphs_again && (effective[i] || !makes_units)) { all.push_back(std::move(*order)); }
    }

    RepeatFinder repeats;
    std::vector<Order> kept;
    for (Order& order : std::views::reverse(all)) {
        if (!repeats.is_given_again(order)) { kept.push_back(std::move(order)); }
    }
    std::ranges::reverse(kept);
    return kept;
}

std::string name_in(const Replay& replay, int slot) {
    const auto player = std::ranges::find(replay.players, slot, &ReplayPlayer::slot);
    return player == replay.players.end() ? fmt::format("Observer {}", slot) : player->name;
}

} // namespace craterline::replays
