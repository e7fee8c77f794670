#pragma once

#include <functional>
#include <span>

#include <fmt/core.h>

#include "base/coordinates.hpp"
#include "base/text.hpp"
#include "io/feed/feed_values.hpp"

// What the readers of a tick's objects are made of.
namespace craterline::feed_fields {

template <class Read>
auto list_of(const JsonValue& list, Read read, std::size_t most = limits::units) {
    std::vector<decltype(read(list))> items;
    list.for_each_item([&](const JsonValue& item) { items.push_back(read(item)); }, most);
    return items;
}

inline MapPosition pair_of(const JsonValue& list) {
    MapPosition at;
    list.for_tuple(2, "[x, y]", [&](std::size_t index, const JsonValue& value) {
        (index == 0 ? at.x : at.y) = read_coordinate(value);
    });
    return at;
}

// Reads one of `names` as the value of `Choice` in that place.
template <class Choice>
auto one_of(std::span<const std::string_view> names) {
    return [names](const JsonValue& name) {
        const auto found = std::ranges::find(names, name.text());
        if (found != names.end()) { return static_cast<Choice>(found - names.begin()); }
        name.refuse_as(fmt::format("one of {}", join_text(names, ", ")));
        return Choice{};
    };
}

// The `x` and `y` that most objects need.
struct Place {
    std::optional<float> x, y;

    bool take(std::string_view key, const JsonValue& value) {
        if (key != "x" && key != "y") { return false; }
        (key == "x" ? x : y) = read_coordinate(value);
        return true;
    }
    MapPosition required_of(const JsonValue& object) const {
        object.require(x.has_value(), "x");
        object.require(y.has_value(), "y");
        return {x.value_or(0), y.value_or(0)};
    }
};

// Stores `read()` when the key is `name`, so that an object's fields read as one chain of alternatives.
struct Field {
    std::string_view key;
    const JsonValue& value;

    template <class Target, class Read>
    bool is(std::string_view name, Target& target, Read read) const {
        if (key != name) { return false; }
        target = std::invoke(read, value);
        return true;
    }
};

inline auto whole_number(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) {
    return [=](const JsonValue& value) { return value.integer(least, most); };
}

} // namespace craterline::feed_fields
