#pragma once

#include "io/recording/columns.hpp"
#include "scene/scar.hpp"

// How a list differs from that of the frame before: a column that marks the rows which are gone, a count of rows, and
// their columns.
namespace craterline::recording {

struct Rows {
    std::size_t width = 0;
    std::vector<Value> values;

    std::size_t size() const { return values.size() / width; }
    std::span<Value> operator[](std::size_t row) { return std::span(values).subspan(row * width, width); }
    std::span<const Value> operator[](std::size_t row) const { return std::span(values).subspan(row * width, width); }
};

// The rows are added at the end. No change is no bytes.
ByteBuffer list_change(const Rows& before, const Rows& now);
void apply_list_change(Bytes change, Rows& rows, Faults& faults);

// The rows are all of the units, by rising id, each value less what the unit's earlier row predicts.
ByteBuffer unit_change(const Rows& before, const Rows& now, Tick tick);
void apply_unit_change(Bytes change, Rows& rows, Tick tick, Faults& faults);

} // namespace craterline::recording
