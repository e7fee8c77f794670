#include "art/art_queue.hpp"

#include "base/limits.hpp"
#include "base/workers.hpp"

namespace craterline {

ArtQueue::ArtQueue() {
    constexpr unsigned most_threads = 4;
    for (unsigned i = 0; i < std::min(spare_threads(), most_threads); ++i) {
        threads_.emplace_back(&ArtQueue::work, this);
    }
}

ArtQueue::~ArtQueue() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    has_work_.notify_all();
    for (std::thread& thread : threads_) { thread.join(); }
}

void ArtQueue::request(Digest key, std::function<SharedSprite()> make) {
    constexpr std::size_t most_waiting = 1000;
    const std::scoped_lock lock(mutex_);
    if (!making_.insert(key).second) { return; }
    requests_.push_back({key, std::move(make)});
    if (requests_.size() > most_waiting) {
        making_.erase(requests_.front().key);
        requests_.pop_front();
    }
    has_work_.notify_one();
}

bool ArtQueue::is_making(Digest key) {
    const std::scoped_lock lock(mutex_);
    return making_.contains(key);
}

void ArtQueue::add_chore(std::function<void()> chore) {
    const std::scoped_lock lock(mutex_);
    chores_.push_back(std::move(chore));
    has_work_.notify_one();
}

void ArtQueue::keep(SharedSprite sprite) {
    constexpr std::size_t most_bytes = 32 * limits::mebibyte;
    constexpr std::size_t overhead = 256;
    const std::scoped_lock lock(mutex_);
    kept_bytes_ += sprite->bytes() + overhead;
    kept_.push_back(std::move(sprite));
    for (; kept_bytes_ > most_bytes && kept_.size() > 1; kept_.pop_front()) {
        kept_bytes_ -= kept_.front()->bytes() + overhead;
    }
}

void ArtQueue::begin_picture() {
    constexpr auto share = std::chrono::milliseconds(8);
    if (threads_.empty()) {
        std::unique_lock lock(mutex_);
        for (const Clock::time_point end = Clock::now() + share; has_work() && Clock::now() < end;) { do_next(lock); }
    }
    deadline_ = Clock::now() + share;
}

void ArtQueue::do_next(std::unique_lock<std::mutex>& lock) {
    constexpr unsigned sprites_between_chores = 16;
    if (requests_.empty() || (!chores_.empty() && ++turn_ % sprites_between_chores == 0)) {
        const std::function<void()> chore = std::move(chores_.front());
        chores_.pop_front();
        lock.unlock();
        chore();
        lock.lock();
        return;
    }
    const Request next = std::move(requests_.back());
    requests_.pop_back();
    lock.unlock();
    keep(next.make());
    lock.lock();
    making_.erase(next.key);
}

void ArtQueue::work() {
    std::unique_lock lock(mutex_);
    for (;;) {
        has_work_.wait(lock, [this] { return is_closing_ || has_work(); });
        if (is_closing_) { return; }
        do_next(lock);
    }
}

} // namespace craterline
