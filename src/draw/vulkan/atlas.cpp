#include "draw/vulkan/atlas.hpp"

namespace craterline::gpu {

std::optional<std::uint32_t> Atlas::find(Key key) const {
    const auto found = addresses_.find(key);
    return found == addresses_.end() ? std::nullopt : std::optional(found->second);
}

// A piece does not wrap round.
std::uint64_t Atlas::start_of(std::size_t words) const {
    const std::size_t left = capacity_ - end_ % capacity_;
    return words <= left ? end_ : end_ + left;
}

std::uint32_t Atlas::add(Key key, std::size_t words) {
    const std::uint64_t start = start_of(words);
    end_ = start + words;
    for (; !starts_.empty() && end_ - starts_.front().second > capacity_ / 4 * 3; starts_.pop_front()) {
        addresses_.erase(starts_.front().first);
    }
    starts_.emplace_back(key, start);
    return addresses_[key] = static_cast<std::uint32_t>(start % capacity_);
}

} // namespace craterline::gpu
