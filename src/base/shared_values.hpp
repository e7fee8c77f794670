#pragma once

#include "base/digest.hpp"

// One copy in the process of whatever is costly and never changes, for as long as anyone holds it. So any number of
// games share their art. A key stands for one type and one value. Any thread may call these.
namespace craterline {

std::shared_ptr<const void> find_shared_value(Digest key);
// Gives the value that another thread has added meanwhile, if one has.
std::shared_ptr<const void> add_shared_value(Digest key, std::shared_ptr<const void> value);

template <class Value>
std::shared_ptr<const Value> find_shared(Digest key) {
    return std::static_pointer_cast<const Value>(find_shared_value(key));
}

// `make` gives a Value.
template <class Value>
std::shared_ptr<const Value> shared(Digest key, const auto& make) {
    if (auto known = find_shared<Value>(key)) { return known; }
    return std::static_pointer_cast<const Value>(
        add_shared_value(key, std::shared_ptr<const Value>(new Value(make()))));
}

} // namespace craterline
