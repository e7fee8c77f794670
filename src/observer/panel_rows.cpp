#include "observer/panel_rows.hpp"

#include <fmt/core.h>

#include "io/clock_text.hpp"
#include "view/look.hpp"

namespace craterline::observer {
namespace {

constexpr Pixel muted = opaque(0xA4ACB4);

gui::ListCell name_cell(const Player& player) { return {"■ " + printable(player.name), legible(player.color)}; }
std::string percent(float share) { return fmt::format("{}%", round_to_int(100 * share)); }

} // namespace

std::string stat_title(std::string_view name) {
    std::string title = printable(name);
    std::ranges::replace(title, '_', ' ');
    return title;
}

std::string stat_text(double value) {
    return std::abs(value) < 1000 ? fmt::format("{:.4g}", value) : fmt::format("{:.0f}", value);
}

Rows player_rows(const Setting& setting, std::span<const Stat> stats, std::optional<PlayerId> viewer, bool counts) {
    Rows rows;
    for (const Player& player : setting.players) {
        const bool is_known = setting.confides(player.id, viewer);
        if (!is_known && !counts) { continue; }
        gui::ListRow& row = rows.emplace_back(counted_stats.size() + 2);
        row.front() = name_cell(player);
        row.back() = is_known ? gui::ListCell() : gui::ListCell{"in sight now; losses as they were seen", muted};
        for (const Stat& stat : stats) {
            if (stat.player != player.id) { continue; }
            const std::size_t column = std::ranges::find(counted_stats, stat.name) - counted_stats.begin();
            if (column < counted_stats.size() && !counts) { continue; }
            std::string& text = row[1 + column].text;
            text += fmt::format("{}{} {}", text.empty() ? "" : "    ", stat_title(stat.name), stat_text(stat.value));
        }
    }
    return rows;
}

Rows message_rows(const Setting& setting, std::span<const ChatMessage> messages, double time) {
    constexpr double shown_ms = 12'000;
    constexpr std::ptrdiff_t most = 5;
    const auto end = std::ranges::upper_bound(messages, time, {}, &ChatMessage::tick);
    const auto start = std::ranges::upper_bound(messages, time - shown_ms / setting.tick_ms, {}, &ChatMessage::tick);
    Rows rows;
    for (const ChatMessage& message : std::span(start, end).last(std::min(end - start, most))) {
        const Player* const player = setting.player(message.player);
        // The name has a column of its own, and leaving a colour of its own, so that no text can pass for either.
        rows.push_back({{printable(message.speaker), player ? legible(player->color) : muted},
                        message.leaves ? gui::ListCell{"has left the game", opaque(0xFFB848)}
                                       : gui::ListCell{printable(message.text)}});
    }
    return rows;
}

Rows unit_rows(const Setting& setting, const Snapshot& seen, const SeenUnit& unit) {
    Rows rows;
    const auto add = [&](std::string_view name, std::string_view text) {
        rows.push_back({{printable(name), muted}, {printable(text)}});
    };
    if (const Player* owner = setting.player(unit.owner)) { rows.push_back({{"owner", muted}, name_cell(*owner)}); }
    if (unit.presence == Presence::dying) {
        add("action", "destroyed");
        return rows;
    }
    add("health", percent(unit.health) + (unit.shields ? ", shields " + percent(*unit.shields) : ""));
    if (unit.energy) { add("energy", percent(*unit.energy)); }
    if (unit.progress < 1) { add("built", percent(unit.progress)); }
    add("action", unit.clip ? std::string_view(unit.clip->name) : action_names[static_cast<std::size_t>(unit.action)]);
    if (const SeenUnit* target = unit.target ? seen.unit(*unit.target) : nullptr) {
        add("target", fmt::format("{} #{}", target->type->label, target->id));
    }
    for (const UnitNote& note : seen.notes) {
        if (note.unit == unit.id) { add(note.name.empty() ? "label" : note.name, note.text); }
    }
    return rows;
}

std::vector<Fight> notable_fights(const Chronicle& chronicle) {
    constexpr int dwarfed_by = 15;
    int largest = 0;
    for (const Fight& fight : chronicle.fights()) { largest = std::max(largest, fight.deaths); }
    std::vector<Fight> notable;
    std::ranges::copy_if(chronicle.fights(), std::back_inserter(notable),
                         [&](const Fight& fight) { return fight.deaths * dwarfed_by >= largest; });
    return notable;
}

// With two players, each has a column. With more, a column has several.
Rows fight_rows(const Setting& setting, std::span<const Fight> fights) {
    Rows rows;
    for (const Fight& fight : fights) {
        gui::ListRow& row = rows.emplace_back(4);
        row[0] = {clock_text(fight.first_tick, setting.tick_ms)};
        row[1] = {fmt::format("{}, {}", round_to_int(fight.at.x), round_to_int(fight.at.y)), muted};
        for (std::size_t shown = 0; const Player& player : setting.players) {
            const int lost = fight.losses_of(player.id);
            if (lost == 0 && setting.players.size() > 2) { continue; }
            gui::ListCell& cell = row[2 + shown++ % 2];
            const bool is_alone = cell.text.empty();
            cell.color = is_alone ? std::optional(legible(player.color)) : std::nullopt;
            cell.text += fmt::format("{}−{} {}", is_alone ? "" : ", ", lost, printable(player.name));
        }
    }
    return rows;
}

} // namespace craterline::observer
