#pragma once

#include <array>
#include <set>
#include <string>

#include <simdjson.h>

#include "base/error.hpp"
#include "scene/players.hpp"

namespace craterline {

class FeedValue;

// Parses a feed's lines one at a time. As in ByteReader, a line's first error sticks.
class FeedJson {
public:
    FeedJson(std::string file, Warn warn) : file_(std::move(file)), warn_(std::move(warn)) {}

    // The line's value, which lives until the next call; none when the line is not JSON.
    std::optional<FeedValue> parse(std::string_view text, std::size_t line);

    void refuse(std::string cause);
    void warn_once(const std::string& cause);
    const std::optional<Error>& error() const { return error_; }

private:
    std::string file_;
    Warn warn_;
    simdjson::dom::parser parser_;
    std::size_t line_ = 0;
    std::optional<Error> error_;
    std::set<std::string> warned_;
};

// A value and the way to it, such as `units[3].x`. Reading it as what it is not refuses the line and gives a harmless
// value. It must not outlive the value that it came from.
class FeedValue {
public:
    FeedValue(FeedJson& json, simdjson::dom::element element) : json_(&json), element_(element) {}

    bool is_text() const { return element_.is_string(); }
    bool has(std::string_view key) const { return element_[key].error() == simdjson::SUCCESS; }

    // `visit(key, value)` returns whether it knew the key. A null value counts as absent.
    template <class Visit>
    void for_each_field(Visit visit) const {
        simdjson::dom::object object;
        if (element_.get(object) != simdjson::SUCCESS) { return refuse_as("an object"); }
        for (const auto [key, element] : object) {
            const FeedValue field(*this, element, key, 0);
            if (!element.is_null() && !visit(key, field)) { field.warn_of_unknown_key(); }
            if (json_->error()) { return; }
        }
    }

    template <class Visit>
    void for_each_item(Visit visit, std::size_t most = SIZE_MAX) const {
        simdjson::dom::array array;
        if (element_.get(array) != simdjson::SUCCESS) { return refuse_as("a list"); }
        if (array.size() > most) { return refuse_as_too_long(most); }
        std::size_t index = 0;
        for (const simdjson::dom::element element : array) {
            visit(FeedValue(*this, element, {}, index++));
            if (json_->error()) { return; }
        }
    }

    // A list of exactly `count` values, called as `visit(index, value)`. `form` shows it in the message.
    template <class Visit>
    void for_tuple(std::size_t count, std::string_view form, Visit visit) const {
        simdjson::dom::array array;
        if (element_.get(array) != simdjson::SUCCESS || array.size() != count) { return refuse_as(form); }
        for_each_item([&](const FeedValue& item) { visit(item.index_, item); });
    }

    std::string_view text() const;
    bool flag() const; // also 0 and 1
    double number(double least, double most) const;
    std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const; // also 7.0
    float coordinate() const;
    float degrees() const; // brought into 0 to 360
    float share() const;   // 0 to 1
    Pixel color() const;
    PlayerMask players() const;

    void require(bool present, std::string_view key) const;
    void refuse(std::string_view cause) const;
    void refuse_as(std::string_view expected) const;

private:
    FeedValue(const FeedValue& parent, simdjson::dom::element element, std::string_view key, std::size_t index)
        : json_(parent.json_), element_(element), parent_(&parent), key_(key), index_(index) {}
    std::string path(bool with_indices) const;
    void refuse_as_too_long(std::size_t most) const;
    void warn_of_unknown_key() const;

    FeedJson* json_;
    simdjson::dom::element element_;
    const FeedValue* parent_ = nullptr;
    std::string_view key_; // null for an item of a list
    std::size_t index_ = 0;
};

} // namespace craterline
