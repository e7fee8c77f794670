#include "tools/browser/table.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/unicode_text.hpp"
#include "tools/browser/catalogue.hpp"

namespace craterline::browse {
namespace {

std::string csv_field(std::string_view cell) {
    const bool is_number = cell.find_first_not_of("0123456789.", cell.starts_with('-') ? 1 : 0) == std::string::npos;
    std::string field = !is_number && cell.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : cell) { field.append(c == '"' ? 2 : 1, c); }
    return field.find_first_of(",\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_line(Row cells) {
    for (std::string& cell : cells) { cell = csv_field(cell); }
    return fmt::format("{}\r\n", join_text(cells, ","));
}

} // namespace

void Table::fill(std::vector<Row> rows) {
    row_count = rows.size();
    row = [all = std::move(rows)](std::size_t index) { return all[index]; };
    selected.reset();
    ++revision;
}

std::vector<std::size_t> Table::rows_with(std::string_view words) const {
    const std::string wanted = folded(words);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < row_count; ++i) {
        if (holds_all(folded(fmt::format("{}", join_text(row(i), "\n"))), wanted)) { found.push_back(i); }
    }
    return found;
}

std::string Table::as_csv() const {
    Row titles(columns.size());
    std::ranges::transform(columns, titles.begin(), &Column::title);
    std::string text = std::string(byte_order_mark) + csv_line(titles);
    for (std::size_t i = 0; i < row_count; ++i) { text += csv_line(row(i)); }
    return text;
}

} // namespace craterline::browse
