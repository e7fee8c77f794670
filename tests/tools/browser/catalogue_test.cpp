#include <fstream>

#include "desk.hpp"
#include "formats/image/png.hpp"
#include "support/layout_text.hpp"
#include "support/mpq_builder.hpp"

namespace craterline::browse {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

class Browsing : public Desk {
protected:
    std::vector<std::string> tree() {
        std::vector<std::string> lines;
        for (const std::size_t node : browser().outline().rows()) {
            lines.push_back(std::string(browser().outline().depth(node), ' ') + browser().look_of(node).name);
        }
        return lines;
    }
};

TEST_F(Browsing, TheTreePutsFoldersFirstAndGoesIntoArchives) {
    folder.write("b.txt", "b");
    folder.write("A.big", big_of({{"top.ini", "1"}, {"Data\\x.ini", "22"}, {"data\\Y.ini", "333"}}));
    folder.write("maps/duel.scx", MpqBuilder{ChkBuilder({8, 8}).bytes()}.bytes());
    folder.write(".git/config", "");
    EXPECT_EQ(open("A.big/data/Y.ini").tables[0].row(0)[1], "333");
    EXPECT_THAT(tree(), ElementsAre("maps", "A.big", " Data", "  x.ini", "  Y.ini", " top.ini", "b.txt"));
    EXPECT_THAT(open("maps/duel.scx/staredit/scenario.chk").summary, HasSubstr("8 × 8 tiles"));
    EXPECT_EQ(open("A.big").summary, "3 files, 6 B");
}

TEST_F(Browsing, OfMembersWithOnePathTheLastIsShown) {
    folder.write("a.big", big_of({{"a.ini", "1"}, {"b.ini", "2"}, {"a.ini", "333"}}));
    EXPECT_EQ(open("a.big/a.ini").tables[0].row(0)[1], "333");
    EXPECT_EQ(open("a.big").summary, "2 files, 4 B");
}

TEST_F(Browsing, AClassicTilesetFollowsItsCellsAndOutlastsATableThatIsRewritten) {
    folder.write("ice.wpe", std::string(1024, '\1'));
    folder.write("ice.vx4", std::string(32, '\0'));
    folder.write("ice.vr4", std::string(64, '\0'));
    open("ice.vr4");
    std::fstream(folder.path() / "ice.vx4", std::ios::in | std::ios::out) << std::string(32, '\x7F');
    EXPECT_EQ(must(decode_png(exported("Frame"))).size(), (Size{32, 32}));

    folder.write("ice.vx4", std::string(32, '\0'));
    open("ice.vx4");
    browser().poll();
    ASSERT_FALSE(browser().fault());
    folder.write("ice.vr4", "");
    browser().poll();
    EXPECT_THAT(browser().fault().value().cause, HasSubstr("has only 0"));
}

TEST_F(Browsing, SearchFindsEveryWordInAnyCaseAmongAHundredThousand) {
    std::vector<std::pair<std::string, std::string>> members;
    members.reserve(100'000);
    for (int i = 0; i < 100'000; ++i) { members.emplace_back(fmt::format("Art\\{}\\Tank{}.dds", i % 100, i), ""); }
    folder.write("all.big", big_of(members));
    browser().read_folder_now();
    browser().search("tANK99999 art\\99");
    EXPECT_THAT(tree(), ElementsAre("all.big", " Art", "  99", "   Tank99999.dds"));
    browser().search("tank9999");
    EXPECT_EQ(browser().census(), "11 of 100102 entries match");
    browser().search("all.big");
    EXPECT_THAT(tree(), ElementsAre("all.big"));
    EXPECT_TRUE(browser().outline().has_children(0));
}

TEST_F(Browsing, AFileAloneIsShownAtOnce) {
    root = folder.write("notes.txt", "one\ntwo");
    folder.write("other.txt", "");
    browser().read_folder_now();
    EXPECT_THAT(tree(), ElementsAre("notes.txt"));
    EXPECT_EQ(preview().summary, "2 lines, UTF-8");
}

TEST_F(Browsing, ABadFileShowsItsErrorOverItsOwnLineOrByte) {
    folder.write("bad.big", "BIGF\1\2");
    folder.write("bad.wnd", layout_of(window("TEAPOT", "Pot", {0, 0, 9, 9})));
    open("bad.big");
    EXPECT_THAT(browser().notice(browser().fault()), testing::StartsWith("bad.big: byte "));
    EXPECT_EQ(preview().tables[0].title, "Hex");
    open("bad.wnd");
    EXPECT_THAT(browser().notice(browser().fault()), testing::StartsWith("bad.wnd:8: "));
    EXPECT_EQ(rows().at(preview().tables[0].selected.value()), (Row{"8", "  WINDOWTYPE = TEAPOT;"}));
}

TEST_F(Browsing, TheUsersPlaceOutlastsABadSaveAndAMissingFile) {
    const auto save = [&](std::string_view type, std::string_view name) {
        folder.write("a.wnd", layout_of(window("USER", "Root", {0, 0, 99, 99}, "", window(type, name, {0, 0, 9, 9}))));
    };
    save("USER", "Old");
    open("a.wnd").select_node(1);
    choose("State", "Disabled");
    save("TEAPOT", "Old");
    browser().poll();
    EXPECT_TRUE(browser().fault());
    std::filesystem::remove(folder.path() / "a.wnd");
    browser().read_folder_now();
    EXPECT_EQ(browser().fault().value().message(), "a.wnd: it is no longer there");
    save("USER", "Newer");
    browser().read_folder_now();
    ASSERT_FALSE(browser().fault());
    EXPECT_EQ(preview().tree->nodes.at(preview().tree->selected.value()).name, "Newer");
    EXPECT_EQ(preview().control("State")->chosen(), "Disabled");
}

TEST_F(Browsing, AHugeFileOpensAndMayBeCutShortWhileShown) {
    const std::filesystem::path path = folder.write("huge.bin", "\1\2Hi");
    std::filesystem::resize_file(path, (std::uintmax_t{1} << 32) + 3);
    const Table& hex = open("huge.bin").tables[0];
    EXPECT_EQ(hex.row(0), (Row{"00000000", "01 02 48 69 00 00 00 00  00 00 00 00 00 00 00 00", "..Hi............"}));
    preview().set(*preview().control("Part"), 16);
    std::filesystem::resize_file(path, 4);
    EXPECT_THAT(rows(), ElementsAre(Row{"100000000", "00 00 00", "..."}));
    browser().poll();
    EXPECT_EQ(preview().summary, "4 bytes");
}

TEST_F(Browsing, NothingIsExportedIntoWhatIsBrowsed) {
    folder.write("in/a.big", big_of({{"x\\y.txt", "hi"}}));
    std::filesystem::create_directory_symlink(folder.path() / "in", elsewhere.path() / "link");
    std::filesystem::create_symlink(elsewhere.write("outside", ""), folder.path() / "out");
    open("in/a.big");
    for (const Export& way : browser().exports()) {
        for (const auto& path :
             {folder.path() / "in/a.big", folder.path() / "new/b", folder.path() / "out", elsewhere.path() / "link/b",
              elsewhere.path() / ".." / folder.path().filename() / "b", folder.path().parent_path()}) {
            EXPECT_THAT(refusal_of(way.write(path)), HasSubstr("never writes")) << way.label << " to " << path;
        }
    }
    must(export_to("Folder of every member", elsewhere.path() / "members"));
    EXPECT_EQ(as_text(must(os::read_file(elsewhere.path() / "members/x/y.txt")).bytes), "hi");
    open("in/a.big/x/y.txt");
    EXPECT_EQ(as_text(exported("The file itself").bytes), "hi");
}

TEST_F(Browsing, TextIsTheSameHoweverItWasSaved) {
    using namespace std::string_view_literals;
    for (const std::string_view saved : {"né\n\tx"sv, "\xEF\xBB\xBFné\r\n\tx\r\n"sv, "n\xE9\r\tx"sv,
                                         "\xFF\xFEn\0\xE9\0\n\0\t\0x\0"sv, "\xFE\xFF\0n\0\xE9\0\n\0\t\0x"sv}) {
        folder.write("a.txt", saved);
        open("a.txt");
        EXPECT_THAT(rows(), ElementsAre(Row{"1", "né"}, Row{"2", "    x"}));
    }
}

TEST_F(Browsing, StringTablesFilterAndExportAsText) {
    folder.write("map.str", "GUI:Sum\n\"=1+1, or so\"\nEND\nGUI:Less\n\"-5\"\nEND\n");
    EXPECT_THAT(open("map.str").tables[0].rows_with("OR gui"), ElementsAre(0));
    EXPECT_EQ(as_text(exported("Strings as CSV").bytes),
              "\xEF\xBB\xBFLabel,Text,Sound\r\nGUI:Sum,\"'=1+1, or so\",\r\nGUI:Less,-5,\r\n");
    folder.write("images.tbl", MapBytes().u16(2).u16(6).u16(9).text("ab").u8(0).text("c").u8(0));
    open("images.tbl");
    EXPECT_THAT(rows(), ElementsAre(Row{"1", "ab"}, Row{"2", "c"}));
}

} // namespace
} // namespace craterline::browse
