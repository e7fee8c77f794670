#pragma once

#include "base/grid.hpp"

// Compiles a function twice, and lets the loader choose. Both give the same bits: neither fuses or reorders arithmetic.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CRATERLINE_ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define CRATERLINE_ALSO_FOR_AVX2
#endif

namespace craterline::paint {

using FloatField = CellGrid<float>;

// These have no branch, so that loops over them vectorise.
inline float positive(float value) { return 0.5F * (value + std::abs(value)); }
inline float saturate(float value) { return 0.5F * (std::abs(value) - std::abs(value - 1) + 1); }
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }

template <class Value, class Function>
auto transformed(const CellGrid<Value>& grid, Function function) {
    CellGrid<std::invoke_result_t<Function, Value>> result(grid.size());
    std::ranges::transform(grid.values(), result.values().begin(), function);
    return result;
}

// The mean over a box of even sides centred on each cell. A box of 8 by 4 makes a straight line of StarCraft's steps.
FloatField blurred(FloatField field, Size box);

constexpr float far_away = 1000;
// Turns a field of 0 and `far_away` into the distance in cells to the nearest 0.
FloatField distances(FloatField seeds);

} // namespace craterline::paint
