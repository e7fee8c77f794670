#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "base/workers.hpp"

namespace craterline {

class ArtQueue;

// A place for something decoded that can be made again. It stays where it is while a cache knows it.
class CacheSlot {
public:
    CacheSlot() = default;
    CacheSlot(const CacheSlot&) = delete;
    CacheSlot& operator=(const CacheSlot&) = delete;

protected:
    ~CacheSlot() = default;

private:
    friend class ArtCache;
    virtual void drop() = 0;

    std::uint32_t last_used_ = 0;
    std::uint32_t bytes_ = 0; // 0 while empty
};

template <class Content>
struct Slot : CacheSlot {
    Content content{};

private:
    void drop() final { content = {}; }
};

// Keeps decoded art within a budget. All that a picture needs is pinned and filled before it is drawn, so eviction
// cannot change a pixel; only what a single picture pins may exceed the budget.
class ArtCache {
public:
    // With a queue, it does not wait for art that is slow to make.
    explicit ArtCache(std::size_t budget, ArtQueue* queue = nullptr) : budget_(budget), queue_(queue) {}

    // Unpins everything.
    void begin_picture();

    // False when the caller must now `order` the slot's content.
    bool pin(CacheSlot& slot) const {
        const bool known = slot.bytes_ != 0 || slot.last_used_ == picture_;
        slot.last_used_ = picture_;
        return known;
    }
    // `fill` runs on any thread and returns the bytes that it left in the slot. A full slot may be ordered again.
    void order(CacheSlot& slot, std::size_t most_bytes, std::function<std::size_t()> fill);
    // Makes room, then fills the orders in parallel.
    void fill_orders(Workers& workers);

    ArtQueue* queue() const { return queue_; }
    // Instead of an order: the caller has put a stand-in there, for this picture alone.
    void lend(CacheSlot& slot) { lent_.push_back(&slot); }
    void note_stand_in() { ++stand_ins_; }
    std::size_t stand_ins() const { return stand_ins_; }

    // Counts memory that cannot be dropped.
    void hold(std::size_t bytes) { used_ += bytes; }
    void release(std::size_t bytes) { used_ -= bytes; }
    // The same for the images' slots, which go all at once.
    void hold_for_images(std::size_t bytes) {
        hold(bytes);
        image_bytes_ += bytes;
    }
    void release_images() { release(std::exchange(image_bytes_, 0)); }
    // Empties every slot, as must be done before any is destroyed while the cache lives on.
    void drop_all();

    void set_budget(std::size_t budget) { budget_ = budget; }
    std::size_t budget() const { return budget_; }
    std::size_t used() const { return used_; }
    std::size_t peak() const { return peak_; }
    std::size_t evictions() const { return evictions_; }

private:
    struct Order {
        CacheSlot* slot;
        std::function<std::size_t()> fill;
        std::size_t bytes;
    };
    struct Resident {
        CacheSlot* slot;
        std::uint32_t queued; // the picture in which it joined the back of the queue
    };
    void make_room(std::size_t bytes);
    void drop(CacheSlot& slot);

    std::size_t budget_;
    ArtQueue* queue_;
    std::size_t used_ = 0, peak_ = 0, evictions_ = 0, image_bytes_ = 0, stand_ins_ = 0;
    std::vector<CacheSlot*> lent_;
    std::uint32_t picture_ = 1;
    std::vector<Order> orders_;
    std::deque<Resident> residents_;
};

} // namespace craterline
