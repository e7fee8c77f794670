#include "tools/exchange/sheets/type_entries.hpp"

#include <fmt/core.h>

#include "art/staging.hpp"
#include "base/limits.hpp"
#include "base/platform/os.hpp"
#include "base/text.hpp"

namespace craterline::sheets {
namespace {

using Fields = std::map<std::string, TomlValue>;

constexpr Size usual_size{24, 24};

std::string written(const TomlValue& value) {
    if (value.is_text()) { return toml_quoted(value.text()); }
    if (!value.is_list()) { return fmt::format("{}", value.number(-limits::weight, limits::weight)); }
    std::vector<std::string> items;
    for (const TomlValue& item : value.items()) { items.push_back(written(item)); }
    return fmt::format("[{}]", join_text(items, ", "));
}

Fields fields_of(const TomlValue& table) {
    Fields fields;
    for (const TomlValue& field : table.entries()) { fields.emplace(field.key(), field); }
    return fields;
}

std::string line_of(const std::string& name, const Fields& fields) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : fields) { pairs.push_back(key + " = " + written(value)); }
    return fmt::format("{} = {{ {} }}\n", toml_quoted(name), join_text(pairs, ", "));
}

Fields known_type(const std::string& name, const FileTree& below) {
    Fields fields;
    for (const std::filesystem::path& path : below.find_all_in("types", ".toml")) {
        const Result<File> file = os::read_file(path);
        if (!file) { continue; }
        if (const TomlValue entry = TomlValue::parse(*file)[name]; entry.present()) { fields = fields_of(entry); }
    }
    return fields;
}

Size size_in(const TomlValue& value) {
    const std::vector<double> sides = value.numbers(2, 1, limits::unit_side);
    return {round_to_int(sides[0]), round_to_int(sides[1])};
}

} // namespace

TypeEntry type_entry(const TomlValue& table, const FileTree& below) {
    table["label"].text("");
    table["sight"].integer(0, limits::sight, 0);
    constexpr std::array<std::string_view, 5> kinds{"building", "flyer", "detector", "resource", "spell"};
    for (const TomlValue& kind : table["is"].items()) { kind.choice(kinds); }

    Fields fields = known_type(table.key(), below);
    bool changes = false;
    for (const char* key : {"label", "size", "sight", "is"}) {
        if (!table[key].present()) { continue; }
        fields.insert_or_assign(key, table[key]);
        changes = true;
    }
    Size footprint = usual_size;
    if (fields.contains("size")) {
        footprint = size_in(fields.at("size"));
    } else if (const Result<File> effect = below.read("art/" + table.key() + ".toml")) {
        footprint = size_in(TomlValue::parse(*effect)["footprint"]);
    }
    return {changes ? line_of(table.key(), fields) : "", footprint};
}

std::string staging_entry(const TomlValue& table) {
    if (!table["staging"].present()) { return ""; }
    staging_from(table["staging"]);
    return line_of(table.key(), fields_of(table["staging"]));
}

std::string toml_quoted(std::string_view text) {
    std::string quoted = "\"";
    for (const unsigned char c : text) {
        const bool is_plain = c >= ' ' && c != 0x7F && c != '"' && c != '\\';
        quoted += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\u{:04X}", c);
    }
    return quoted + '"';
}

} // namespace craterline::sheets
