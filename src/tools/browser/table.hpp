#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace craterline::browse {

using Row = std::vector<std::string>;

struct Column {
    std::string title;
    int characters = 10; // its width
    bool numeric = false;
};

// Rows of UTF-8, each made only when it is asked for.
struct Table {
    std::string title;
    std::vector<Column> columns;
    std::size_t row_count = 0;
    std::function<Row(std::size_t)> row;
    bool monospace = false, filters = true;
    std::optional<std::size_t> selected;
    std::function<std::string(std::size_t)> leads_to; // the catalogue's path for a row, where rows are files
    int revision = 0;                                 // rises when its rows change

    // Where a row's second cell can be edited: takes what was typed.
    std::function<Result<void>(std::size_t row, const std::string& text)> edit;

    void fill(std::vector<Row> rows);
    // The rows that hold every word, in any letter case.
    std::vector<std::size_t> rows_with(std::string_view words) const;
    // With a byte order mark, and with `'` before what a spreadsheet would run as a formula.
    std::string as_csv() const;
};

} // namespace craterline::browse
