#include "io/feed/feed_header.hpp"

#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/usual_player.hpp"

namespace craterline {
namespace {

using Row = std::vector<std::string_view>;

// A legend may use any character, such as a block or a wave. The JSON parser has checked the UTF-8.
Row characters_of(std::string_view text) {
    Row characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size())) {
        characters.push_back(text.substr(0, next_character(text, 0)));
    }
    return characters;
}

// `value_of(character)` gives none for a character that is not `expected`.
template <class Value, class ValueOf>
TileGrid<Value> read_rows(const JsonValue& list, std::string_view expected, ValueOf value_of) {
    std::vector<Value> values;
    Size size;
    const auto read_row = [&](const JsonValue& text) {
        const Row row = characters_of(text.text().substr(0, 8 * limits::map_side_tiles));
        const auto width = static_cast<int>(row.size());
        if (width == 0 || width > limits::map_side_tiles) {
            text.refuse(fmt::format("must have 1 to {} characters", limits::map_side_tiles));
        }
        if (size.height++ > 0 && width != size.width) {
            text.refuse(fmt::format("has {} characters, and the first row has {}", width, size.width));
        }
        size.width = width;
        for (const std::string_view character : row) {
            const std::optional<Value> value = value_of(character);
            if (!value) { text.refuse(fmt::format("has \"{}\", which is not {}", character, expected)); }
            values.push_back(value.value_or(Value{}));
        }
    };
    list.for_each_item(read_row, limits::map_side_tiles);
    if (values.empty()) { list.refuse("has no rows"); }
    TileGrid<Value> grid(size);
    if (values.size() == size.area()) { std::ranges::copy(values, grid.values().begin()); }
    return grid;
}

std::map<std::string_view, TerrainKind> read_legend(const JsonValue& object) {
    std::map<std::string_view, TerrainKind> legend;
    object.for_each_field([&](std::string_view character, const JsonValue& name) {
        const std::optional<TerrainKind> kind = terrain_kind_named(name.text());
        if (!kind) { name.refuse_as(fmt::format("one of {}", join_text(terrain_names, ", "))); }
        if (characters_of(character).size() != 1) { name.refuse("must have a key of one character"); }
        legend[character] = kind.value_or(TerrainKind::grass);
        return true;
    });
    return legend;
}

std::optional<Terrain> read_inline_map(const JsonValue& map) {
    std::optional<JsonValue> legend_value;
    std::optional<JsonValue> rows;
    std::optional<JsonValue> level_rows;
    map.for_each_field([&](std::string_view key, const JsonValue& value) {
        if (key == "legend") { legend_value = value; }
        if (key == "rows") { rows = value; }
        if (key == "levels") { level_rows = value; }
        return key == "legend" || key == "rows" || key == "levels";
    });
    map.require(legend_value.has_value(), "legend");
    map.require(rows.has_value(), "rows");
    if (!legend_value || !rows) { return std::nullopt; }

    const auto legend = read_legend(*legend_value);
    const auto kinds = read_rows<TerrainKind>(*rows, "in the legend", [&](std::string_view character) {
        return legend.contains(character) ? std::optional(legend.at(character)) : std::nullopt;
    });
    TileGrid<std::uint8_t> levels(kinds.size());
    if (level_rows) {
        levels = read_rows<std::uint8_t>(*level_rows, "0, 1 or 2", [](std::string_view digit) {
            return digit[0] >= '0' && digit[0] <= '2' ? std::optional<std::uint8_t>(digit[0] - '0') : std::nullopt;
        });
    }
    if (levels.size() != kinds.size()) {
        level_rows->refuse(fmt::format("is {}x{}, and the rows are {}x{}", levels.size().width, levels.size().height,
                                       kinds.size().width, kinds.size().height));
        return std::nullopt;
    }
    return terrain_from_tiles(kinds, levels);
}

Player read_player(const JsonValue& object, std::size_t place) {
    Player player{.id = static_cast<PlayerId>(place)};
    std::optional<Pixel> color;
    object.for_each_field([&](std::string_view key, const JsonValue& value) {
        if (key == "id") {
            player.id = static_cast<PlayerId>(value.integer(0, limits::players - 1));
        } else if (key == "name") {
            player.name = value.text();
        } else if (key == "color") {
            color = value.color();
        } else if (key == "sees_with") {
            player.sees_with = read_player_mask(value);
        } else {
            return false;
        }
        return true;
    });
    const Player usual = usual_player(player.id);
    player.color = color.value_or(usual.color);
    if (player.name.empty()) { player.name = usual.name; }
    return player;
}

std::vector<Player> read_players(const JsonValue& list) {
    std::vector<Player> players;
    const auto add = [&](const JsonValue& object) {
        Player player = read_player(object, players.size());
        if (std::ranges::count(players, player.id, &Player::id) != 0) {
            object.refuse(fmt::format("has the id {}, as an earlier player has", player.id));
        }
        players.push_back(std::move(player));
    };
    list.for_each_item(add, limits::players);
    return players;
}

} // namespace

FeedHeader read_feed_header(const JsonValue& line) {
    FeedHeader header;
    if (!line.has("craterline")) {
        line.refuse(R"(must be a feed's header, such as {"craterline": 1, "map": "eclipse.scx", "players": []})");
        return header;
    }
    // The version comes first, since a later one may mean other things by the other keys.
    line.for_each_field([&](std::string_view key, const JsonValue& value) {
        if (key == "craterline" && value.integer(1, INT32_MAX) != feed_version) {
            value.refuse(
                fmt::format("is version {}, and this release reads version {}", value.integer(), feed_version));
        }
        return true;
    });
    line.for_each_field([&](std::string_view key, const JsonValue& value) {
        if (key == "map" && value.is_text()) {
            header.map_path = value.text();
        } else if (key == "map") {
            header.terrain = read_inline_map(value);
        } else if (key == "tick_ms") {
            header.tick_ms = value.number(limits::shortest_tick_ms, limits::longest_tick_ms);
        } else if (key == "players") {
            header.players = read_players(value);
        } else {
            return key == "craterline";
        }
        return true;
    });
    line.require(header.terrain || !header.map_path.empty(), "map");
    return header;
}

} // namespace craterline
