#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>

namespace craterline::gpu {

// Where art lies in the device's one buffer of it, in words. The buffer is a ring, in which new art replaces the
// oldest: nothing fragments, and no sprite is padded. The oldest quarter counts as gone, and one submission adds at
// most a quarter, so that none overwrites what it draws.
class Atlas {
public:
    using Key = std::uint64_t;
    static constexpr std::size_t largest_piece = std::size_t{128} << 10;
    static constexpr std::size_t least_capacity = 8 * largest_piece;

    explicit Atlas(std::size_t capacity) : capacity_(capacity) {}

    std::size_t capacity() const { return capacity_; }
    std::optional<std::uint32_t> find(Key key) const;
    // If not, the submission has to end first.
    bool has_room_for(std::size_t words) const { return start_of(words) + words - submitted_ <= capacity_ / 4; }
    // The key is not there yet.
    std::uint32_t add(Key key, std::size_t words);
    void begin_submission() { submitted_ = end_; }

private:
    std::uint64_t start_of(std::size_t words) const;

    std::size_t capacity_;
    std::uint64_t end_ = 0, submitted_ = 0; // in words ever added
    std::deque<std::pair<Key, std::uint64_t>> starts_;
    std::unordered_map<Key, std::uint32_t> addresses_;
};

} // namespace craterline::gpu
