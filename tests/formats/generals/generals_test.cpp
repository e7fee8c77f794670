#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/generals/big.hpp"
#include "formats/generals/layout.hpp"
#include "formats/generals/string_table.hpp"
#include "formats/image/dds.hpp"
#include "formats/image/tga.hpp"
#include "support/digest.hpp"
#include "support/layout_text.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace generals;
using Json = nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

File file_of(std::string_view text) { return File::holding("f", {text.begin(), text.end()}); }
Layout one_window(std::string_view type, std::string_view fields) {
    return read_layout(file_of(layout_of(window(type, "A", {0, 0, 9, 9}, fields))));
}

std::vector<std::string> messages(const std::vector<Error>& faults) {
    std::vector<std::string> all;
    std::ranges::transform(faults, std::back_inserter(all), &Error::message);
    return all;
}

Json facts_of(const Layout& layout) {
    Json facts{{"windows", 0}, {"roots", layout.roots.size()}, {"max_depth", 0}, {"by_type", Json::object()}};
    layout.for_each_window([&](const WindowDefinition& window, int depth) {
        const std::string type(type_names[static_cast<std::size_t>(window.type)]);
        facts["windows"] = facts["windows"].get<int>() + 1;
        facts["max_depth"] = std::max(facts["max_depth"].get<int>(), depth);
        facts["by_type"][type] = facts["by_type"].value(type, 0) + 1;
    });
    return facts;
}

Json facts_of(const Ini& ini) {
    std::set<std::string> names;
    for (const MappedImage& image : ini.images) { names.insert(folded(image.name)); }
    return {{"images", ini.images.size()},
            {"unique_names", names.size()},
            {"templates", ini.templates.size()},
            {"rotated", std::ranges::count(ini.images, true, &MappedImage::rotated)}};
}

Json facts_of(const StringTable& table, const Json& expected) {
    std::map<std::string, std::string> texts;
    for (const Label& label : table.labels) { texts.emplace(folded(label.name), label.text); }
    Json facts{{"labels", table.labels.size()},
               {"unique_labels", texts.size()},
               {"header_strings", table.header_strings.value_or(0)},
               {"language_id", table.language_id.value_or(0)}};
    const Json samples = expected.value("samples", Json::object());
    for (const auto& sample : samples.items()) { facts["samples"][sample.key()] = texts[folded(sample.key())]; }
    return facts;
}

Json facts_of(const Image& image, const Json& expected) {
    ByteBuffer bytes;
    std::array<double, 4> sums{};
    for (const Pixel p : image.pixels()) {
        for (std::size_t i = 0; const unsigned channel : {red_of(p), green_of(p), blue_of(p), alpha_of(p)}) {
            bytes.push_back(channel);
            sums[i++] += channel;
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        EXPECT_NEAR(sums[i] / static_cast<double>(image.size().area()), expected["mean_rgba"][i], 1.0);
    }
    return {{"width", image.width()}, {"height", image.height()}, {"rgba_sha256", sha256(bytes)}};
}

Json facts_of(const File& file, const Json& expected) {
    const std::string kind = folded(file.name.substr(file.name.size() - 3));
    if (kind == "big") { return {{"entries", must(parse_big(file)).size()}}; }
    if (kind == "wnd") { return facts_of(must(parse_layout(file))); }
    if (kind == "ini") { return facts_of(must(parse_ini(file))); }
    if (kind == "csf" || kind == "str") {
        return facts_of(must(kind == "csf" ? parse_csf(file) : parse_str(file)), expected);
    }
    return facts_of(kind == "tga" ? must(decode_tga(file)) : decode_dds(must(parse_dds(file))), expected);
}

} // namespace

TEST(SlowSageCorpus, IsReadAsTheIndependentParserReadsIt) {
    SKIP_WITHOUT_CORPUS();
    const Json files = Json::parse(as_text(corpus_file("sage/expected.json").bytes))["files"];
    for (const auto& entry : files.items()) {
        const std::string& path = entry.key();
        SCOPED_TRACE(path);
        File file = corpus_file("sage/" + path.substr(0, path.find('!')));
        if (path.find('!') != std::string::npos) {
            const std::vector<BigEntry> members = must(parse_big(file));
            const auto member = std::ranges::find(members, path.substr(path.find('!') + 1), &BigEntry::path);
            ASSERT_NE(member, members.end());
            file = {path, member->bytes, file.owner};
        }
        const Json facts = facts_of(file, entry.value());
        for (const auto& fact : entry.value().items()) {
            if (fact.key() != "format" && fact.key() != "mip_count_field" && fact.key() != "mean_rgba") {
                EXPECT_EQ(facts.at(fact.key()), fact.value()) << fact.key();
            }
        }
    }
    EXPECT_EQ(files.size(), 85);
}

