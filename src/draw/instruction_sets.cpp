#include "draw/instruction_sets.hpp"

#include <hwy/targets.h>

namespace craterline {

void with_each_instruction_set(const std::function<void()>& visit) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        visit();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace craterline
