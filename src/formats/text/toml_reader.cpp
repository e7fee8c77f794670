#include "formats/text/toml_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "base/color_text.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline {
namespace {

const toml::node* as_node(const void* node) { return static_cast<const toml::node*>(node); }

constexpr std::size_t most_dots = 256;

// toml++ recurses for each part of a dotted key, and sets no limit. A key lies on one line.
std::optional<std::size_t> line_with_too_many_dots(std::string_view text) {
    std::size_t line = 1;
    std::size_t dots = 0;
    for (char last = 0; const char c : text) {
        line += c == '\n' ? 1 : 0;
        dots = c == '\n' ? 0 : dots + (c == '.' && last != '.' ? 1 : 0);
        if (dots > most_dots) { return line; }
        last = c;
    }
    return std::nullopt;
}

Result<toml::table> table_in(const File& file) {
    const auto refusal = [&](std::size_t line, std::string cause) {
        return fail(error_at_line(file.name, line, std::move(cause)));
    };
    if (file.bytes.size() > limits::toml_bytes) {
        return refusal(1, fmt::format("larger than the limit of {} bytes", limits::toml_bytes));
    }
    std::string text(as_text(as_utf8(file).bytes));
    if (text.find('\n') == std::string::npos) { std::ranges::replace(text, '\r', '\n'); } // as on old Macs
    if (const std::optional<std::size_t> line = line_with_too_many_dots(text)) {
        return refusal(*line, fmt::format("the line has more than the limit of {} dots", most_dots));
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& fault) {
        const std::string cause(fault.description());
        return refusal(fault.source().begin.line,
                       cause.find("utf-8") == std::string::npos ? cause : "the text is not UTF-8; save it as that");
    }
}

} // namespace

struct TomlValue::Document {
    std::string file;
    toml::table root;
    std::optional<Error> error;
};

TomlValue::TomlValue(std::shared_ptr<Document> document, const void* node, std::string key, std::size_t line)
    : document_(std::move(document)),
      node_(node),
      key_(std::move(key)),
      line_(node ? std::max<std::size_t>(as_node(node)->source().begin.line, 1) : line) {}

TomlValue TomlValue::parse(const File& file) {
    const auto document = std::make_shared<Document>();
    document->file = file.name;
    if (Result<toml::table> table = table_in(file)) {
        document->root = std::move(*table);
    } else {
        document->error = table.error();
    }
    return {document, static_cast<const toml::node*>(&document->root), "", 1};
}

const std::optional<Error>& TomlValue::error() const { return document_->error; }

void TomlValue::refuse(std::string_view cause) const {
    if (document_->error) { return; }
    document_->error = error_at_line(document_->file, line_,
                                     key_.empty() ? std::string(cause) : fmt::format("\"{}\" {}", key_, cause));
}

void TomlValue::refuse_as(std::string_view expected) const {
    refuse(fmt::format("{} {}", present() ? "must be" : "is missing; it must be", expected));
}

bool TomlValue::is_list() const { return present() && as_node(node_)->is_array(); }
bool TomlValue::is_table() const { return present() && as_node(node_)->is_table(); }
bool TomlValue::is_text() const { return present() && as_node(node_)->is_string(); }

TomlValue TomlValue::operator[](std::string_view key) const {
    if (present() && !is_table()) { refuse_as("a table"); }
    return {document_, is_table() ? as_node(node_)->as_table()->get(key) : nullptr, std::string(key), line_};
}

std::vector<TomlValue> TomlValue::entries() const {
    std::vector<TomlValue> found;
    if (is_table()) {
        for (const auto& [key, value] : *as_node(node_)->as_table()) {
            found.push_back({document_, &value, std::string(key.str()), line_});
        }
    } else if (present()) {
        refuse_as("a table");
    }
    std::ranges::sort(found, [](const TomlValue& a, const TomlValue& b) {
        return as_node(a.node_)->source().begin < as_node(b.node_)->source().begin;
    });
    return found;
}

std::vector<TomlValue> TomlValue::items() const {
    std::vector<TomlValue> found;
    if (is_list()) {
        for (const toml::node& item : *as_node(node_)->as_array()) { found.push_back({document_, &item, key_, line_}); }
    } else if (present()) {
        refuse_as("a list");
    }
    return found;
}

void TomlValue::allow_only(std::initializer_list<std::string_view> keys) const {
    for (const TomlValue& entry : entries()) {
        if (std::ranges::find(keys, entry.key()) == keys.end()) {
            entry.refuse(fmt::format("is not known here; the keys are {}", join_text(keys, ", ")));
        }
    }
}

std::string TomlValue::text(std::optional<std::string_view> fallback) const {
    if (is_text()) { return as_node(node_)->as_string()->get(); }
    if (present() || !fallback) { refuse_as("text in quotes"); }
    return std::string(fallback.value_or(""));
}

bool TomlValue::flag(std::optional<bool> fallback) const {
    if (present() && as_node(node_)->is_boolean()) { return as_node(node_)->as_boolean()->get(); }
    if (present() || !fallback) { refuse_as("true or false"); }
    return fallback.value_or(false);
}

int TomlValue::integer(int least, int most, std::optional<int> fallback) const {
    // Asked for an integer, toml++ casts a float before it checks its range.
    const auto value = present() && as_node(node_)->is_number() ? as_node(node_)->value<double>() : std::nullopt;
    if (value && *value >= least && *value <= most && *value == std::floor(*value)) { return static_cast<int>(*value); }
    if (present() || !fallback) { refuse_as(fmt::format("a whole number from {} to {}", least, most)); }
    return fallback.value_or(least);
}

double TomlValue::number(double least, double most, std::optional<double> fallback) const {
    const auto value = present() && as_node(node_)->is_number() ? as_node(node_)->value<double>() : std::nullopt;
    if (value && *value >= least && *value <= most) { return *value; }
    if (present() || !fallback) { refuse_as(fmt::format("a number from {} to {}", least, most)); }
    return fallback.value_or(std::clamp(0.0, least, most));
}

Pixel TomlValue::color(std::optional<Pixel> fallback) const {
    if (const std::optional<Pixel> value = is_text() ? color_named(text()) : std::nullopt) { return *value; }
    if (present() || !fallback) { refuse_as("a colour such as \"#80a0ff\""); }
    return fallback.value_or(black);
}

std::vector<double> TomlValue::numbers(std::size_t count, double least, double most) const {
    std::vector<double> values;
    if (is_list()) {
        for (const TomlValue& item : items()) { values.push_back(item.number(least, most)); }
    }
    if (values.size() != count) { refuse_as(fmt::format("a list of {} numbers", count)); }
    values.resize(count, std::clamp(0.0, least, most));
    return values;
}

std::size_t TomlValue::choice(std::span<const std::string_view> names, std::optional<std::size_t> fallback) const {
    if (is_text()) {
        if (const auto found = std::ranges::find(names, text()); found != names.end()) {
            return static_cast<std::size_t>(found - names.begin());
        }
    }
    if (present() || !fallback) { refuse_as(fmt::format("one of {}", join_text(names, ", "))); }
    return fallback.value_or(0);
}

} // namespace craterline
