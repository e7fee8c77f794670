#include "base/aligned_buffer.hpp"

#include <map>
#include <mutex>
#include <set>

#include "base/platform/os.hpp"

namespace craterline {
namespace {

constexpr std::size_t least_region_bytes = 4 * os::huge_page_bytes;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t step) {
    return (std::max<std::size_t>(bytes, 1) + step - 1) / step * step;
}

// Best fit. Neighbouring gaps merge, and a region goes back to the system once it is empty.
class Heap {
public:
    std::byte* take(std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        if (by_size_.empty() || by_size_.rbegin()->first < bytes) {
            const std::size_t size = std::max(rounded_up(bytes, os::huge_page_bytes), least_region_bytes);
            std::byte* const region = os::allocate_huge_pages(size);
            regions_[region] = size;
            add_gap(region, size);
        }
        const auto [size, start] = *by_size_.lower_bound({bytes, nullptr});
        remove_gap(start);
        if (size > bytes) { add_gap(start + bytes, size - bytes); }
        return start;
    }

    void give_back(std::byte* start, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        if (gaps_.contains(start + bytes) && !regions_.contains(start + bytes)) { bytes += remove_gap(start + bytes); }
        if (auto before = gaps_.lower_bound(start); before != gaps_.begin() && !regions_.contains(start)) {
            if (--before; before->first + before->second == start) {
                start = before->first;
                bytes += remove_gap(start);
            }
        }
        // One is kept, or a short-lived buffer would cost a region each time.
        if (const auto region = regions_.find(start);
            region != regions_.end() && region->second == bytes && regions_.size() > 1) {
            os::free_huge_pages(start, bytes);
            regions_.erase(region);
        } else {
            add_gap(start, bytes);
        }
    }

private:
    void add_gap(std::byte* start, std::size_t bytes) {
        gaps_[start] = bytes;
        by_size_.emplace(bytes, start);
    }
    std::size_t remove_gap(std::byte* start) {
        const std::size_t bytes = gaps_.extract(start).mapped();
        by_size_.erase({bytes, start});
        return bytes;
    }

    std::mutex mutex_;
    std::map<std::byte*, std::size_t> regions_, gaps_;
    std::set<std::pair<std::size_t, std::byte*>> by_size_;
};

// Never destroyed: other threads' buffers may outlive the statics.
Heap& heap() {
    static Heap* const shared = new Heap;
    return *shared;
}

#if defined(__has_feature)
constexpr bool sanitized = __has_feature(address_sanitizer); // which must see each allocation to guard it
#else
constexpr bool sanitized = false;
#endif

} // namespace

void* allocate_on_huge_pages(std::size_t bytes) {
    if (sanitized) { return ::operator new(bytes, std::align_val_t{cache_line_bytes}); }
    return heap().take(rounded_up(bytes, cache_line_bytes));
}

void free_on_huge_pages(void* memory, std::size_t bytes) noexcept {
    if (sanitized) {
        ::operator delete(memory, std::align_val_t{cache_line_bytes});
    } else {
        heap().give_back(static_cast<std::byte*>(memory), rounded_up(bytes, cache_line_bytes));
    }
}

} // namespace craterline
