#include "io/replay/order_timeline.hpp"

#include "io/live_game.hpp"
#include "io/replay/blueprints.hpp"

namespace craterline {
namespace {

using replays::Order;

constexpr Tick between_reports = 6, mark_ticks = 72, ping_ticks = 120;
constexpr auto rate_ticks = static_cast<Tick>(60'000 / replays::frame_ms);
constexpr std::size_t most_marks = 200;
constexpr int map_settings_game = 10; // where the map's own units stay

// A move is a small ring, an attack a cross, a spell a double ring, and a ping rings that spread.
void add_mark(const Order& order, Tick tick, const Player& player, std::vector<Shape>& shapes) {
    const bool is_ping = order.kind == Order::Kind::ping;
    const float age = static_cast<float>(tick - order.frame) / static_cast<float>(is_ping ? ping_ticks : mark_ticks);
    if (age >= 1) { return; }
    const MapPosition at = position_of(order.at);
    const Pixel color = scale(over(scale(white, 70), player.color), round_to_int(255 * (1 - age * age)));
    const auto ring = [&](float radius) {
        shapes.push_back({.kind = ShapeKind::circle, .at = at, .radius = radius, .color = color, .player = player.id});
    };
    if (order.kind == Order::Kind::attack) {
        for (const MapPosition arm : {MapPosition{16, 16}, MapPosition{16, -16}}) {
            shapes.push_back({.at = at - arm, .to = at + arm, .color = color, .player = player.id});
        }
        ring(22);
    } else if (is_ping) {
        for (const float radius : {40.0F, 80.0F, 120.0F}) { ring(radius * (0.4F + age)); }
    } else if (order.kind == Order::Kind::spell) {
        for (const float radius : {40.0F, 48.0F}) { ring(radius); }
    } else {
        for (const float radius : {3.0F, 12.0F}) { ring(radius); }
    }
}

class OrderSource final : public TickSource {
public:
    OrderSource(const StarcraftMap& map, Setting setting, std::vector<UnitReport> scenery, std::vector<Order> orders)
        : setting_(std::move(setting)),
          scenery_(std::move(scenery)),
          orders_(std::move(orders)),
          blueprints_(*setting_.types, setting_.terrain->pixels(), static_cast<UnitId>(map.units.size())),
          last_(std::max(std::min(map.replay->frames, limits::last_tick), orders_.empty() ? 0 : orders_.back().frame)) {
        for (const ReplayPlayer& player : map.replay->players) {
            if (setting_.player(player.slot) == nullptr) { continue; }
            found_base(map, player);
            std::vector<Tick>& frames = command_frames_[player.slot];
            for (const ReplayCommand& command : map.replay->commands) {
                if (command.player_id == player.id) { frames.push_back(command.frame); }
            }
            std::ranges::sort(frames);
        }
    }

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        if (ended()) { return std::nullopt; }
        TickReport report{.tick = tick_, .units = scenery_, .shapes = std::vector<Shape>()};
        for (; followed_ < orders_.size() && orders_[followed_].frame <= tick_; ++followed_) {
            follow(orders_[followed_]);
        }
        std::erase_if(marks_, [&](const Order* mark) { return tick_ - mark->frame >= ping_ticks; });
        blueprints_.add_to(report, setting_.players);
        for (const Order* mark : marks_) { add_mark(*mark, tick_, *setting_.player(mark->slot), *report.shapes); }
        add_stats(report);
        tick_ = tick_ == last_ ? last_ + 1 : std::min(next_due(), last_);
        return report;
    }
    bool ended() const override { return tick_ > last_; }

private:
    void found_base(const StarcraftMap& map, const ReplayPlayer& player) {
        const replays::BuildingKind* const first = replays::first_building_of(player.race);
        for (const bool is_start : {true, false}) {
            for (const PlacedUnit& placed : map.units) {
                const replays::BuildingKind* const own = replays::building_kind(placed.type);
                if (placed.owner != player.slot) { continue; }
                if (is_start && first != nullptr && placed.type == start_location_type) {
                    blueprints_.found(*first, player.slot, placed.at);
                } else if (!is_start && own != nullptr && map.replay->game_type == map_settings_game) {
                    blueprints_.found(*own, player.slot, placed.at);
                }
            }
        }
    }

    void follow(const Order& order) {
        if (setting_.player(order.slot) == nullptr) { return; }
        blueprints_.follow(order);
        buildings_[order.slot] += order.kind == Order::Kind::build ? 1 : 0;
        if (order.kind < Order::Kind::move || order.kind > Order::Kind::ping) { return; }
        if (marks_.size() == most_marks) { marks_.erase(marks_.begin()); }
        marks_.push_back(&order);
    }

    // The rate is that of the last minute, or of the game so far.
    void add_stats(TickReport& report) const {
        for (const auto& [slot, frames] : command_frames_) {
            const auto count =
                std::ranges::upper_bound(frames, tick_) - std::ranges::upper_bound(frames, tick_ - rate_ticks);
            const double minutes = std::clamp(1.0 * tick_ / rate_ticks, 0.1, 1.0);
            const auto player = static_cast<PlayerId>(slot);
            report.stats.push_back({player, "APM", std::round(static_cast<double>(count) / minutes)});
            report.stats.push_back({player, "buildings ordered", static_cast<double>(buildings_[slot])});
        }
    }

    Tick next_due() const {
        if (!marks_.empty()) { return tick_ + between_reports; }
        const Tick next_order = followed_ < orders_.size() ? orders_[followed_].frame : last_;
        return blueprints_.is_growing(tick_) ? std::min(next_order, tick_ + 4 * between_reports) : next_order;
    }

    Setting setting_;
    std::vector<UnitReport> scenery_;
    std::vector<Order> orders_;
    replays::Blueprints blueprints_;
    std::vector<const Order*> marks_;
    std::map<int, std::vector<Tick>> command_frames_; // by slot
    std::array<int, limits::players> buildings_{};
    std::size_t followed_ = 0;
    Tick tick_ = 0, last_;
};

// On league maps an observer is a human in a slot, who selects and never builds.
std::vector<Player> players_who_play(const StarcraftMap& map, std::span<const Order> orders) {
    const bool anyone_builds = std::ranges::any_of(orders, &Order::is_a_step);
    std::vector<Player> players;
    for (const ReplayPlayer& player : map.replay->players) {
        const auto is_own_step = [&](const Order& order) { return order.is_a_step() && order.slot == player.slot; };
        const bool plays = player.computer || !anyone_builds || std::ranges::any_of(orders, is_own_step);
        const bool has_a_slot = player.slot >= 0 && player.slot < starcraft_neutral_player &&
                                std::ranges::count(players, player.slot, &Player::id) == 0;
        if (plays && has_a_slot) {
            players.push_back({static_cast<PlayerId>(player.slot), player.name, map.colors[player.slot]});
        }
    }
    return players;
}

} // namespace

Input orders_on(Input bare, const StarcraftMap& map) {
    std::vector<Order> orders = replays::orders_of(*map.replay);
    Setting setting = bare.playback->setting();
    setting.players = players_who_play(map, orders);
    std::vector<UnitReport> scenery;
    std::ignore = bare.playback->play_to(0); // a map's one tick cannot fail
    for (const Unit& unit : bare.playback->frame().units) {
        if (unit.report.owner == neutral) { scenery.push_back(unit.report); }
    }
    Input input{bare.name, InputKind::orders};
    for (const Order& order : orders) {
        if (order.kind != Order::Kind::chat && order.kind != Order::Kind::leave) { continue; }
        input.messages.push_back({order.frame, order.slot, replays::name_in(*map.replay, order.slot), order.text,
                                  order.kind == Order::Kind::leave});
    }
    input.playback = std::make_unique<LiveGame>(
        setting, std::make_unique<OrderSource>(map, setting, std::move(scenery), std::move(orders)), map.creep);
    return input;
}

} // namespace craterline
