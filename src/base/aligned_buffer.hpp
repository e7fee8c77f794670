#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace craterline {

constexpr std::size_t cache_line_bytes = 64;

// Uninitialised plain values that start on a cache line, so that no vector load straddles two.
template <class T>
class AlignedBuffer {
    static_assert(std::is_trivial_v<T>);

public:
    AlignedBuffer() = default;
    explicit AlignedBuffer(std::size_t count)
        : values_(static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line_bytes}))) {}

    T* data() const { return values_.get(); }

private:
    struct Free {
        void operator()(T* values) const { ::operator delete(values, std::align_val_t{cache_line_bytes}); }
    };
    std::unique_ptr<T, Free> values_;
};

} // namespace craterline
