#include "support/pictures.hpp"

#include <fmt/core.h>

namespace craterline::test {
namespace {

template <class Counts>
ScreenRect box_around(Size size, Counts counts) {
    ScreenRect box{size.width, size.height, 0, 0};
    for_each_point(ScreenRect::of(size), [&](ScreenPoint at) {
        if (counts(at)) {
            box = {std::min(box.left, at.x), std::min(box.top, at.y), std::max(box.right, at.x + 1), at.y + 1};
        }
    });
    return box.empty() ? ScreenRect{} : box;
}

} // namespace

ScreenRect differing_area(const Image& a, const Image& b) {
    return box_around(a.size(), [&](ScreenPoint at) { return a.at(at.x, at.y) != b.at(at.x, at.y); });
}

ScreenRect area_of(const Image& picture, Pixel color) {
    return box_around(picture.size(), [&](ScreenPoint at) { return picture.at(at.x, at.y) == color; });
}

Image part_of(const Image& picture, ScreenRect area) {
    Image part(area.size());
    copy_pixels(picture.view().part(area), part.view());
    return part;
}

::testing::AssertionResult same_pixels(const Image& actual, const Image& expected) {
    if (actual == expected) { return ::testing::AssertionSuccess(); }
    if (actual.size() != expected.size()) { return ::testing::AssertionFailure() << "the sizes differ"; }
    return ::testing::AssertionFailure() << "the pixels differ within " << differing_area(actual, expected);
}

::testing::AssertionResult near_color(Pixel actual, Pixel expected, int tolerance) {
    for (const auto channel : {red_of, green_of, blue_of, alpha_of}) {
        if (std::abs(static_cast<int>(channel(actual)) - static_cast<int>(channel(expected))) > tolerance) {
            return ::testing::AssertionFailure()
                   << fmt::format("{:08x} is not within {} of {:08x}", actual, tolerance, expected);
        }
    }
    return ::testing::AssertionSuccess();
}

} // namespace craterline::test
