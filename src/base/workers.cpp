#include "base/workers.hpp"

#include <optional>
#include <thread>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "base/platform/os.hpp"

namespace craterline {

struct Workers::Team {
    std::optional<tbb::global_control> oversubscription;
    tbb::task_arena arena;
    os::Owner owner; // a forked process has none of the threads, and may have a lock that one of them held
};

Workers::Workers(int count) : count_(count > 0 ? count : tbb::info::default_concurrency()) {
    if (count_ == 1) { return; }
    team_ = std::make_unique<Team>();
    // Without this an arena never runs more threads than there are cores.
    if (count_ > tbb::info::default_concurrency()) {
        team_->oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count_);
    }
    team_->arena.initialize(count_);
}

Workers::~Workers() {
    if (team_ && !team_->owner.is_this_process()) { std::ignore = team_.release(); }
}

void Workers::for_each(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    if (!team_ || jobs <= 1 || !team_->owner.is_this_process()) {
        for (std::size_t index = 0; index < jobs; ++index) { job(index); }
        return;
    }
    team_->arena.execute([&] { tbb::parallel_for(std::size_t{0}, jobs, job); });
}

unsigned spare_threads() {
    static const unsigned count = std::max(std::thread::hardware_concurrency() / 2, 1U);
    return count;
}

} // namespace craterline
