#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace craterline {

// A team of threads, the caller's included. A team of one starts no thread.
class Workers {
public:
    explicit Workers(int count = 0); // 0: one for each core
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    int count() const { return count_; }
    // Calls `job` with 0 to `jobs` - 1, in any order and on any thread, and returns when all are done.
    void for_each(std::size_t jobs, const std::function<void(std::size_t)>& job);

private:
    struct Team;
    int count_ = 1;
    std::unique_ptr<Team> team_;
};

// How many threads may work in the background. None where there is only one.
unsigned spare_threads();

} // namespace craterline
