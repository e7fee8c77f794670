#pragma once

#include <gtest/gtest.h>

#include "base/grid.hpp"
#include "base/image.hpp"

namespace craterline {

template <class Space>
std::ostream& operator<<(std::ostream& out, Rect<Space> r) {
    return out << r.left << "," << r.top << " to " << r.right << "," << r.bottom;
}

template <class Space, class Number>
std::ostream& operator<<(std::ostream& out, Point<Space, Number> p) {
    return out << p.x << "," << p.y;
}

} // namespace craterline

namespace craterline::test {

// The box around every pixel that differs; empty when none does. The two have the same size.
ScreenRect differing_area(const Image& a, const Image& b);
// The box around every pixel of that colour.
ScreenRect area_of(const Image& picture, Pixel color);
Image part_of(const Image& picture, ScreenRect area);

::testing::AssertionResult same_pixels(const Image& actual, const Image& expected);
::testing::AssertionResult near_color(Pixel actual, Pixel expected, int tolerance);

} // namespace craterline::test
