#include "tools/browser/outline.hpp"

#include <algorithm>

namespace craterline::browse {

Outline::Outline(std::vector<int> depths, bool open)
    : depths_(std::move(depths)), open_(depths_.size(), open ? 1 : 0), kept_(depths_.size(), 1) {
    std::vector<std::size_t> trail;
    for (std::size_t node = 0; node < depths_.size(); ++node) {
        trail.resize(depths_[node]);
        parents_.push_back(trail.empty() ? node : trail.back());
        trail.push_back(node);
    }
    list_rows();
}

std::optional<std::size_t> Outline::row_of(std::size_t node) const {
    const auto found = std::ranges::lower_bound(rows_, node);
    return found != rows_.end() && *found == node ? std::optional<std::size_t>(found - rows_.begin()) : std::nullopt;
}

std::optional<std::size_t> Outline::parent(std::size_t node) const {
    return parents_[node] == node ? std::nullopt : std::optional(parents_[node]);
}

void Outline::set_open(const std::vector<std::size_t>& nodes, bool open) {
    for (const std::size_t node : nodes) { open_[node] = open ? 1 : 0; }
    list_rows();
}

void Outline::reveal(std::size_t node) {
    for (auto around = parent(node); around; around = parent(*around)) { open_[*around] = 1; }
    list_rows();
}

void Outline::keep_only(const std::vector<std::size_t>& nodes) {
    std::ranges::fill(kept_, 0);
    std::ranges::fill(open_, 0);
    for (const std::size_t node : nodes) {
        kept_[node] = 1;
        for (std::size_t inside = node + 1; inside < depths_.size() && depths_[inside] > depths_[node]; ++inside) {
            kept_[inside] = 1;
        }
        for (auto around = parent(node); around && open_[*around] == 0; around = parent(*around)) {
            kept_[*around] = open_[*around] = 1;
        }
    }
    list_rows();
}

void Outline::list_rows() {
    rows_.clear();
    branches_.assign(depths_.size(), 0);
    int deepest = 0; // that can show at this point
    for (std::size_t node = 0; node < depths_.size(); ++node) {
        if (kept_[node] == 0) { continue; }
        if (parent(node)) { branches_[parents_[node]] = 1; }
        if (depths_[node] > deepest) { continue; }
        rows_.push_back(node);
        deepest = depths_[node] + open_[node];
    }
}

} // namespace craterline::browse
