#include "client/resolution_governor.hpp"

#include <array>

#include "base/workers.hpp"

namespace craterline {
namespace {

constexpr std::array scales{1.0, 0.85, 0.72, 0.6, 0.5, 0.4, 0.32, 0.25};

// In seconds. It leaves a little of a sixtieth for the rest, or of a thirtieth where one thread must also make the art.
double budget() { return spare_threads() > 0 ? 0.014 : 0.021; }

} // namespace

Size ResolutionGovernor::size_for(Size window) const {
    const auto scaled = [&](int side) { return std::max(round_to_int(side * scales[step_]), 1); };
    return {scaled(window.width), scaled(window.height)};
}

// New art makes single pictures slow, and those must not count.
void ResolutionGovernor::note(double seconds) {
    constexpr int slow_pictures = 6;
    constexpr int quick_pictures = 45;
    constexpr double growth_of_a_step = 1.5;
    slow_ = seconds > budget() ? slow_ + 1 : 0;
    quick_ = seconds * growth_of_a_step < budget() ? quick_ + 1 : 0;
    if (slow_ < slow_pictures && quick_ < quick_pictures) { return; }
    step_ = std::clamp<int>(step_ + (slow_ > 0 ? 1 : -1), 0, scales.size() - 1);
    slow_ = quick_ = 0;
}

} // namespace craterline
