#include "desk.hpp"
#include "formats/text/plain_text.hpp"
#include "support/layout_text.hpp"

namespace craterline::browse {
namespace {

using namespace test;

// The layout's 400 by 300 lies on the canvas pixel for pixel, 12 from its corner.
class Editing : public Desk {
protected:
    static std::string text_with(ScreenRect panel, ScreenRect go) {
        const std::string colors = draw_data("ENABLED", {{0, {.color = "255 0 0 255"}}});
        return layout_of(
            window("USER", "Panel", panel, "",
                   window("PUSHBUTTON", "Go", go, colors) + window("USER", "Other", {150, 130, 210, 150})));
    }
    void SetUp() override {
        path = folder.write("a.wnd", first);
        open("a.wnd");
    }

    void point(InputEvent::Kind kind, ScreenPoint at, bool control = false) {
        preview().handle({.kind = kind, .at = at + ScreenPoint{12, 12}, .control = control});
    }
    void drag(ScreenPoint from, ScreenPoint by, bool control = false) {
        point(InputEvent::Kind::press, from);
        point(InputEvent::Kind::release, from + by, control);
        preview().pass(0);
    }
    ScreenRect rect_of(std::size_t window) { return browser().document()->source().windows().at(window)->rect; }
    std::string on_disk() const { return std::string(as_text(must(os::read_file(path)).bytes)); }

