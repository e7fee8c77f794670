#include "draw/text/fonts.hpp"

#include <gtest/gtest.h>

#include "support/pictures.hpp"

namespace craterline::test {

TEST(Fonts, SetWholePixelAdvancesWithoutKerning) {
    Fonts fonts([](const Error& warning) { ADD_FAILURE() << warning.message(); });
    // In Arial a digit is 0.556 em wide, A and V are 0.667, and a line is 0.905 above its base and 0.212 below.
    EXPECT_EQ(fonts.width_of({"Arial", 20}, "0000000000"), 110);
    EXPECT_EQ(fonts.width_of({"Arial", 30}, "AVAV"), 80);
    EXPECT_EQ(fonts.line_height({"Arial", 100}), 112);
    EXPECT_GT(std::ranges::count(fonts.draw({"Times New Roman", 60}, "Hé\t").pixels(), white), 100);
}

TEST(Fonts, FindChineseAndKoreanAndNameWhatIsMissingOnce) {
    std::vector<std::string> warnings;
    Fonts fonts([&](const Error& warning) { warnings.push_back(warning.message()); });
    const FontStyle style{"Arial", 32, false, 1, "No Such Font"};
    EXPECT_NEAR(fonts.width_of(style, "选项"), 64, 2);
    EXPECT_NE(fonts.draw(style, "选"), fonts.draw(style, "项"));
    EXPECT_NE(fonts.draw(style, "한"), fonts.draw(style, "글"));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(warnings[0].starts_with("font \"No Such Font\": this font is not installed")) << warnings[0];
    EXPECT_FALSE(fonts.covers(style, "\U0010FFFD"));
    fonts.draw(style, "\U0010FFFD\U0010FFFC");
    EXPECT_EQ(warnings.size(), 2);
}

} // namespace craterline::test
