#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/pixel.hpp"

namespace craterline {

// A value of a TOML file, or the absence of one. Reading it as what it is not records an error with the file, line and
// key, and gives a harmless value; the first error sticks, so a loader checks `error()` once, at its end.
class TomlValue {
public:
    static TomlValue parse(const File& file);

    const std::optional<Error>& error() const;
    // Records `cause` against this value's line and key.
    void refuse(std::string_view cause) const;

    bool present() const { return node_ != nullptr; }
    bool is_list() const;
    bool is_table() const;
    bool is_text() const;
    const std::string& key() const { return key_; }

    TomlValue operator[](std::string_view key) const;
    // Of a table, in the file's order, each with its `key()`; none when absent.
    std::vector<TomlValue> entries() const;
    // Of a list; none when absent.
    std::vector<TomlValue> items() const;
    // Refuses any other key in this table, so that a misspelt one is not silently ignored.
    void allow_only(std::initializer_list<std::string_view> keys) const;

    // Without a fallback the value must be present.
    std::string text(std::optional<std::string_view> fallback = {}) const;
    bool flag(std::optional<bool> fallback = {}) const;
    int integer(int least, int most, std::optional<int> fallback = {}) const;
    double number(double least, double most, std::optional<double> fallback = {}) const;
    // From "#rrggbb", as an opaque pixel.
    Pixel color(std::optional<Pixel> fallback = {}) const;
    // A list of exactly `count` numbers.
    std::vector<double> numbers(std::size_t count, double least, double most) const;
    // The index of the text among `names`.
    std::size_t choice(std::span<const std::string_view> names, std::optional<std::size_t> fallback = {}) const;

private:
    struct Document;
    TomlValue(std::shared_ptr<Document> document, const void* node, std::string key, std::size_t line);
    void refuse_as(std::string_view expected) const;

    std::shared_ptr<Document> document_;
    const void* node_; // a toml::node; that header is slow to compile
    std::string key_;
    std::size_t line_; // of the enclosing table when absent
};

} // namespace craterline