    static constexpr ScreenRect panel_rect{20, 20, 300, 200}, go_rect{40, 40, 90, 80};
    const std::string first = text_with(panel_rect, go_rect);
    std::filesystem::path path;
};

TEST_F(Editing, ADragSnapsToNeighboursOrAGridUnlessCtrlIsHeld) {
    const auto after = [&](ScreenPoint from, ScreenPoint by, bool control = false) {
        drag(from, by, control);
        const ScreenRect rect = rect_of(1);
        browser().undo();
        return rect;
    };
    EXPECT_EQ(after({60, 60}, {108, 13}), (ScreenRect{150, 53, 200, 93}));
    EXPECT_EQ(after({60, 60}, {108, 13}, true), (ScreenRect{148, 53, 198, 93}));
    EXPECT_EQ(after({90, 80}, {207, 7}), (ScreenRect{40, 40, 300, 87}));
    EXPECT_EQ(after({40, 60}, {80, 30}), (ScreenRect{89, 40, 90, 80}));
    choose("Snap", "Grid of 10");
    EXPECT_EQ(after({60, 60}, {-13, 27}), (ScreenRect{30, 70, 80, 110}));
    EXPECT_FALSE(browser().has_unsaved_edits());
}

TEST_F(Editing, ChildrenMoveWithTheirParentButStayWhenItIsResized) {
    drag({250, 60}, {30, 11}, true);
    EXPECT_EQ(std::pair(rect_of(0), rect_of(1)), std::pair(panel_rect.moved({30, 11}), go_rect.moved({30, 11})));
    drag({50, 31}, {-9, -9}, true);
    EXPECT_EQ(std::pair(rect_of(0), rect_of(1)), std::pair(ScreenRect{41, 22, 330, 211}, go_rect.moved({30, 11})));
}

TEST_F(Editing, ADragIsInTheFilesUnitsAtAnyResolutionAndEscCancelsIt) {
    choose("Resolution", "800 × 600");
    drag({60, 60}, {21, 15}, true);
    EXPECT_EQ(rect_of(1), go_rect.moved({21, 15}));
    const Image before = drawn();
    point(InputEvent::Kind::press, {80, 70});
    point(InputEvent::Kind::move, {200, 100});
    EXPECT_NE(drawn(), before);
    press(0, Key::escape);
    point(InputEvent::Kind::release, {200, 100});
    EXPECT_EQ(drawn(), before);
}

TEST_F(Editing, TheCheckFollowsEachEditAndAStrayButtonCanBeFetchedBack) {
    const auto said = [&] { return browser().notice({}); };
    drag({60, 60}, {280, 0});
    EXPECT_THAT(said(), testing::StartsWith("a.wnd:17: Go lies outside its parent Panel, so it takes no clicks"));
    press(0, Key::escape);
    drag({340, 60}, {-280, 0});
    EXPECT_EQ(rect_of(1), go_rect);
    EXPECT_THAT(said(), testing::Not(testing::HasSubstr("clicks")));
}

TEST_F(Editing, HidingChangesThePictureAndNotTheFile) {
    click({72, 72});
    press('h');
    browser().reload();
    preview().resize(canvas, 1);
    EXPECT_NE(drawn().at(72, 72), opaque(0xFF0000));
    EXPECT_FALSE(browser().has_unsaved_edits());
    preview().toggle_node(1);
    EXPECT_EQ(drawn().at(72, 72), opaque(0xFF0000));
}

TEST_F(Editing, UnsavedEditsOutlastWhateverHappensToTheFile) {
    preview().select_node(1);
    press(0, Key::right);
    EXPECT_FALSE(browser().document()->has_changed_on_disk());
    folder.write("a.wnd", "broken");
    browser().poll();
    EXPECT_TRUE(browser().document()->has_changed_on_disk());
    std::filesystem::remove(path);
    browser().read_folder_now();
    EXPECT_EQ(rect_of(1), go_rect.moved({1, 0}));
    must(browser().save_to(path));
    EXPECT_EQ(on_disk(), text_with(panel_rect, go_rect.moved({1, 0})));

    browser().read_folder_now();
    browser().undo();
    EXPECT_EQ(as_text(exported("The file itself").bytes), first);
    must(browser().revert());
    EXPECT_EQ(rect_of(1), go_rect.moved({1, 0}));
    folder.write("a.wnd", text_with(panel_rect, {1, 2, 3, 4}));
    browser().poll();
    EXPECT_EQ(rect_of(1), (ScreenRect{1, 2, 3, 4}));
}

TEST_F(Editing, NoArchiveIsSavedOver) {
    const std::filesystem::path packed = folder.write("a.big", big_of({{"a.wnd", first}}));
    open("a.big/a.wnd");
    EXPECT_FALSE(browser().document()->path());
    EXPECT_THAT(refusal_of(browser().save_to(packed)), testing::HasSubstr("must end in .wnd"));
    must(browser().save_to(elsewhere.path() / "b.wnd"));
    EXPECT_EQ(browser().title(), (elsewhere.path() / "b.wnd").string());
    elsewhere.write("b.wnd", text_with(panel_rect, {1, 2, 3, 4}));
    EXPECT_TRUE(browser().document()->has_changed_on_disk());
    must(browser().revert());
    browser().undo();
    EXPECT_EQ(rect_of(1), (ScreenRect{1, 2, 3, 4}));
    elsewhere.write("b.wnd", "WINDOW");
    EXPECT_THAT(refusal_of(browser().revert()), testing::HasSubstr(".wnd:1: "));
    EXPECT_EQ(rect_of(1), (ScreenRect{1, 2, 3, 4}));
}

using BuiltInLayouts = Desk;

TEST_F(BuiltInLayouts, AreNotSavedOver) {
    root = build_folder() / "share/craterline";
    open("gui/Window/Pause.wnd");
    EXPECT_FALSE(browser().document()->path());
    EXPECT_THAT(refusal_of(browser().save_to(*root / "gui/Window/Pause.wnd")), testing::HasSubstr("built-in"));
}

// Those of `before` that differ, which must have as many.
std::vector<std::string> changed_lines(std::string_view before, std::string_view after) {
    EXPECT_EQ(line_ends_in(before), line_ends_in(after));
    std::vector<std::string> lines;
    while (!before.empty()) {
        if (const std::string_view line = take_line(before); line != take_line(after)) { lines.emplace_back(line); }
    }
    return lines;
}

void expect_round_trip(const File& file, const std::filesystem::path& path) {
    LayoutDocument document(must(generals::LayoutSource::open(file)), path);
    const auto saved = [&] {
        must(document.save(path));
        return std::string(as_text(must(os::read_file(path)).bytes));
    };
    const auto move_all = [&](ScreenPoint by) {
        std::map<std::size_t, ScreenRect> rects;
        for (const auto* window : document.source().windows()) { rects.emplace(rects.size(), window->rect.moved(by)); }
        document.edit(must(document.source().with_rects(rects)));
    };
    const std::string_view original = as_text(file.bytes);
    EXPECT_TRUE(saved() == original);
    move_all({1000, -7});
    const std::vector<std::string> lines = changed_lines(original, saved());
    EXPECT_GE(lines.size(), document.source().windows().size());
    EXPECT_THAT(lines, testing::Each(testing::ContainsRegex("UPPERLEFT|BOTTOMRIGHT")));
    move_all({-1000, 7});
    EXPECT_TRUE(saved() == original);

    const std::size_t last = document.source().windows().size() - 1;
    const std::vector<generals::LayoutSource::Item> items = document.source().items_of(last);
    for (std::size_t i = 0; i < items.size(); ++i) {
        document.edit(must(document.source().with_value(last, i, items[i].value)));
    }
    EXPECT_FALSE(document.is_modified());
    document.edit(must(document.source().with_value(last, 4, "\"Renamed\"")));
    EXPECT_THAT(changed_lines(original, saved()), testing::ElementsAre(testing::HasSubstr("NAME = ")));
    for (int step = 0; step < 3; ++step) { document.undo(); }
    EXPECT_TRUE(saved() == original);
}

TEST(RealLayouts, RoundTripToTheByte) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    const Catalogue catalogue(corpus_path("sage"));
    std::size_t loose = 0;
    std::size_t packed = 0;
    for (const Entry& entry : catalogue.entries()) {
        if (entry.kind != FileKind::layout) { continue; }
        SCOPED_TRACE(entry.path);
        expect_round_trip(must(catalogue.read(entry)), folder.path() / "a.wnd");
        ++(entry.archive_part == 0 ? loose : packed);
    }
    EXPECT_EQ(loose, 16U);
    EXPECT_GT(packed, 0U);
}

} // namespace
} // namespace craterline::browse
