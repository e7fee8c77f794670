#include "io/recording/columns.hpp"

#include <numeric>

#include <fmt/core.h>

namespace craterline::recording {

void append_column(ByteBuffer& to, const Column& column) {
    append_varint(to, std::ssize(column));
    if (column.empty()) { return; }
    Value divisor = 0;
    for (const Entry& entry : column) {
        divisor = divisor == 1 || entry.value == INT64_MIN ? 1 : std::gcd(divisor, entry.value);
    }
    append_varint(to, divisor);
    for (std::size_t next = 0; const Entry& entry : column) {
        append_varint(to, static_cast<Value>(entry.row - next));
        next = entry.row + 1;
    }
    for (const Entry& entry : column) { append_varint(to, entry.value / divisor); }
}

Value Faults::within(Value value, Value least, Value most, std::string_view what) {
    if (value >= least && value <= most) { return value; }
    refuse(fmt::format("{} is {}, and must be from {} to {}", what, value, least, most));
    return least;
}

void Faults::refuse(std::string cause) {
    if (!first_) { first_ = std::move(cause); }
}

Value ValueReader::value() {
    const std::optional<Value> taken = take_varint(bytes_);
    if (!taken) { faults_.refuse("a number is cut short"); }
    return taken.value_or(0);
}

const Column& ValueReader::column(std::size_t rows) {
    column_.resize(done() ? 0 : value(0, static_cast<Value>(std::min(rows, bytes_.size())), "a column's length"));
    if (column_.empty()) { return column_; }
    const auto divisor = static_cast<std::uint64_t>(value());
    for (Value next = 0; Entry & entry : column_) {
        next += value(0, static_cast<Value>(rows) - 1 - next, "a gap in a column");
        entry.row = next++;
    }
    for (Entry& entry : column_) { entry.value = static_cast<Value>(static_cast<std::uint64_t>(value()) * divisor); }
    if (faults_.first()) { column_.clear(); }
    return column_;
}

} // namespace craterline::recording
