#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace craterline::browse {

// Which nodes of a tree show as rows. Nodes are numbered in reading order, each before all that it holds.
class Outline {
public:
    Outline() = default;
    // Roots have a depth of 0.
    Outline(std::vector<int> depths, bool open);

    const std::vector<std::size_t>& rows() const { return rows_; }
    std::optional<std::size_t> row_of(std::size_t node) const;

    int depth(std::size_t node) const { return depths_[node]; }
    std::optional<std::size_t> parent(std::size_t node) const;
    // Whether opening it would show anything.
    bool has_children(std::size_t node) const { return branches_[node] != 0; }
    bool is_open(std::size_t node) const { return open_[node] != 0; }
    void set_open(const std::vector<std::size_t>& nodes, bool open);
    // Opens all that it lies in.
    void reveal(std::size_t node);
    // Leaves only these nodes, what they lie in, opened, and what they hold, closed.
    void keep_only(const std::vector<std::size_t>& nodes);

private:
    void list_rows();

    std::vector<int> depths_;
    std::vector<std::size_t> parents_; // a root's is itself
    std::vector<std::uint8_t> open_, kept_, branches_;
    std::vector<std::size_t> rows_;
};

} // namespace craterline::browse
