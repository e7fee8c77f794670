#pragma once

#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace craterline::test {

// Checks a RapidCheck property from a fixed seed, so that a failure repeats.
template <class Property>
void check_property(Property property, int cases = 100) {
    rc::detail::TestParams parameters;
    parameters.seed = 20040101;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata{}, parameters);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

} // namespace craterline::test
