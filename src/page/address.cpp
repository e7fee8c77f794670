#include "page/address.hpp"

#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "io/clock_text.hpp"

namespace craterline::page {
namespace {

template <class Whole>
std::optional<Whole> whole_number_in(std::string_view text) {
    Whole value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    return fault == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// None unless there are just so many, each the size of a coordinate at most.
std::vector<float> numbers_in(std::string_view text, std::size_t count) {
    std::vector<float> numbers;
    for (std::string_view word; !(word = take_word(text, ", ")).empty();) {
        double value = NAN;
        const bool is_whole = read_decimal(word, value).ptr == word.data() + word.size();
        if (!is_whole || std::isnan(value) || std::abs(value) > limits::map_coordinate) { return {}; }
        numbers.push_back(static_cast<float>(value));
    }
    return numbers.size() == count ? numbers : std::vector<float>();
}

// These give what the value must be, if it is not.
std::string_view read_view_part(std::string_view key, std::string_view value, Bookmark& place) {
    if (key == "at") {
        const std::vector<float> at = numbers_in(value, 2);
        if (at.empty()) { return "map pixels like 1200,640"; }
        place.at = {at[0], at[1]};
    } else if (key == "zoom") {
        const std::vector<float> zoom = numbers_in(value, 1);
        if (zoom.empty() || zoom[0] <= 0) { return "a number like 2 or 0.5"; }
        place.zoom = zoom[0];
    } else if (key == "view") {
        if (value != "top" && value != "first") { return "top or first"; }
        place.first_person = value == "first";
    } else if (key == "gaze") {
        const std::vector<float> gaze = numbers_in(value, 3);
        if (gaze.empty()) { return "a heading, a pitch and a height, like 90,-14,64"; }
        place.gaze = {gaze[0], gaze[1], gaze[2]};
    } else if (key == "hud") {
        if (value != "0" && value != "1") { return "0 or 1"; }
        place.shows_hud = value == "1";
    } else {
        return "left out: there are tick, at, zoom, player, view, follow, gaze and hud";
    }
    return {};
}

std::string_view read_part(std::string_view key, std::string_view value, const Setting& setting, Bookmark& place) {
    if (key == "tick") {
        const std::optional<double> seconds = seconds_in(value);
        const auto tick = seconds ? tick_at_seconds(*seconds, setting.tick_ms) : whole_number_in<Tick>(value);
        if (tick < 0 || tick > limits::last_tick) { return "a whole number, or a time like 24:50"; }
        place.tick = tick;
    } else if (key == "player") {
        const Player* const player = setting.player(whole_number_in<int>(value).value_or(-1));
        if (player == nullptr) { return "the id of one of the game's players"; }
        place.player = player->id;
    } else if (key == "follow") {
        place.follow = whole_number_in<UnitId>(value);
        if (!place.follow) { return "a unit's id"; }
    } else {
        return read_view_part(key, value, place);
    }
    return {};
}

} // namespace

std::string address_of(const Bookmark& place) {
    std::vector<std::string> parts;
    if (place.tick) { parts.push_back(fmt::format("tick={}", *place.tick)); }
    if (place.at) { parts.push_back(fmt::format("at={:.6g},{:.6g}", place.at->x, place.at->y)); }
    if (place.zoom) { parts.push_back(fmt::format("zoom={:.4g}", *place.zoom)); }
    if (place.player) { parts.push_back(fmt::format("player={}", *place.player)); }
    if (place.first_person) { parts.emplace_back("view=first"); }
    if (place.follow) { parts.push_back(fmt::format("follow={}", *place.follow)); }
    if (const auto& gaze = place.gaze) {
        parts.push_back(fmt::format("gaze={:.1f},{:.1f},{:.0f}", gaze->heading, gaze->pitch, gaze->lift));
    }
    if (!place.shows_hud) { parts.emplace_back("hud=0"); }
    return join_text(parts, "&");
}

Bookmark read_address(std::string_view address, const Setting& setting, const Warn& warn) {
    Bookmark place;
    for (std::string_view part; !(part = take_word(address, "#&")).empty();) {
        const std::string_view key = part.substr(0, part.find('='));
        const std::string_view value = part.substr(std::min(key.size() + 1, part.size()));
        if (const std::string_view wanted = read_part(key, value, setting, place); !wanted.empty()) {
            warn(error_in("the address", fmt::format("\"{}\" must be {}", excerpt(part), wanted)));
        }
    }
    return place;
}

} // namespace craterline::page
