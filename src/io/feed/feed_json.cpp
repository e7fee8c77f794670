#include "io/feed/feed_json.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/color_text.hpp"
#include "scene/things.hpp"

namespace craterline {
namespace {

constexpr std::size_t most_warnings = 100;

// Cut at a character's start, so that the message is still UTF-8.
std::string shortened(std::string text) {
    std::size_t end = 40;
    if (text.size() <= end) { return text; }
    while ((static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) { --end; }
    return text.substr(0, end) + "...";
}

std::string_view cause_of(simdjson::error_code code, std::string_view text) {
    if (text.find("}\r{") != std::string_view::npos) {
        return "lines end in a carriage return alone; save the file with LF or CRLF line ends";
    }
    switch (code) {
        case simdjson::UTF8_ERROR: return "the text is not UTF-8";
        case simdjson::NUMBER_ERROR: return "not JSON: a number is malformed or too large";
        case simdjson::DEPTH_ERROR: return "lists or objects are nested too deeply, past the limit of 1024";
        case simdjson::UNCLOSED_STRING: return "not JSON: a string is not closed";
        case simdjson::STRING_ERROR: return "not JSON: a string has a bad escape; write a backslash as \\\\";
        default: return "not JSON: each line must be one whole object, with double quotes and no NaN";
    }
}

} // namespace

std::optional<FeedValue> FeedJson::parse(std::string_view text, std::size_t line) {
    line_ = line;
    error_.reset();
    simdjson::dom::element root;
    if (const simdjson::error_code code = parser_.parse(text.data(), text.size()).get(root);
        code != simdjson::SUCCESS) {
        refuse(std::string(cause_of(code, text)));
        return std::nullopt;
    }
    return FeedValue(*this, root);
}

void FeedJson::refuse(std::string cause) {
    if (!error_) { error_ = error_at_line(file_, line_, std::move(cause)); }
}

void FeedJson::warn_once(const std::string& cause) {
    if (warned_.size() < most_warnings && warned_.insert(cause).second) {
        warn_(line_ == 0 ? error_in(file_, cause) : error_at_line(file_, line_, cause));
    }
}

std::string FeedValue::path(bool with_indices) const {
    if (!parent_) { return {}; }
    const std::string before = parent_->path(with_indices);
    if (!key_.data()) { return with_indices ? fmt::format("{}[{}]", before, index_) : before; }
    return fmt::format("{}{}{}", before, before.empty() ? "" : ".", shortened(std::string(key_)));
}

void FeedValue::refuse(std::string_view cause) const {
    json_->refuse(fmt::format("{} {}", parent_ ? path(true) : "the line", cause));
}

void FeedValue::refuse_as(std::string_view expected) const {
    refuse(fmt::format("must be {}, not {}", expected, shortened(simdjson::minify(element_))));
}

void FeedValue::refuse_as_too_long(std::size_t most) const {
    refuse(fmt::format("has more than the limit of {} entries", most));
}

void FeedValue::require(bool present, std::string_view key) const {
    if (!present) { refuse(fmt::format("has no \"{}\"", key)); }
}

void FeedValue::warn_of_unknown_key() const {
    json_->warn_once(fmt::format("the unknown key \"{}\" is ignored", path(false)));
}

std::string_view FeedValue::text() const {
    std::string_view value;
    if (element_.get(value) != simdjson::SUCCESS) { refuse_as("a string"); }
    return value;
}

bool FeedValue::flag() const {
    bool value = false;
    if (element_.get(value) == simdjson::SUCCESS) { return value; }
    double digit = -1;
    if (element_.get(digit) != simdjson::SUCCESS || (digit != 0 && digit != 1)) { refuse_as("true or false"); }
    return digit == 1;
}

double FeedValue::number(double least, double most) const {
    double value = 0;
    if (element_.get(value) == simdjson::SUCCESS && value >= least && value <= most) { return value; }
    refuse_as(fmt::format("a number from {} to {}", least, most));
    return std::clamp(0.0, least, most);
}

std::int64_t FeedValue::integer(std::int64_t least, std::int64_t most) const {
    constexpr double largest_exact = 9007199254740992.0;
    std::int64_t value = 0;
    bool whole = element_.get(value) == simdjson::SUCCESS;
    if (double real = 0; !whole && element_.get(real) == simdjson::SUCCESS && std::abs(real) <= largest_exact) {
        value = static_cast<std::int64_t>(real);
        whole = static_cast<double>(value) == real;
    }
    if (whole && value >= least && value <= most) { return value; }
    refuse_as(least == INT64_MIN ? "a whole number of at most 63 bits"
                                 : fmt::format("a whole number from {} to {}", least, most));
    return std::clamp<std::int64_t>(0, least, most);
}

float FeedValue::coordinate() const {
    return static_cast<float>(number(-limits::map_coordinate, limits::map_coordinate));
}

float FeedValue::degrees() const {
    const double angle = number(-1e9, 1e9);
    return static_cast<float>(angle >= 0 && angle < 360 ? angle : angle - 360 * std::floor(angle / 360));
}

float FeedValue::share() const {
    double value = 0;
    if (element_.get(value) != simdjson::SUCCESS || !is_near_a_share(value)) {
        refuse_as("a number from 0 to 1");
    } else if (!is_share(value)) {
        json_->warn_once(fmt::format("\"{}\" is outside 0 to 1, and counts as the nearer of them", path(false)));
    }
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

Pixel FeedValue::color() const {
    const std::optional<Pixel> color = is_text() ? color_named(text()) : std::nullopt;
    if (!color) { refuse_as("a colour such as \"#0c48cc\""); }
    return color.value_or(black);
}

PlayerMask FeedValue::players() const {
    PlayerMask mask = 0;
    for_each_item(
        [&](const FeedValue& id) { mask |= mask_of(static_cast<PlayerId>(id.integer(0, limits::players - 1))); });
    return mask;
}

} // namespace craterline
