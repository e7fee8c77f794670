#include "scene/kd_tree.hpp"

#include <bit>
#include <utility>

namespace craterline {

KdTree::KdTree(std::vector<Item> items)
    : items_(std::move(items)), boxes_(2 * std::bit_ceil(items_.size() / leaf_items + 1)) {
    if (!items_.empty()) { build(0, items_); }
}

void KdTree::build(std::size_t node, std::span<Item> items) {
    Box box{items.front().at, items.front().at};
    for (const Item& item : items) {
        box = {{std::min(box.least.x, item.at.x), std::min(box.least.y, item.at.y)},
               {std::max(box.most.x, item.at.x), std::max(box.most.y, item.at.y)},
               std::max(box.reach, item.reach),
               box.tags | item.tags};
    }
    boxes_[node] = box;
    // Both orders are total, so that a search breaks its ties alike with any standard library.
    if (items.size() <= leaf_items) {
        std::ranges::sort(items, {}, &Item::index);
        return;
    }
    const auto axis = box.most.x - box.least.x > box.most.y - box.least.y ? &MapPosition::x : &MapPosition::y;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Item& item) { return std::pair(item.at.*axis, item.index); });
    build(2 * node + 1, items.first(half));
    build(2 * node + 2, items.subspan(half));
}

} // namespace craterline
