#include "formats/text/json_reader.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/color_text.hpp"
#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline {
namespace {

constexpr std::size_t deepest_in_a_file = 4'096;

std::string cause_of(simdjson::error_code code, std::size_t deepest, std::string_view otherwise) {
    switch (code) {
        case simdjson::UTF8_ERROR: return "the text is not UTF-8";
        case simdjson::NUMBER_ERROR: return "not JSON: a number is malformed or too large";
        case simdjson::DEPTH_ERROR:
            return fmt::format("lists or objects are nested too deeply, past the limit of {}", deepest);
        case simdjson::UNCLOSED_STRING: return "not JSON: a string is not closed";
        case simdjson::STRING_ERROR: return "not JSON: a string has a bad escape; write a backslash as \\\\";
        default: return fmt::format("not JSON: {}", otherwise);
    }
}

// simdjson does not say where a text goes wrong, so the library that writes our JSON is asked.
class SyntaxErrorFinder : public nlohmann::detail::json_sax_acceptor<nlohmann::json> {
public:
    bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
        offset = position - 1;
        if (dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr) {
            cause = "a number is too large";
            return false;
        }
        const std::string_view said = error.what(); // `[code] parse error at ... - cause; last read ...`
        const std::size_t dash = said.find(" - ");
        const std::size_t start = dash == std::string_view::npos ? said.find(' ') + 1 : dash + 3;
        cause = said.substr(start, std::min<std::size_t>(said.find("; last read") - start, 100));
        return false;
    }

    bool start_array(std::size_t /*size*/) { return ++depth <= deepest_in_a_file; }
    bool start_object(std::size_t size) { return start_array(size); }
    bool end_array() { return depth-- > 0; }
    bool end_object() { return end_array(); }

    std::size_t offset = 0, depth = 0;
    std::string cause;
};

} // namespace

JsonValue JsonReader::parse_line(std::string_view text, std::size_t line) {
    whole_ = "the line";
    line_ = line;
    error_.reset();
    JsonValue root(*this);
    const simdjson::error_code code = parser_.parse(text.data(), text.size()).get(root.element_);
    root.present_ = code == simdjson::SUCCESS;
    if (root.present_) { return root; }
    refuse(
        text.find("}\r{") != std::string_view::npos
            ? "lines end in a carriage return alone; save the file with LF or CRLF line ends"
            : cause_of(code, parser_.max_depth(), "each line must be one whole object, with double quotes and no NaN"));
    return root;
}

// Comments and a byte order mark become spaces, so that all else stays where it is.
std::string JsonReader::without_comments(std::string_view text) {
    std::string plain(text);
    if (text.starts_with(byte_order_mark)) { plain.replace(0, byte_order_mark.size(), byte_order_mark.size(), ' '); }
    object_offsets_.clear();
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{') {
            object_offsets_.push_back(at);
        } else if (text[at] == '"') {
            for (++at; at < text.size() && text[at] != '"'; ++at) { at += text[at] == '\\' ? 1 : 0; }
        } else if (const std::string_view mark = text.substr(at, 2); mark == "//" || mark == "/*") {
            const std::size_t last = mark == "//" ? text.find_first_of("\r\n", at) : text.find("*/", at + 2);
            if (last == std::string_view::npos && mark == "/*") { break; }
            const std::size_t length = std::min(last, text.size()) - at + (mark == "//" ? 0 : 2);
            plain.replace(at, length, length, ' ');
            at += length - 1;
        }
    }
    return plain;
}

JsonValue JsonReader::parse_text(std::string_view text) {
    whole_ = "the file";
    const std::string plain = without_comments(text);
    JsonValue root(*this);
    simdjson::error_code code = parser_.allocate(plain.size(), deepest_in_a_file);
    if (code == simdjson::SUCCESS) { code = parser_.parse(plain).get(root.element_); }
    root.present_ = code == simdjson::SUCCESS;
    if (root.present_) { return root; }

    SyntaxErrorFinder finder;
    const bool is_json = nlohmann::json::sax_parse(plain, &finder);
    if (finder.depth > deepest_in_a_file) { code = simdjson::DEPTH_ERROR; }
    if (code != simdjson::DEPTH_ERROR && !is_json) {
        error_ = error_at_line(file_, 1 + line_ends_in(text.substr(0, finder.offset)), "not JSON: " + finder.cause);
    }
    refuse(cause_of(code, deepest_in_a_file, simdjson::error_message(code)));
    return root;
}

JsonValue JsonReader::parse_file(const File& file) {
    const Result<File> plain = plain_text_of(file);
    if (plain) { return parse_text(as_text(plain->bytes)); }
    error_ = plain.error();
    return JsonValue(*this);
}

