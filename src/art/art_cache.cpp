#include "art/art_cache.hpp"

#include <algorithm>

#include "art/art_queue.hpp"

namespace craterline {
namespace {

// What the allocator and the queue spend on each slot.
constexpr std::size_t overhead_bytes = 96;

} // namespace

void ArtCache::begin_picture() {
    ++picture_;
    for (CacheSlot* slot : lent_) { slot->drop(); }
    lent_.clear();
    if (queue_) { queue_->begin_picture(); }
}

void ArtCache::order(CacheSlot& slot, std::size_t most_bytes, std::function<std::size_t()> fill) {
    orders_.push_back({&slot, std::move(fill), most_bytes});
}

void ArtCache::drop(CacheSlot& slot) {
    used_ -= slot.bytes_;
    slot.bytes_ = 0;
    slot.drop();
}

// Second chance: the oldest goes first, unless it has been used since it joined the queue. Two rounds reach all that
// is not pinned.
void ArtCache::make_room(std::size_t bytes) {
    for (std::size_t turns = 2 * residents_.size(); turns > 0 && !residents_.empty() && used_ + bytes > budget_;
         --turns) {
        const Resident oldest = residents_.front();
        residents_.pop_front();
        if (oldest.slot->last_used_ > oldest.queued || oldest.slot->last_used_ == picture_) {
            residents_.push_back({oldest.slot, picture_});
        } else {
            drop(*oldest.slot);
            ++evictions_;
        }
    }
}

void ArtCache::fill_orders(Workers& workers) {
    std::size_t wanted = 0;
    for (const Order& order : orders_) { wanted += order.bytes + overhead_bytes; }
    make_room(wanted);
    workers.for_each(orders_.size(), [&](std::size_t index) { orders_[index].bytes = orders_[index].fill(); });
    for (const Order& order : orders_) {
        if (order.slot->bytes_ == 0) { residents_.push_back({order.slot, picture_}); }
        used_ -= order.slot->bytes_;
        order.slot->bytes_ = static_cast<std::uint32_t>(order.bytes + overhead_bytes);
        used_ += order.slot->bytes_;
    }
    orders_.clear();
    peak_ = std::max(peak_, used_);
}

void ArtCache::drop_all() {
    for (const Resident& resident : residents_) { drop(*resident.slot); }
    residents_.clear();
    orders_.clear();
    begin_picture();
}

} // namespace craterline