TEST(Wnd, GoesByPositionAndTakesCallbacksWithOrWithoutQuotes) {
    const Layout layout = one_window("SCROLLLISTBOX",
                                     "FONT = A: \"Courier New\", B: 12px, C: 1, D: surplus;\nSTATUS = hidden+Image;\n"
                                     "LISTBOXDATA = LENGTH: 7, AUTOSCROLL: 0, SCROLLIFATEND: 1, AUTOPURGE: 0, "
                                     "SCROLLBAR: 1, MULTISELECT: 0, COLUMNS: 2, "
                                     "COLUMNSWIDTH%: 30, COLUMNSWIDTH: 70, FORCESELECT: 1;\nIMAGEOFFSET = 3 -4;");
    const WindowDefinition& list = layout.roots.at(0);
    EXPECT_TRUE(layout.errors.empty() && layout.warnings.empty());
    EXPECT_EQ(std::tuple(layout.on_init, layout.on_update), std::tuple("Init", "Update"));
    EXPECT_EQ(std::tuple(list.font->name, list.font->points, list.font->bold), std::tuple("Courier New", 12, true));
    EXPECT_EQ(list.status.bits, 0b110);
    EXPECT_EQ(std::tuple(list.list.capacity, list.list.scrolls_if_at_end, list.list.has_scroll_bar,
                         list.list.forces_selection),
              std::tuple(7, true, true, true));
    EXPECT_THAT(list.list.column_percents, ElementsAre(30, 70));
    EXPECT_TRUE(list.image_offset == (ScreenPoint{3, -4}));
}

TEST(Wnd, ToleratesWhatTheGameDoesAndSaysWhatIsLost) {
    std::string unclosed = draw_data("ENABLED", {{8, {"Ninth"}}});
    unclosed[unclosed.size() - 2] = ',';
    const Layout layout = one_window(
        "PUSHBUTTON",
        "HEADERTEMPLATE = \"Main\"\nTOOLTIPDELAY = 5;\nSTATUS = DISABLED+ IMAGE;\n// a note\nTEXT = \"A:b\";\n" +
            unclosed + draw_data("HILITE", {{0, {"Lost"}}}) + "TEXT=\"x\" ;");
    const WindowDefinition& button = layout.roots.at(0);
    EXPECT_TRUE(layout.errors.empty());
    EXPECT_EQ(std::tuple(button.header_template, button.tooltip_delay, button.text, button.status.bits),
              std::tuple("Main", -1, "", 0));
    EXPECT_EQ(button.draw_data[own_part][enabled_state]->back().image, "Ninth");
    EXPECT_EQ(button.draw_data[own_part][hilite_state], nullptr);
    EXPECT_THAT(messages(layout.warnings),
                ElementsAre(HasSubstr("f:14: TOOLTIPDELAY is swallowed by HEADERTEMPLATE on line 13"),
                            HasSubstr("f:15: STATUS has the unknown flag \"DISABLED\""), HasSubstr("flag \" IMAGE\""),
                            HasSubstr("f:16: \"//\" is not a field"), HasSubstr("f:17: TEXT is swallowed"),
                            HasSubstr("f:27: HILITEDRAWDATA is swallowed by ENABLEDDRAWDATA on line 18"),
                            HasSubstr("f:36: \"TEXT=\"x\"\" needs a space")));
}

TEST(Wnd, NamesEachThingThatCrashesTheGame) {
    EXPECT_THAT(
        messages(
            one_window(
                "USER",
                "FONT = NAME: \"A\", SIZE: 3;\nNAME = x;\nTEXT = \"\";\nSLIDERDATA = A: 1, B: 2;\nTOOLTIPTEXT = \"" +
                    std::string(128, 'x') + "\";\nFONT = N: \"A\", S: 101, B: 0;")
                .errors),
        ElementsAre(HasSubstr("f:13: FONT has too few"), HasSubstr("f:14: NAME needs quotes"),
                    HasSubstr("f:15: TEXT is empty"), HasSubstr("f:16: SLIDERDATA does not belong in a USER"),
                    HasSubstr("f:17: TOOLTIPTEXT is 128 bytes"), HasSubstr("f:18: FONT has 101")));
    EXPECT_THAT(messages(one_window("BUTTON", "").errors),
                ElementsAre(HasSubstr("f:8: WINDOWTYPE \"BUTTON\" is unknown")));
    const std::string whole = layout_of(window("USER", "A", {}, draw_data("ENABLED", {}), window("USER", "B", {})));
    for (std::size_t size = 0; size + 2 < whole.size(); ++size) {
        EXPECT_THAT(refusal_of(parse_layout(file_of(whole.substr(0, size)))), ::testing::StartsWith("f:")) << size;
    }
}

TEST(Wnd, KeepsAnOmittedPartsDrawDataFromAnEarlierWindow) {
    const Layout layout = must(
        parse_layout(file_of(layout_of(window("HORZSLIDER", "A", {}, draw_data("SLIDERTHUMBHILITE", {{0, {"Knob"}}})) +
                                       window("SCROLLLISTBOX", "B", {})))));
    EXPECT_EQ(layout.roots.at(1).draw_data[thumb_part][hilite_state]->front().image, "Knob");
}

