#include "io/feed/feed_notes.hpp"

#include <cmath>

#include <fmt/core.h>

namespace craterline {
namespace {

std::string note_text(const JsonValue& value) {
    const std::string_view text = value.text();
    if (text.size() <= limits::note_bytes) { return std::string(text); }
    value.refuse(fmt::format("is longer than the limit of {} bytes", limits::note_bytes));
    return {};
}

bool is_a_key(std::string_view name, const JsonValue& object) {
    if (!name.empty() && name.size() <= limits::key_bytes) { return true; }
    object.refuse(fmt::format("has a name of {} bytes; the limit is 1 to {}", name.size(), limits::key_bytes));
    return false;
}

std::string info_text(const JsonValue& value) {
    if (value.is_text()) { return note_text(value); }
    if (!value.is_number()) {
        value.refuse_as("a string or a number");
        return {};
    }
    // An id may have more digits than a double holds.
    return value.element().is_int64() ? std::to_string(value.integer())
                                      : fmt::format("{:.10g}", value.number(-HUGE_VAL, HUGE_VAL));
}

void read_player_stats(const JsonValue& object, const Setting& setting, std::vector<Stat>& stats) {
    object.expect(object.is_object(), "an object");
    object.require(object.has("player"), "player");
    const JsonValue id = object["player"];
    const Player* const player = setting.player(id.whole(0, limits::players - 1));
    if (player == nullptr) { return id.refuse_as("the id of one of the header's players"); }
    object.for_each_field([&](std::string_view name, const JsonValue& value) {
        if (name == "player" || !is_a_key(name, object)) { return true; }
        const double number = value.number(-limits::stat, limits::stat);
        if (setting.types->admits_stat(name)) {
            set_stat(stats, {player->id, std::string(name), number});
        } else {
            value.refuse(fmt::format("is one more than the limit of {} names of stats", limits::stat_names));
        }
        return true;
    });
}

} // namespace

void read_feed_label(const JsonValue& text, std::vector<UnitNote>& notes) {
    if (std::string label = note_text(text); !label.empty()) { notes.push_back({.text = std::move(label)}); }
}

void read_feed_info(const JsonValue& object, std::vector<UnitNote>& notes) {
    std::size_t entries = 0;
    object.for_each_field([&](std::string_view name, const JsonValue& value) {
        if (++entries > limits::info_entries) {
            object.refuse(fmt::format("has more than the limit of {} entries", limits::info_entries));
        } else if (is_a_key(name, object)) {
            notes.push_back({.name = std::string(name), .text = info_text(value)});
        }
        return true;
    });
    if (notes.size() > limits::recorded_rows) {
        object.refuse(fmt::format("takes the tick past the limit of {} entries", limits::recorded_rows));
    }
}

void read_feed_stats(const JsonValue& list, const Setting& setting, std::vector<Stat>& stats) {
    list.for_each_item([&](const JsonValue& object) { read_player_stats(object, setting, stats); },
                       limits::players * limits::stat_names);
}

} // namespace craterline
