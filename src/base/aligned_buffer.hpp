#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace craterline {

constexpr std::size_t cache_line_bytes = 64;

// A heap on huge pages, for any thread. A frame reads thousands of small, scattered sprites and tiles, and on
// ordinary pages it spends a quarter of its time translating their addresses.
void* allocate_on_huge_pages(std::size_t bytes);
void free_on_huge_pages(void* memory, std::size_t bytes) noexcept;

// Uninitialised plain values that start on a cache line, so that no vector load straddles two.
template <class T>
class AlignedBuffer {
    static_assert(std::is_trivial_v<T>);

public:
    AlignedBuffer() = default;
    explicit AlignedBuffer(std::size_t count)
        : values_(static_cast<T*>(allocate_on_huge_pages(count * sizeof(T)))), count_(count) {}
    AlignedBuffer(AlignedBuffer&& other) noexcept { *this = std::move(other); }
    AlignedBuffer& operator=(AlignedBuffer&& other) noexcept {
        std::swap(values_, other.values_);
        std::swap(count_, other.count_);
        return *this;
    }
    ~AlignedBuffer() {
        if (values_) { free_on_huge_pages(values_, count_ * sizeof(T)); }
    }

    T* data() const { return values_; }
    std::size_t size() const { return count_; }

private:
    T* values_ = nullptr;
    std::size_t count_ = 0;
};

} // namespace craterline
