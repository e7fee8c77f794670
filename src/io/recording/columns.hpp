#pragma once

#include <optional>

#include "base/varint.hpp"

// Whole numbers in few bytes, laid out so that they compress well. Arithmetic on them wraps.
namespace craterline::recording {

using Value = std::int64_t;

constexpr Value plus(Value a, Value b) {
    return static_cast<Value>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
constexpr Value minus(Value a, Value b) {
    return static_cast<Value>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

// The rows of a column that are not zero, in order.
struct Entry {
    std::size_t row = 0;
    Value value = 0;
};
using Column = std::vector<Entry>;

// As varints: the count of entries; then their common divisor, the rows skipped before each, and each value over the
// divisor.
void append_column(ByteBuffer& to, const Column& column);

// The first fault sticks, and every read after it gives the least value allowed.
class Faults {
public:
    Value within(Value value, Value least, Value most, std::string_view what);
    void refuse(std::string cause);
    const std::optional<std::string>& first() const { return first_; }

private:
    std::optional<std::string> first_;
};

class ValueReader {
public:
    ValueReader(Bytes bytes, Faults& faults) : bytes_(bytes), faults_(faults) {}

    bool done() const { return bytes_.empty() || faults_.first(); }
    Value value();
    Value value(Value least, Value most, std::string_view what) { return faults_.within(value(), least, most, what); }
    // Valid until the next call. Past the end, columns are empty: that is how a later release can add one.
    const Column& column(std::size_t rows);

private:
    Bytes bytes_;
    Faults& faults_;
    Column column_;
};

} // namespace craterline::recording
