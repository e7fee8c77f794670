#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "base/digest.hpp"
#include "draw/sprites/sprite.hpp"

namespace craterline {

// Makes art on threads of its own, for a window, which must not wait for it. Its owner's thread alone calls it.
class ArtQueue {
public:
    using SharedSprite = std::shared_ptr<const Sprite>;

    ArtQueue();
    ArtQueue(const ArtQueue&) = delete;
    ArtQueue& operator=(const ArtQueue&) = delete;
    ~ArtQueue();

    // The latest comes first, since it is the likeliest to be still in view.
    void request(Digest key, std::function<SharedSprite()> make);
    bool is_making(Digest key);
    // These take turns with the sprites, and mostly wait for them.
    void add_chore(std::function<void()> chore);
    // Holds it for a while, so that it can be found among the shared values.
    void keep(SharedSprite sprite);

    // A picture has a few milliseconds for drafts. With no threads to spare, it first gives as many to the queue.
    void begin_picture();
    bool has_time() const { return Clock::now() < deadline_; }

private:
    using Clock = std::chrono::steady_clock;
    struct Request {
        Digest key;
        std::function<SharedSprite()> make;
    };
    bool has_work() const { return !requests_.empty() || !chores_.empty(); }
    void do_next(std::unique_lock<std::mutex>& lock);
    void work();

    std::mutex mutex_;
    std::condition_variable has_work_;
    std::deque<Request> requests_;
    std::set<Digest> making_;
    std::deque<std::function<void()>> chores_;
    std::deque<SharedSprite> kept_;
    std::size_t kept_bytes_ = 0;
    unsigned turn_ = 0;
    bool is_closing_ = false;
    Clock::time_point deadline_;
    std::vector<std::thread> threads_;
};

} // namespace craterline
