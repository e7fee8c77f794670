#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/coordinates.hpp"

namespace craterline {

// Finds things near a place without visiting the rest, however they crowd together.
class KdTree {
public:
    struct Item {
        MapPosition at;
        float reach = 0;
        std::uint64_t tags = 0; // the user's own bits
        std::size_t index = 0;  // and own name for it, which no other has
    };
    // Some items taken together: where they lie, the greatest reach, and every tag.
    struct Box {
        MapPosition least, most;
        float reach = 0;
        std::uint64_t tags = 0;

        // The shortest way into it.
        MapPosition way_from(MapPosition place) const {
            return MapPosition{std::clamp(place.x, least.x, most.x), std::clamp(place.y, least.y, most.y)} - place;
        }
    };

    explicit KdTree(std::vector<Item> items);

    // Goes into each box for which `enters` is true, the nearer to `from` first, and down to boxes of one item, each
    // of which it then visits. `enters` may grow stricter with what has been found.
    template <class Enters, class Visit>
    void search(MapPosition from, Enters enters, Visit visit) const {
        if (!items_.empty()) { search(0, items_, from, enters, visit); }
    }

private:
    static constexpr std::size_t leaf_items = 4;
    void build(std::size_t node, std::span<Item> items);

    template <class Enters, class Visit>
    void search(std::size_t node, std::span<const Item> items, MapPosition from, Enters& enters, Visit& visit) const {
        if (!enters(boxes_[node])) { return; }
        if (items.size() <= leaf_items) {
            for (const Item& item : items) {
                if (enters(Box{item.at, item.at, item.reach, item.tags})) { visit(item); }
            }
            return;
        }
        const std::array halves{items.first(items.size() / 2), items.subspan(items.size() / 2)};
        const auto distance_to = [&](std::size_t half) {
            return length_of(boxes_[2 * node + 1 + half].way_from(from));
        };
        const std::size_t nearer = distance_to(1) < distance_to(0) ? 1 : 0;
        for (const std::size_t half : {nearer, 1 - nearer}) {
            search(2 * node + 1 + half, halves[half], from, enters, visit);
        }
    }

    std::vector<Item> items_;
    std::vector<Box> boxes_; // the halves of box n are 2n + 1 and 2n + 2
};

} // namespace craterline