Error JsonReader::fault(std::string cause) const {
    return line_ == 0 ? error_in(file_, std::move(cause)) : error_at_line(file_, line_, std::move(cause));
}

void JsonReader::refuse(std::string cause) {
    if (!error_) { error_ = fault(std::move(cause)); }
}

void JsonReader::warn_once(const std::string& cause) {
    constexpr std::size_t most_warnings = 100;
    if (warned_.size() < most_warnings && warned_.insert(cause).second) { warn_(fault(cause)); }
}

std::string JsonValue::path(bool with_indices) const {
    if (!parent_) { return path_ ? *path_ : ""; }
    const std::string before = parent_->path(with_indices);
    if (!key_.data()) { return with_indices ? fmt::format("{}[{}]", before, index_) : before; }
    return fmt::format("{}{}{}", before, before.empty() ? "" : ".", excerpt(key_));
}

JsonValue JsonValue::detached() const {
    JsonValue alone = *this;
    alone.path_ = std::make_shared<std::string>(path());
    alone.parent_ = nullptr;
    return alone;
}

JsonValue JsonValue::operator[](std::string_view key) const {
    JsonValue field(*reader_);
    field.present_ = present_ && element_[key].get(field.element_) == simdjson::SUCCESS && !field.element_.is_null();
    field.parent_ = this;
    field.key_ = key.data() ? key : "";
    return field.detached();
}

std::vector<JsonValue> JsonValue::items(std::size_t least, std::size_t most) const {
    simdjson::dom::array array;
    if (!get(array) || array.size() < least || array.size() > most) {
        refuse_as(least == most ? fmt::format("a list of {}", most) : fmt::format("a list of {} to {}", least, most));
    }
    std::vector<JsonValue> found;
    if (!reader_->error()) {
        for_each_item([&](const JsonValue& item) { found.push_back(item.detached()); });
    }
    return found;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::fields() const {
    simdjson::dom::object object;
    expect(get(object), "an object, in { }");
    std::vector<std::pair<std::string_view, JsonValue>> found;
    if (reader_->error()) { return found; }
    for (const auto [key, element] : object) { found.emplace_back(key, JsonValue(*this, element, key, 0).detached()); }
    return found;
}

void JsonValue::refuse(std::string_view cause) const {
    if (reader_->error()) { return; }
    const std::string way = path();
    reader_->refuse(fmt::format("{} {}", way.empty() ? reader_->whole_ : way, cause));
}

void JsonValue::refuse_as(std::string_view expected) const {
    if (reader_->error()) { return; }
    if (!present_ && (!parent_ || key_.data())) { return refuse(fmt::format("is missing; it must be {}", expected)); }
    refuse(fmt::format("must be {}, not {}", expected, excerpt(simdjson::minify(element_))));
}

void JsonValue::refuse_as_too_long(std::size_t most) const {
    refuse(fmt::format("has more than the limit of {} entries", most));
}

void JsonValue::require(bool present, std::string_view key) const {
    if (!present) { refuse(fmt::format("has no \"{}\"", key)); }
}

void JsonValue::warn_of_unknown_key() const {
    warn_once(fmt::format("the unknown key \"{}\" is ignored", path(false)));
}

std::string_view JsonValue::text() const {
    std::string_view value;
    expect(get(value), "a string");
    return value;
}

bool JsonValue::flag() const {
    bool value = false;
    if (get(value)) { return value; }
    double digit = -1;
    expect(get(digit) && (digit == 0 || digit == 1), "true or false");
    return digit == 1;
}

double JsonValue::number(double least, double most) const {
    double value = 0;
    if (get(value) && value >= least && value <= most) { return value; }
    refuse_as(fmt::format("a number from {} to {}", least, most));
    return std::clamp(0.0, least, most);
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    constexpr double largest_exact = 9007199254740992.0;
    std::int64_t value = 0;
    bool whole = get(value);
    if (double real = 0; !whole && get(real) && std::abs(real) <= largest_exact) {
        value = static_cast<std::int64_t>(real);
        whole = static_cast<double>(value) == real;
    }
    if (whole && value >= least && value <= most) { return value; }
    refuse_as(least == INT64_MIN ? "a whole number of at most 63 bits"
                                 : fmt::format("a whole number from {} to {}", least, most));
    return std::max(least, std::min<std::int64_t>(0, most));
}

Pixel JsonValue::color() const {
    const std::optional<Pixel> color = is_text() ? color_named(text()) : std::nullopt;
    expect(color.has_value(), "a colour such as \"#0c48cc\"");
    return color.value_or(black);
}

} // namespace craterline