TEST(Wnd, RefusesNestingAndCountsPastItsLimits) {
    std::string nested;
    for (int depth = 1; depth <= 11; ++depth) {
        nested = window("USER", "A", {}, "", nested);
        EXPECT_THAT(refusal_of(parse_layout(file_of(layout_of(nested)))),
                    HasSubstr(depth <= 10 ? "accepted" : "deeper than the limit of 10"));
    }
    std::string many;
    for (int i = 0; i < 5001; ++i) { many += window("USER", "A", {}); }
    EXPECT_THAT(refusal_of(parse_layout(file_of(layout_of(many)))), HasSubstr("limit of 5000"));
    EXPECT_THAT(refusal_of(parse_layout(file_of(std::string(17 << 20, ' ')))), HasSubstr("limit of 16 MiB"));
}

TEST(SageIni, ReadsTheOddHeadersOfRealFilesAndRefusesUnknownWords) {
    const Ini ini = must(parse_ini(file_of(
        "\xEF\xBB\xBF; note\r\nMappedImage Ruler-Right End\r\n\tTexture = a.tga;note\r\n"
        " Coords = left:1 Top: 2 Right:5 Bottom:9\r\n Status ROTATED_90_CLOCKWISE\r\nEND\r\n"
        "Language\n DefaultWindowFont = \"Times New Roman\" 9 yes\n Other = 1\n ResolutionFontAdjustment = 0.5\nEnd")));
    EXPECT_EQ(std::tuple(ini.images.at(0).name, ini.images[0].texture, ini.images[0].line),
              std::tuple("Ruler-Right", "a.tga", 2));
    EXPECT_EQ(ini.images[0].own_size(), (Size{7, 4}));
    EXPECT_EQ(std::tuple(ini.language->window_font.name, ini.language->window_font.bold, ini.language->font_adjustment),
              std::tuple("Times New Roman", true, 0.5F));
    EXPECT_EQ(ini.faults.at(0).message(), "f:9: a Language has no field \"Other\", and the game stops at it");
    EXPECT_EQ(must(parse_ini(file_of("MappedImage A\n texture = a\nEnd"))).faults.at(0).position, 2);
    EXPECT_EQ(refusal_of(parse_ini(file_of("MappedImage A\nMappedImage B\nEnd"))),
              "f:2: the MappedImage on line 1 has no End");
    EXPECT_THAT(refusal_of(parse_ini(file_of(std::string("M\0a\0", 4)))), HasSubstr("UTF-16"));
}

TEST(Str, IsWindows1252WithEscapesAndTidiedSpaces) {
    const StringTable table = must(
        parse_str(file_of("// note\nA:b \n  ignored\n\"  it\x92s \\n \\\"x\\\"  \n two\" Sound\nEnd\n\nEmpty\nEND")));
    ASSERT_EQ(table.labels.size(), 2);
    EXPECT_EQ(std::tuple(table.labels[0].name, table.labels[0].text, table.labels[0].sound),
              std::tuple("A:b", "it’s\n\"x\" two", "Sound"));
    EXPECT_EQ(must(parse_str(file_of("\xEF\xBB\xBF"
                                     "A\r\n\"it’s\"\r\nEND")))
                  .labels.at(0)
                  .text,
              "it’s");
    EXPECT_THAT(refusal_of(parse_str(file_of("A\n\"x\"\nB\n\"y\"\nEND"))), HasSubstr("f:4: A already has a text"));
    EXPECT_THAT(refusal_of(parse_str(file_of("A\n\"x\nEND"))), HasSubstr("f:2: this text has no closing quote"));
}

TEST(SageBinaries, AreReadByteByByteAndRefusedWhenCutAnywhere) {
    using namespace std::string_view_literals;
    const auto csf =
        " FSC\3\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0 LBL\0\0\0\0\1\0\0\0Z LBL\1\0\0\0\1\0\0\0YWRTS\1\0\0\0\x16\xFF\1\0\0\0s"sv;
    const auto big = "BIGF\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\x1C\0\0\0\2x\\y\0hi"sv;
    // Run-length coded, 24 bits, bottom row first, with a run that crosses the rows.
    const auto tga = "\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0\x82\1\2\3\0\4\5\6"sv;
    EXPECT_EQ(must(parse_csf(file_of(csf))).labels.at(1).text, "é");
    const File archive = file_of(big);
    const BigEntry entry = must(parse_big(archive)).at(0);
    EXPECT_EQ(std::tuple(entry.path, as_text(entry.bytes)), std::tuple("x/y", "hi"));
    const Image image = must(decode_tga(file_of(tga)));
    EXPECT_THAT(std::vector(image.pixels().begin(), image.pixels().end()),
                ElementsAre(rgba(3, 2, 1), rgba(6, 5, 4), rgba(3, 2, 1), rgba(3, 2, 1)));
    for (std::size_t size = 0; size < csf.size(); ++size) {
        EXPECT_THAT(refusal_of(parse_csf(file_of(csf.substr(0, size)))), HasSubstr("f: byte ")) << size;
        EXPECT_EQ(parse_big(file_of(big.substr(0, size))).has_value(), size >= big.size()) << size;
        EXPECT_EQ(decode_tga(file_of(tga.substr(0, size))).has_value(), size >= tga.size()) << size;
    }
}

} // namespace craterline::test
