#include "io/review/chronicle_json.hpp"

#include <nlohmann/json.hpp>

namespace craterline {
namespace {

using OrderedJson = nlohmann::ordered_json;

std::string dumped(const OrderedJson& value) {
    return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

} // namespace

std::string fights_as_json(const Chronicle& chronicle) {
    OrderedJson fights = OrderedJson::array();
    for (const Fight& fight : chronicle.fights()) {
        OrderedJson losses = OrderedJson::object();
        for (const auto& [player, by_type] : fight.losses) { losses[std::to_string(player)] = by_type; }
        fights.push_back({{"first_tick", fight.first_tick},
                          {"last_tick", fight.last_tick},
                          {"x", round_to_int(fight.at.x)},
                          {"y", round_to_int(fight.at.y)},
                          {"losses", losses}});
    }
    return dumped(fights);
}

std::string stats_as_json(const Chronicle& chronicle) {
    OrderedJson stats = OrderedJson::object();
    for (const Series& series : chronicle.series()) {
        OrderedJson& points = stats[std::to_string(series.player)][series.name];
        for (const auto& [tick, value] : series.points) {
            const auto whole = static_cast<std::int64_t>(value);
            points.push_back({tick, static_cast<double>(whole) == value ? OrderedJson(whole) : OrderedJson(value)});
        }
    }
    return dumped(stats);
}

} // namespace craterline
