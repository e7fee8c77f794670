#include "client/resolution_governor.hpp"

#include <gtest/gtest.h>

namespace craterline::test {
namespace {

constexpr Size governed_window{1280, 800};

// On a machine that takes `seconds` for the whole window, and less for fewer pixels. Returns the last picture's time.
double run_pictures(ResolutionGovernor& governor, double seconds, int count) {
    double taken = 0;
    for (int i = 0; i < count; ++i) {
        taken = seconds * static_cast<double>(governor.size_for(governed_window).area()) /
                static_cast<double>(governed_window.area());
        governor.note(taken);
    }
    return taken;
}

} // namespace

TEST(ResolutionGovernor, ASlowMachineKeepsSixtyPicturesASecondWithNoFewerPixelsThanItMust) {
    for (const double seconds : {0.02, 0.05, 0.15}) {
        ResolutionGovernor governor;
        const double taken = run_pictures(governor, seconds, 60);
        EXPECT_LT(taken, 1.0 / 60);
        EXPECT_GT(taken, 1.0 / 120);
        EXPECT_EQ(run_pictures(governor, seconds, 500), taken) << "it must not hunt";
        run_pictures(governor, 0.005, 500);
        EXPECT_EQ(governor.size_for(governed_window), governed_window);
    }
}

TEST(ResolutionGovernor, SingleSlowPicturesChangeNothing) {
    ResolutionGovernor governor;
    for (int i = 0; i < 20; ++i) {
        run_pictures(governor, 0.2, 1);
        EXPECT_TRUE(governor.is_full());
        run_pictures(governor, 0.012, 3);
    }
}

} // namespace craterline::test
