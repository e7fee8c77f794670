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

std::unique_ptr<Preview> preview_folder(const Catalogue& catalogue, std::optional<std::size_t> entry) {
    const std::vector<Entry>& entries = catalogue.entries();
    const int depth = entry ? entries[*entry].depth + 1 : 0;
    std::vector<Row> rows;
    std::vector<std::string> paths;
    std::size_t files = 0;
    std::uintmax_t bytes = 0;
    const bool is_packed = entry && (entries[*entry].archive_part != 0 || entries[*entry].kind != FileKind::folder);
    for (std::size_t i = entry ? *entry + 1 : 0; i < entries.size() && entries[i].depth >= depth; ++i) {
        const Entry& inside = entries[i];
        if (inside.kind != FileKind::folder && (is_packed || inside.archive_part == 0)) {
            ++files;
            bytes += inside.bytes.value_or(0);
        }
        if (inside.depth > depth) { continue; }
        rows.push_back({std::string(inside.name()), std::string(name_of(inside.kind)),
                        inside.bytes ? std::to_string(*inside.bytes) : ""});
        paths.push_back(inside.path);
    }
    return listing(counted(files, "file") + ", " + size_text(bytes),
                   {.title = "Contents",
                    .columns = {{"Name", 44}, {"Kind", 10}, {"Bytes", 12, true}},
                    .leads_to = [all = std::move(paths)](std::size_t row) { return all[row]; }},
                   std::move(rows));
}

} // namespace craterline::browse
