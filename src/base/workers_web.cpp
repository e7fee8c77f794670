#include "base/workers.hpp"

// A page that is opened from a file may share no memory between threads.
namespace craterline {

struct Workers::Team {};

Workers::Workers(int /*count*/) {}

Workers::~Workers() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): its twin needs the object
void Workers::for_each(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    for (std::size_t index = 0; index < jobs; ++index) { job(index); }
}

unsigned spare_threads() { return 0; }

} // namespace craterline
