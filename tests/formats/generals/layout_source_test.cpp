#include "formats/generals/layout_source.hpp"

#include <gmock/gmock.h>

#include "formats/text/unicode_text.hpp"
#include "support/results.hpp"

namespace craterline::generals {
namespace {

using test::must;

LayoutSource source_of(std::string_view text) { return must(LayoutSource::open({"f", bytes_of(text)})); }
std::string stored_in(const Result<LayoutSource>& source) { return std::string(as_text(must(source).file().bytes)); }

std::string with_all(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string odd_layout() {
    return "FILE_VERSION = 2;\nSTARTLAYOUTBLOCK\nENDLAYOUTBLOCK\n// by Zoé\nWINDOW\n\tWINDOWTYPE=USER;\n"
           "\tSCREENRECT = UPPERLEFT:  010 20 ,\n   BOTTOMRIGHT: 30\t40,\n CREATIONRESOLUTION: 800 600;  \n"
           "\tFONT = NAME: \"A,  é\",  SIZE:   9, BOLD: 0;\n\tSTATUS = ENABLED; \nEND";
}

TEST(LayoutSource, AnEditKeepsEveryOtherByteInEveryEncoding) {
    for (const auto& [encoding, mark] : std::vector<std::pair<const char*, std::string>>{{"UTF-8", ""},
                                                                                         {"UTF-8", "\xEF\xBB\xBF"},
                                                                                         {"CP1252", ""},
                                                                                         {"UTF-16LE", "\xFF\xFE"},
                                                                                         {"UTF-16BE", "\xFE\xFF"}}) {
        for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
            const TextConverter converter("UTF-8", encoding);
            const auto stored = [&, start = mark](std::string_view from, std::string_view to) {
                const std::string text = with_all(with_all(odd_layout(), from, to), "\n", line_end) + "\x1A";
                return start + converter.convert(text, TextConverter::BadBytes::refuse).value();
            };
            const LayoutSource source = source_of(stored("END", "END"));
            EXPECT_EQ(stored_in(source.with_rects({{0, {10, 20, 30, -400}}})), stored("\t40", "\t-400"));
            EXPECT_EQ(source.items_of(0).at(4).value, "NAME: \"A,  é\"");
            EXPECT_EQ(stored_in(source.with_value(0, 4, "NAME: \"ü\"")), stored("A,  é", "ü"));
            EXPECT_EQ(stored_in(source.with_value(0, 5, " SIZE: 12")), stored("   9", "   12"));
            EXPECT_EQ(stored_in(source.with_value(0, 7, "")), stored("\tSTATUS = ENABLED; \n", ""));
            EXPECT_EQ(stored_in(source.with_field(0, "TEXT=\"a\";")), stored("D; \n", "D; \n\tTEXT = \"a\";\n"));
        }
    }
}

TEST(LayoutSource, RefusesWhatTheGameOrTheFileCannotTake) {
    using test::refusal_of;
    const LayoutSource source = source_of(with_all(odd_layout(), "é", "\xE9"));
    EXPECT_EQ(refusal_of(source.with_value(0, 0, "TEAPOT")),
              "f:6: WINDOWTYPE \"TEAPOT\" is unknown, which crashes the game");
    EXPECT_EQ(refusal_of(source.with_value(0, 2, "")), "f:8: SCREENRECT needs a value here");
    EXPECT_EQ(refusal_of(source.with_value(0, 7, "ENABLED; END")), "f:11: a value cannot hold a ;, which would end it");
    EXPECT_EQ(refusal_of(source.with_value(0, 4, "NAME: \"A")), "f:10: a quote is not closed");
    EXPECT_THAT(refusal_of(source.with_value(0, 4, "NAME: \"宋\"")), testing::HasSubstr("not in Unicode"));
    EXPECT_EQ(refusal_of(source.with_field(0, "COLOUR = 1")), "f:5: \"COLOUR\" is not a field");
    EXPECT_EQ(refusal_of(source.with_field(0, "STATUS = NULL")), "f:5: the window has STATUS already");
    EXPECT_THAT(refusal_of(source.with_rects({{0, {0, 0, 100'001, 9}}})), testing::HasSubstr("past the limit"));
}

} // namespace
} // namespace craterline::generals
