// StarCraft's rules for a feed, whichever interface the game is read through. Nothing here is for a bot to call.
#ifndef CRATERLINE_FEED_STARCRAFT_HPP
#define CRATERLINE_FEED_STARCRAFT_HPP

#include <optional>
#include <type_traits>

#include "feed_text.hpp"

namespace craterline::feed_starcraft {

constexpr int geyser = 188;
constexpr double full_field = 1500, full_energy = 200;

constexpr bool is_mineral_field(int type) { return type >= 176 && type <= 178; }
// A gas building never dies: it turns back into its geyser, under the same id.
constexpr bool has_lost_its_refinery(int was, int is) {
    return is == geyser && (was == 110 || was == 149 || was == 157);
}

// None where there is no whole, as for a unit without shields.
inline std::optional<double> share(double part, double whole) {
    return whole > 0 ? std::optional(std::clamp(part / whole, 0.0, 1.0)) : std::nullopt;
}

// Calls `use` if it compiles. This is for the few names that have not been checked against the real headers, so that a
// wrong one costs its key and not a bot's build.
template <class Value, class Use>
void if_it_has(const Value& value, const Use& use) {
    if constexpr (std::is_invocable_v<const Use&, const Value&>) { use(value); }
}

inline std::string order_text(int order) {
    switch (order) {
        case 6: return "\"move\"";
        case 8:
        case 9:
        case 10:
        case 11: return "\"attack\"";
        case 14: return "\"attack-move\"";
        case 23: return "\"nothing\"";
        case 25:
        case 30:
        case 31: return "\"go to build\"";
        case 33: return "\"construct\"";
        case 34: return "\"repair\"";
        case 49: return "\"follow\"";
        case 75: return "\"research\"";
        case 76: return "\"upgrade\"";
        case 79: return "\"gather\"";
        case 82: return "\"wait for gas\"";
        case 86: return "\"wait for minerals\"";
        case 87: return "\"mine\"";
        case 152: return "\"patrol\"";
        default: return std::to_string(order);
    }
}

struct UnitFacts {
    std::int64_t id = 0;
    int type = 0, owner = -1, x = 0, y = 0;
    double heading = 0;
    std::optional<double> turret_heading, health, shields, energy, progress;
    std::optional<int> order, sight, elevation;
    std::optional<std::int64_t> target;
    std::optional<std::uint32_t> seen_by, detected_by;
    bool is_producing = false; // unfinished, or training, researching or upgrading
    bool is_moving = false, is_striking = false, is_reloading = false;
    bool flying = false, cloaked = false, burrowed = false, hallucination = false;

    const char* action() const {
        const int doing = order.value_or(-1);
        if (is_producing || (!is_moving && (doing == 33 || doing == 34))) { return "\"build\""; }
        if (doing == 82 || doing == 86 || doing == 87) { return "\"gather\""; }
        if (is_striking || (!is_moving && is_reloading)) { return "\"attack\""; }
        return is_moving ? "\"move\"" : "\"idle\"";
    }

    feed_text::Object object() const {
        feed_text::Object unit;
        const auto add = [&](std::string_view key, const auto& value) {
            if (value) { unit.add_number(key, static_cast<double>(*value)); }
        };
        unit.add_number("id", static_cast<double>(id)).add("type", "\"starcraft:" + std::to_string(type) + '"');
        unit.add_number("x", x).add_number("y", y).add_number("heading", heading).add("action", action());
        add("owner", owner < 0 ? std::nullopt : std::optional(owner));
        add("turret_heading", turret_heading);
        add("health", health == 1.0 ? std::nullopt : health);
        add("shields", shields);
        add("energy", energy);
        add("progress", progress > 0.999 ? 0.999 : progress);
        add("sight", sight);
        add("elevation", elevation);
        add("target", target);
        if (seen_by) { unit.add("seen_by", feed_text::players_in(*seen_by)); }
        if (detected_by) { unit.add("detected_by", feed_text::players_in(*detected_by)); }
        unit.add_flag("flying", flying).add_flag("cloaked", cloaked).add_flag("burrowed", burrowed);
        return unit.add_flag("hallucination", hallucination);
    }
};

struct TileFacts {
    int level = 0, walkable_cells = 0;
    bool is_buildable = false;
};

template <class TileAt>
char kind_of_tile(int x, int y, int width, int height, const TileAt& tile_at) {
    const TileFacts tile = tile_at(x, y);
    if (tile.is_buildable) { return 'd'; }
    if (tile.walkable_cells >= 8) { return 'r'; }
    for (int around = 0; around < 25; ++around) {
        const int column = std::clamp(x + around % 5 - 2, 0, width - 1);
        if (tile_at(column, std::clamp(y + around / 5 - 2, 0, height - 1)).level != tile.level) { return 'c'; }
    }
    return 'w';
}

// Ground without the map's file. Ramps cannot be told, and water is a guess. The game makes the last two rows
// unwalkable, so they are copied from the one above.
template <class TileAt>
std::string inline_map(int width, int height, const TileAt& tile_at) {
    feed_text::List rows;
    feed_text::List levels;
    const int true_rows = height > 2 ? height - 2 : height;
    for (int row = 0; row < height; ++row) {
        const int y = std::clamp(row, 0, true_rows - 1);
        std::string kinds = "\"";
        std::string digits = "\"";
        for (int x = 0; x < width; ++x) {
            kinds += kind_of_tile(x, y, width, true_rows, tile_at);
            digits += static_cast<char>('0' + std::clamp(tile_at(x, y).level, 0, 2));
        }
        rows.add(kinds + '"');
        levels.add(digits + '"');
    }
    feed_text::Object map;
    map.add("legend", R"({"d":"dirt","r":"rocky","c":"cliff","w":"deep_water"})");
    return map.add("rows", rows.json()).add("levels", levels.json()).json();
}

} // namespace craterline::feed_starcraft

#endif
