#include "tools/exchange/json_reader.hpp"

#include <fmt/core.h>

#include "formats/text/plain_text.hpp"

namespace craterline {

using Json = nlohmann::json;

Result<Json> parse_json(const File& file) {
    CRL_TRY(const File plain, generals::plain_text_of(file));
    const std::string_view text = as_text(plain.bytes);
    try {
        Result<Json> parsed(tl::in_place, Json::parse(text, nullptr, true, true));
        return parsed;
    } catch (const Json::parse_error& fault) {
        std::string_view cause = fault.what(); // `[code] parse error at line 1, column 2: cause`
        cause.remove_prefix(cause.find(": ") + 2);
        return fail(error_at_line(file.name, 1 + generals::line_ends_in(text.substr(0, fault.byte - 1)),
                                  fmt::format("not JSON: {}", cause.substr(0, cause.find("; last read")))));
    } catch (const Json::out_of_range&) { return fail(error_in(file.name, "a number is too large")); }
}

// `ordered_json` would take quadratic time.
std::vector<std::string> json_keys_in_order(const File& file, std::string_view object) {
    std::vector<std::string> keys;
    bool inside = false;
    const auto note = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::key && depth == 1) { inside = parsed.get<std::string>() == object; }
        if (event == Json::parse_event_t::key && depth == 2 && inside) { keys.push_back(parsed.get<std::string>()); }
        return false;
    };
    std::ignore = Json::parse(as_text(generals::plain_text_of(file)->bytes), note, false, true);
    return keys;
}

JsonReader::Node JsonReader::Node::operator[](std::string_view key) const {
    const bool has = value != nullptr && value->contains(key);
    return {has ? &*value->find(key) : nullptr, fmt::format("{}{}{}", path, path.empty() ? "" : ".", key)};
}

void JsonReader::refuse(const Node& node, const std::string& cause) {
    if (!error_) { error_ = error_in(file_, fmt::format("{} {}", node.path, cause)); }
}

void JsonReader::expect(bool holds, const Node& node, const std::string& wanted) {
    if (!holds) { refuse(node, (node.value ? "must be " : "is missing; it must be ") + wanted); }
}

int JsonReader::whole(const Node& node, int least, int most) {
    const double number = node.value && node.value->is_number() ? node.value->get<double>() : 0.5;
    if (number == std::floor(number) && number >= least && number <= most) { return static_cast<int>(number); }
    expect(false, node, fmt::format("a whole number from {} to {}", least, most));
    return least;
}

std::string JsonReader::text(const Node& node) {
    return node.value && node.value->is_string() ? node.value->get<std::string>() : "";
}

std::vector<JsonReader::Node> JsonReader::list(const Node& node, std::size_t least, std::size_t most) {
    const bool fits =
        node.value != nullptr && node.value->is_array() && node.value->size() >= least && node.value->size() <= most;
    expect(fits, node,
           least == most ? fmt::format("a list of {}", most) : fmt::format("a list of {} to {}", least, most));
    std::vector<Node> items;
    for (std::size_t i = 0; !error_ && i < node.value->size(); ++i) {
        items.push_back({&(*node.value)[i], fmt::format("{}[{}]", node.path, i)});
    }
    return items;
}

} // namespace craterline
