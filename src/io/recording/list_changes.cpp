#include "io/recording/list_changes.hpp"

#include "io/recording/rows.hpp"

namespace craterline::recording {
namespace {

using Row = std::span<const Value>;

ByteBuffer bytes_of_change(const Column& gone, const Rows& rows, std::size_t first) {
    ByteBuffer bytes;
    append_column(bytes, gone);
    append_varint(bytes, static_cast<Value>(rows.size() - first));
    std::vector<Column> columns(rows.width);
    for (std::size_t row = first; row < rows.size(); ++row) {
        for (auto column = columns.begin(); const Value value : rows[row]) {
            if (value != 0) { column->push_back({row - first, value}); }
            ++column;
        }
    }
    for (const Column& column : columns) { append_column(bytes, column); }
    return bytes;
}

// Removes the rows that are gone, and gives the stored ones.
Rows read_change(Bytes change, Rows& rows, Faults& faults) {
    ValueReader reader(change, faults);
    const Column& gone = reader.column(rows.size());
    for (std::size_t i = 0; i < gone.size(); ++i) {
        const std::size_t end = i + 1 < gone.size() ? gone[i + 1].row : rows.size();
        for (std::size_t row = gone[i].row + 1; row < end; ++row) {
            std::ranges::copy(rows[row], rows[row - i - 1].begin());
        }
    }
    rows.values.resize((rows.size() - gone.size()) * rows.width);

    const std::size_t count = reader.value(0, limits::recorded_rows, "a list's length");
    Rows stored{rows.width, std::vector<Value>(count * rows.width)};
    for (std::size_t column = 0; column < rows.width; ++column) {
        for (const auto [row, value] : reader.column(count)) { stored[row][column] = value; }
    }
    return stored;
}

// Calls `settle(column, expected)` for each column but the id. What it expects may depend on the earlier ones of `now`.
template <class Settle>
void predict(Row was, Row now, Tick tick, Settle settle) {
    for (const int column : {x_column, y_column, heading_column, turret_column}) {
        settle(column, was[column + next_x_column - x_column]);
    }
    settle(next_x_column, plus(now[x_column], minus(was[next_x_column], was[x_column])));
    settle(next_y_column, plus(now[y_column], minus(was[next_y_column], was[y_column])));
    settle(next_heading_column, now[heading_column]);
    settle(next_turret_column, now[now[turret_column] == now[heading_column] ? next_heading_column : turret_column]);
    for (const int state : {action_column, cloaked_column, burrowed_column}) {
        settle(state, was[state]);
        settle(state + 1, now[state] == was[state] ? was[state + 1] : tick);
    }
    for (std::size_t column = burrow_since_column + 1; column < was.size(); ++column) { settle(column, was[column]); }
}

// Pairs the units of a frame, in order, with those of the frame before that are not gone.
class Survivors {
public:
    explicit Survivors(const Rows& rows) : rows_(rows), zeros_(rows.width) {}

    Value expected_id() const { return next_ < rows_.size() ? rows_[next_][id_column] : last_id_; }
    Row take(Value id) {
        last_id_ = id;
        return next_ < rows_.size() && id == expected_id() ? rows_[next_++] : zeros_;
    }

private:
    const Rows& rows_;
    std::vector<Value> zeros_;
    std::size_t next_ = 0;
    Value last_id_ = 0;
};

} // namespace

ByteBuffer list_change(const Rows& before, const Rows& now) {
    Column gone;
    std::size_t kept = 0;
    for (std::size_t row = 0; row < before.size(); ++row) {
        if (kept < now.size() && std::ranges::equal(before[row], now[kept])) {
            ++kept;
        } else {
            gone.push_back({row, 1});
        }
    }
    return gone.empty() && kept == now.size() ? ByteBuffer() : bytes_of_change(gone, now, kept);
}

void apply_list_change(Bytes change, Rows& rows, Faults& faults) {
    if (change.empty()) { return; }
    const Rows added = read_change(change, rows, faults);
    faults.within(static_cast<Value>(rows.size() + added.size()), 0, limits::recorded_rows, "a list's length");
    rows.values.insert(rows.values.end(), added.values.begin(), added.values.end());
}

ByteBuffer unit_change(const Rows& before, const Rows& now, Tick tick) {
    Column gone;
    Rows staying{before.width};
    staying.values.reserve(before.values.size());
    for (std::size_t row = 0, match = 0; row < before.size(); ++row) {
        while (match < now.size() && now[match][id_column] < before[row][id_column]) { ++match; }
        if (match < now.size() && now[match][id_column] == before[row][id_column]) {
            staying.values.insert(staying.values.end(), before[row].begin(), before[row].end());
        } else {
            gone.push_back({row, 1});
        }
    }

    Rows surprises = now;
    Survivors survivors(staying);
    for (std::size_t row = 0; row < now.size(); ++row) {
        const auto settle = [values = surprises[row]](std::size_t column, Value expected) {
            values[column] = minus(values[column], expected);
        };
        settle(id_column, survivors.expected_id());
        predict(survivors.take(now[row][id_column]), now[row], tick, settle);
    }
    return bytes_of_change(gone, surprises, 0);
}

void apply_unit_change(Bytes change, Rows& rows, Tick tick, Faults& faults) {
    Rows now = read_change(change, rows, faults);
    Survivors survivors(rows);
    for (std::size_t row = 0, count = now.size(); row < count; ++row) {
        const auto settle = [values = now[row]](std::size_t column, Value expected) {
            values[column] = plus(values[column], expected);
        };
        settle(id_column, survivors.expected_id());
        predict(survivors.take(now[row][id_column]), now[row], tick, settle);
    }
    rows = std::move(now);
}

} // namespace craterline::recording
