#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/generals/string_table.hpp"
#include "formats/starcraft/art/dat_tables.hpp"
#include "formats/starcraft/code_page.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

std::unique_ptr<Preview> listing(std::string summary, Table table, std::vector<Row> rows) {
    auto preview = std::make_unique<Preview>();
    preview->summary = std::move(summary);
    preview->tables.emplace_back(std::move(table)).fill(std::move(rows));
    return preview;
}

PreviewResult preview_tbl(const File& file) {
    CRL_TRY(const std::vector<std::string> strings, starcraft::parse_tbl(file));
    std::vector<Row> rows;
    rows.reserve(strings.size());
    for (const std::string& text : strings) { rows.push_back({std::to_string(rows.size() + 1), display_text(text)}); }
    return listing(counted(rows.size(), "string"), {"Strings", {{"Number", 8, true}, {"Text", 60}}}, rows);
}

} // namespace

PreviewResult preview_strings(const File& file) {
    const std::string name = folded(file.name);
    const bool is_compiled = generals::is_csf(file.bytes) || name.ends_with(".csf");
    if (!is_compiled && name.ends_with(".tbl")) { return preview_tbl(file); }
    CRL_TRY(const generals::StringTable table, is_compiled ? generals::parse_csf(file) : generals::parse_str(file));
    std::vector<Row> rows;
    rows.reserve(table.labels.size());
    for (const generals::Label& label : table.labels) { rows.push_back({label.name, label.text, label.sound}); }
    return listing(counted(rows.size(), "label"), {"Strings", {{"Label", 36}, {"Text", 64}, {"Sound", 12}}}, rows);
}

} // namespace craterline::browse
