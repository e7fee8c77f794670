#pragma once

#include <functional>
#include <span>

#include "scene/things.hpp"

namespace craterline {

// Finds ids, asked for in rising order, in a list sorted by id.
template <class Item>
class IdWalker {
public:
    explicit IdWalker(std::span<const Item> items) : left_(items) {}

    const Item* find(UnitId id) {
        while (!left_.empty() && std::invoke(&Item::id, left_.front()) < id) { left_ = left_.subspan(1); }
        return !left_.empty() && std::invoke(&Item::id, left_.front()) == id ? left_.data() : nullptr;
    }

private:
    std::span<const Item> left_;
};

} // namespace craterline
