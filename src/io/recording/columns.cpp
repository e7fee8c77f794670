#include "io/recording/columns.hpp"

#include <numeric>

#include <fmt/core.h>

namespace craterline::recording {

void append_value(ByteBuffer& to, Value value) {
    std::uint64_t folded = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
    for (; folded >= 128; folded >>= 7) { to.push_back(static_cast<std::uint8_t>(folded | 128)); }
    to.push_back(static_cast<std::uint8_t>(folded));
}

void append_column(ByteBuffer& to, const Column& column) {
    append_value(to, std::ssize(column));
    if (column.empty()) { return; }
    Value divisor = 0;
    for (const Entry& entry : column) {
        divisor = divisor == 1 || entry.value == INT64_MIN ? 1 : std::gcd(divisor, entry.value);
    }
    append_value(to, divisor);
    for (std::size_t next = 0; const Entry& entry : column) {
        append_value(to, static_cast<Value>(entry.row - next));
        next = entry.row + 1;
    }
    for (const Entry& entry : column) { append_value(to, entry.value / divisor); }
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
    std::uint64_t folded = 0;
    for (int shift = 0; shift < 64 && !bytes_.empty(); shift += 7) {
        const std::uint64_t byte = bytes_.front();
        bytes_ = bytes_.subspan(1);
        folded |= (byte & 127) << shift;
        if (byte < 128) { return static_cast<Value>(folded >> 1 ^ (0 - (folded & 1))); }
    }
    faults_.refuse("a number is cut short");
    return 0;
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
