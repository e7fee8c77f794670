#pragma once

#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace craterline::test {

// The value; an error ends the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) { throw std::runtime_error(result.error().message()); }
    if constexpr (!std::is_void_v<T>) { return std::move(*result); }
}

template <class T>
std::string refusal_of(const Result<T>& result) {
    return result ? "(accepted)" : result.error().message();
}

inline void no_warning(const Error& warning) { ADD_FAILURE() << warning.message(); }

} // namespace craterline::test
