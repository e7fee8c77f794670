#pragma once

#include <optional>
#include <set>
#include <vector>

#include <simdjson.h>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/pixel.hpp"

namespace craterline {

class JsonValue;

// Reads a whole file of JSON, or its lines one at a time. As in ByteReader, the first error sticks.
class JsonReader {
public:
    JsonReader(std::string file, Warn warn) : file_(std::move(file)), warn_(std::move(warn)) {}

    // What these give lives until the next call. It is absent when the text is not JSON.
    JsonValue parse_line(std::string_view text, std::size_t line);
    // Allows comments.
    JsonValue parse_text(std::string_view text);
    // Allows a byte order mark too.
    JsonValue parse_file(const File& file);
    // Where each object of a text or file starts in it, in their order.
    const std::vector<std::size_t>& object_offsets() const { return object_offsets_; }

    void refuse(std::string cause);
    void warn_once(const std::string& cause);
    const std::optional<Error>& error() const { return error_; }

private:
    friend class JsonValue;
    Error fault(std::string cause) const;
    std::string without_comments(std::string_view text);

    std::string file_;
    Warn warn_;
    simdjson::dom::parser parser_;
    std::string_view whole_; // what messages call the outermost value
    std::size_t line_ = 0;   // 0 for none
    std::vector<std::size_t> object_offsets_;
    std::optional<Error> error_;
    std::set<std::string> warned_;
};

// A value and the way to it, such as `units[3].x`. Reading it as what it is not refuses the text and gives a harmless
// value. Null counts as absent.
class JsonValue {
public:
    bool present() const { return present_; }
    bool is_text() const { return present_ && element_.is_string(); }
    bool is_number() const { return present_ && element_.is_number(); }
    bool is_object() const { return present_ && element_.is_object(); }
    bool has(std::string_view key) const { return present_ && element_[key].error() == simdjson::SUCCESS; }
    // For walking the whole of it. It is present.
    simdjson::dom::element element() const { return element_; }

    // These are quick, since what they visit only points back to this.

    // `visit(key, value)` returns whether it knew the key.
    template <class Visit>
    void for_each_field(Visit visit) const {
        simdjson::dom::object object;
        if (!get(object)) { return refuse_as("an object"); }
        for (const auto [key, element] : object) {
            const JsonValue field(*this, element, key, 0);
            if (field.present_ && !visit(key, field)) { field.warn_of_unknown_key(); }
            if (reader_->error()) { return; }
        }
    }
    template <class Visit>
    void for_each_item(Visit visit, std::size_t most = SIZE_MAX) const {
        simdjson::dom::array array;
        if (!get(array)) { return refuse_as("a list"); }
        if (array.size() > most) { return refuse_as_too_long(most); }
        std::size_t index = 0;
        for (const simdjson::dom::element element : array) {
            visit(JsonValue(*this, element, {}, index++));
            if (reader_->error()) { return; }
        }
    }
    // A list of exactly `count` values, called as `visit(index, value)`. `form` shows it in the message.
    template <class Visit>
    void for_tuple(std::size_t count, std::string_view form, Visit visit) const {
        simdjson::dom::array array;
        if (!get(array) || array.size() != count) { return refuse_as(form); }
        for_each_item([&](const JsonValue& item) { visit(item.index_, item); });
    }

    // What these give may be kept. The lists are empty after an error.
    JsonValue operator[](std::string_view key) const;
    std::vector<JsonValue> items(std::size_t least, std::size_t most) const;
    // In the file's order, repeats included.
    std::vector<std::pair<std::string_view, JsonValue>> fields() const;

    std::string_view text() const;
    std::string text_or_empty() const { return std::string(is_text() ? text() : ""); }
    bool flag() const; // also 0 and 1
    double number(double least, double most) const;
    std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const; // also 7.0
    int whole(int least, int most) const { return static_cast<int>(integer(least, most)); }
    Pixel color() const;

    std::string path(bool with_indices = true) const;
    void require(bool present, std::string_view key) const;
    void expect(bool holds, std::string_view expected) const {
        if (!holds) { refuse_as(expected); }
    }
    void refuse(std::string_view cause) const;
    void refuse_as(std::string_view expected) const;
    void warn_once(const std::string& cause) const { reader_->warn_once(cause); }

private:
    friend class JsonReader;
    explicit JsonValue(JsonReader& reader) : reader_(&reader) {}
    JsonValue(const JsonValue& parent, simdjson::dom::element element, std::string_view key, std::size_t index)
        : reader_(parent.reader_),
          element_(element),
          present_(!element.is_null()),
          parent_(&parent),
          key_(key),
          index_(index) {}

    template <class Value>
    bool get(Value& value) const {
        return present_ && element_.get(value) == simdjson::SUCCESS;
    }
    JsonValue detached() const;
    void refuse_as_too_long(std::size_t most) const;
    void warn_of_unknown_key() const;

    JsonReader* reader_;
    simdjson::dom::element element_;
    bool present_ = false;
    const JsonValue* parent_ = nullptr;
    std::string_view key_; // null for an item of a list
    std::size_t index_ = 0;
    std::shared_ptr<const std::string> path_; // of one that has no parent to ask
};

} // namespace craterline
