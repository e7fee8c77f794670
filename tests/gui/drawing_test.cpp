#include "desk.hpp"
#include "gui/widgets/combo_box.hpp"
#include "gui/widgets/displays.hpp"

namespace craterline::test {
namespace {

using namespace gui;
using Drawing = Desk;
using R = ScreenRect;

constexpr Pixel red = opaque(0xFF0000), blue = opaque(0x0000FF), green = opaque(0x00FF00);
const SlotText red_in_blue{"NoImage", "255 0 0 255", "0 0 255 255"};
const SlotText all_green{"NoImage", "0 255 0 255", "0 255 0 255"};
const std::string as_image = "STATUS = ENABLED+IMAGE;\n";
const std::string lettered =
    "FONT = N: \"Arial\", S: 15, B: 0;\nTEXT = \"T:H\";\n"
    "TEXTCOLOR = E: 255 255 255 255, B: 0 0 0 0, D: 255 0 0 255, B: 0 0 0 0, H: 0 255 0 255, B: 0 0 0 0;\n";

} // namespace

TEST(Placing, ScalesEachAxisInSinglePrecisionAndKeepsAnInvertedSize) {
    const Placement screen{{0, 0, 1920, 1080}};
    EXPECT_EQ(screen.place({301, 111, 499, 377}, {800, 600}), (R{722, 199, 1197, 678}));
    EXPECT_EQ(screen.place({100, 100, 50, 200}, {1920, 1080}), R::at({50, 100}, {-50, 100}));
}

TEST_F(Drawing, APlainWindowIsABoxOrAnImageAndNeverBothOrText) {
    open(window("USER", "A", {10, 10, 50, 40}, lettered + draw_data("ENABLED", {{0, red_in_blue}})) +
         window("TABPANE", "B", {60, 10, 90, 40},
                as_image + "IMAGEOFFSET = 2 3;" + draw_data("ENABLED", {{0, {"i3", "0 255 0 255"}}})) +
         window("USER", "C", {100, 10, 150, 40}, as_image + draw_data("ENABLED", {{0, {"Undefined", "0 255 0 255"}}})) +
         window("USER", "D", {200, 10, 250, 40},
                "DRAWCALLBACK = \"W3DNoDraw\";" + draw_data("ENABLED", {{0, all_green}}),
                window("USER", "E", {240, 30, 270, 60}, as_image + all_images("ENABLED"))));
    const Image image = picture();
    EXPECT_EQ(area_of(image, blue), (R{10, 10, 50, 40}));
    EXPECT_EQ(area_of(image, red), (R{11, 11, 49, 39}));
    EXPECT_EQ(area_of(image, ink(3)), (R{62, 13, 92, 43}));
    EXPECT_EQ(area_of(image, ink(0)), (R{240, 30, 270, 60})) << "a child is not clipped";
    EXPECT_TRUE(area_of(image, green).empty() && area_of(image, white).empty());
}

TEST_F(Drawing, AButtonIsThreePiecesFromTheSlotsOfItsState) {
    Widget& button =
        *open(window("PUSHBUTTON", "B", {10, 10, 109, 50},
                     as_image + lettered + all_images("ENABLED") + all_images("HILITE", 2) + all_images("DISABLED", 4)))
             .find("b");
    const auto pieces = [&] {
        const Image image = picture();
        return std::array{image.at(13, 11), image.at(14, 11), image.at(104, 11), image.at(105, 11)};
    };
    EXPECT_EQ(pieces(), (std::array{ink(0), ink(5), ink(5), ink(6)}));
    const R text = area_of(picture(), white);
    EXPECT_NEAR(text.left + text.right, 10 + 109, 3);
    EXPECT_NEAR(text.top + text.bottom, 10 + 50, 3);
    EXPECT_NEAR(text.height(), 0.716 * 20, 1.5) << "15 points are 20 pixels";
    move({50, 20});
    EXPECT_EQ(pieces(), (std::array{ink(2), ink(7), ink(7), ink(8)}));
    EXPECT_EQ(area_of(picture(), green), text);
    press({50, 20});
    EXPECT_EQ(pieces(), (std::array{ink(3), ink(5), ink(5), ink(6)}));
    button.enable(false);
    EXPECT_EQ(pieces(), (std::array{ink(4), ink(9), ink(9), ink(10)}));
    button.set_image(generals::disabled_state, 6, "");
    EXPECT_TRUE(area_of(picture(), red).empty()) << "without a piece, not even its text";
}

TEST_F(Drawing, ACommandButtonGreysOrDimsWhenDisabled) {
    Widget& button = *open(window("PUSHBUTTON", "B", {0, 0, 9, 9},
                                  "STATUS = IMAGE+USE_OVERLAY_STATES;" + draw_data("ENABLED", {{0, {"I0"}}})))
                          .find("B");
    EXPECT_TRUE(near_color(picture().at(4, 4), rgba(131, 131, 131), 2));
    button.set(Status::always_color, true);
    EXPECT_TRUE(near_color(picture().at(4, 4), rgba(6, 113, 51), 1));
    button.set(Status::not_ready, true);
    EXPECT_EQ(picture().at(4, 4), ink(0));
}

TEST_F(Drawing, CheckBoxesAndRadioButtonsShowWhetherTheyAreOn) {
    Page& page = open(
        window("CHECKBOX", "A", {0, 0, 160, 30}, as_image + all_images("ENABLED")) +
        window("RADIOBUTTON", "B", {0, 40, 100, 60}, as_image + all_images("ENABLED", 3) + all_images("HILITE", 6)) +
        window("CHECKBOX", "C", {0, 100, 160, 130}, draw_data("ENABLED", {{2, all_green}})) +
        window("RADIOBUTTON", "D", {0, 200, 100, 220}, draw_data("ENABLED", {{2, red_in_blue}})));
    EXPECT_EQ(area_of(picture(), ink(1)), (R{0, 3, 24, 27}));
    EXPECT_EQ(area_of(picture(), ink(4)), (R{4, 40, 96, 60}));
    page.for_each([](Widget& widget) { widget.select(true); });
    EXPECT_EQ(area_of(picture(), ink(2)), (R{0, 3, 24, 27}));
    EXPECT_EQ(area_of(picture(), ink(10)), (R{4, 40, 96, 60}));
    EXPECT_EQ(area_of(picture(), green), (R{10, 110, 20, 120}));
    EXPECT_EQ(area_of(picture(), red), (R{1, 201, 99, 219}));
}

TEST_F(Drawing, TextWrapsAtSpacesAndMarksItsHotkey) {
    // At 20 pixels, H is 14 wide and a space 6.
    const FontStyle font{"Arial", 20};
    const auto lines = [&](const std::string& text, Wrapping wrapping) {
        std::string all;
        for (const TextBlock::Line& line : set_text(screen().fonts(), font, text, wrapping).lines) {
            all += line.text + "|";
        }
        return all;
    };
    EXPECT_EQ(lines("HH HH\nH", {.width = 63}), "HH HH|H|");
    EXPECT_EQ(lines("HH HH\nH", {.width = 62}), "HH| HH|H|");
    EXPECT_EQ(lines("HH HH", {.width = 62, .centres_lines = true}), "HH|HH|");
    EXPECT_EQ(lines("HHHHH", {.width = 30}), "HHHHH|");
    EXPECT_EQ(lines("HHHHH", {.width = 30, .hard = true}), "HH|HH|H|");
    EXPECT_EQ(lines("C& &H", {.has_hotkey = true}), "C& H|");
    EXPECT_EQ(set_text(screen().fonts(), font, "HH\nH", {}).size, (Size{28 + 2, 2 * 22}));

    open(window("STATICTEXT", "A", {0, 0, 100, 40},
                lettered + "TEXT = \"t:key\"; STATUS = ENABLED+HOTKEY_TEXT; STATICTEXTDATA = C: 0;"));
    const R key = area_of(picture(), opaque(0xFFFF00));
    EXPECT_TRUE(key.left >= 7 + 14 && key.right <= 7 + 29 && !key.empty()) << key;
}

TEST_F(Drawing, TemplateFontsGrowWithTheScreenAndOthersDoNot) {
    folder.write("Data/English/HeaderTemplate.ini",
                 "HeaderTemplate Big\n Font = \"Arial\"\n Point = 12\n Bold = No\nEnd");
    generals::WindowDefinition text{.font = generals::FontChoice{"Arial", 12}, .header_template = "Big"};
    const auto em_at = [&](int width) { return font_of(text, screen().assets(), {{0, 0, width, 1}}).em; };
    EXPECT_EQ((std::array{em_at(640), em_at(1920), em_at(3840)}), (std::array{16, 31, 32}));
    text.header_template = "big";
    EXPECT_EQ(em_at(1920), 16);
    EXPECT_EQ(screen().assets().text_for("No:Such"), "MISSING: 'No:Such'");
    EXPECT_EQ(screen().assets().text_for("Static Text"), "Static Text");
}

TEST_F(Drawing, AnEntryFieldClosesItsGapWithSmallTiles) {
    open(window("ENTRYFIELD", "A", {0, 0, 23, 20}, as_image + all_images("ENABLED")));
    const Image image = picture();
    EXPECT_EQ(
        (std::array{area_of(image, ink(0)), area_of(image, ink(2)), area_of(image, ink(3)), area_of(image, ink(1))}),
        (std::array{R{0, 0, 4, 20}, R{4, 0, 16, 20}, R{16, 0, 19, 20}, R{19, 0, 23, 20}}));
}

TEST_F(Drawing, AListHasItsScrollBarAndItsSelectedRow) {
    auto& list =
        *open(window("SCROLLLISTBOX", "L", {0, 0, 200, 150},
                     "FONT = N: \"Arial\", S: 15, B: 0; LISTBOXDATA = L: 99, A: 0, A: 0, S: 1, M: 0, C: 1, F: 0;" +
                         draw_data("ENABLED", {{1, {"I1"}}, {2, {"I1"}}, {3, {"I1"}}, {4, {"I1"}}}) +
                         draw_data("LISTBOXENABLEDUPBUTTON", {{0, {"I7"}}}) +
                         draw_data("LISTBOXENABLEDDOWNBUTTON", {{0, {"I8"}}}) +
                         draw_data("LISTBOXENABLEDSLIDER", {{0, red_in_blue}}) +
                         draw_data("SLIDERTHUMBENABLED", {{0, {"I9"}}})))
             .find<ListBox>("L");
    for (int i = 0; i < 20; ++i) { list.add_row({{"H", green}}); }
    list.select_row(1);
    const Image image = picture();
    EXPECT_EQ(area_of(image, ink(7)), (R{177, 2, 198, 24}));
    EXPECT_EQ(area_of(image, ink(8)), (R{177, 126, 198, 148}));
    EXPECT_EQ(area_of(image, ink(9)), (R{177, 25, 198, 47}));
    EXPECT_EQ(area_of(image, blue).bottom, 125);
    EXPECT_EQ(area_of(image, ink(1)), (R{1, 4 + 23, 176, 4 + 2 * 23}));
    EXPECT_NEAR(area_of(image, green).left, 5 + 2, 1);
    EXPECT_LE(area_of(image, green).bottom, 150);
}

TEST_F(Drawing, SlidersAndProgressBarsShowTheirValues) {
    const std::string range = "SLIDERDATA = MIN: 0, MAX: 100;";
    Page& page = open(
        window("HORZSLIDER", "A", {0, 0, 113, 30}, range + draw_data("SLIDERTHUMBENABLED", {{0, all_green}})) +
        window("HORZSLIDER", "B", {0, 40, 42, 70},
               as_image + range + draw_data("DISABLED", {{0, {"I0"}}, {1, {"I1"}}})) +
        window("VERTSLIDER", "C", {200, 0, 210, 111},
               as_image + range + all_images("ENABLED", 8) + draw_data("SLIDERTHUMBENABLED", {{0, {"I7"}}})) +
        window("PROGRESSBAR", "D", {0, 200, 100, 220}, draw_data("ENABLED", {{4, red_in_blue}})) +
        window("PROGRESSBAR", "E", {0, 250, 100, 270},
               as_image + draw_data("ENABLED", {{0, {"I2"}}, {1, {"I2"}}, {2, {"I2"}}, {5, {"I5"}}, {6, {"I6"}}})));
    for (const char* name : {"A", "B", "C"}) { page.find<Slider>(name)->set_value(25); }
    for (const char* name : {"D", "E"}) { page.find<ProgressBar>(name)->set_percent(30); }
    const Image image = picture();
    EXPECT_EQ(area_of(image, green), (R{25, 10, 38, 26}));
    EXPECT_EQ(area_of(image, ink(0)), (R{1, 40, 11, 42}))
        << "squares of 2 at a pitch of 4, of which three start within a quarter";
    EXPECT_EQ(area_of(image, ink(7)), (R{200, 75, 210, 86}));
    EXPECT_EQ(area_of(image, ink(9)), (R{200, 107, 204, 111}));
    EXPECT_EQ(area_of(image, blue), (R{0, 200, 30, 220}));
    EXPECT_EQ(area_of(image, ink(6)), (R{10, 255, 34, 265}));
    EXPECT_EQ(area_of(image, ink(5)), (R{34, 255, 90, 265}));
}

TEST_F(Drawing, TabsLieAlongTheirEdgeAndShowOnePane) {
    const std::string pane =
        window("TABPANE", "P", {0, 0, 50, 50}, draw_data("ENABLED", {{0, all_green}})) +
        window("TABPANE", "Q", {0, 0, 50, 50}, "STATUS = ENABLED+HIDDEN;" + draw_data("ENABLED", {{0, red_in_blue}}));
    open(window("TABCONTROL", "T", {0, 0, 200, 100},
                as_image + "TABCONTROLDATA = O: 2, E: 6, W: 30, H: 10, C: 3, B: 5, D: 8,0,0,1,0,0,0,0,0;" +
                    draw_data("ENABLED", {{1, {"I1"}}, {2, {"I2"}}}) + all_images("HILITE", 4) +
                    all_images("DISABLED", 7),
                pane));
    EXPECT_EQ(area_of(picture(), ink(5)), (R{105, 85, 135, 95}));
    EXPECT_EQ(area_of(picture(), ink(10)), (R{165, 85, 195, 95}));
    click({170, 90});
    EXPECT_FALSE(area_of(picture(), green).empty());
    click({140, 90});
    move({399, 299});
    EXPECT_EQ(area_of(picture(), ink(6)), (R{135, 85, 165, 95}));
    EXPECT_TRUE(area_of(picture(), green).empty() && !area_of(picture(), red).empty());
}

TEST_F(Drawing, ImagesFollowTheGamesOrderScaleAndRotation) {
    Image texture({4, 2}, red);
    fill_pixels(texture.view().part(R{2, 0, 4, 2}), blue);
    folder.write("data/english/ART/textures/Two.png", encode_png(texture.view(), PngChannels::rgb));
    folder.write("Art/Textures/two.png", "hidden by the language's own");
    folder.write("Data/English/Language.ini", "Language\nEnd");
    folder.write("Data/INI/MappedImages/HandCreated/A/a.ini", "MappedImage i0\n Status = ROTATED_90_CLOCKWISE\nEnd");
    folder.write("Data/INI/MappedImages/HandCreated/z.INI", mapped("I0", "TWO.PNG", {40, 20}, {0, 0, 40, 20}));
    folder.write("Data/INI/MappedImages/TextureSize_1024/z.ini", "never read");
    open(window("USER", "A", {0, 0, 2, 4}, as_image + all_images("ENABLED")));
    EXPECT_EQ(area_of(picture(), blue), (R{0, 0, 2, 2})) << "the cut-out's top right becomes the top left";
    EXPECT_EQ(screen().assets().image("I0")->own_size(), (Size{20, 40}));
}

TEST_F(Drawing, OnlyWhatHasChangedIsDrawnAgainAndToTheSamePixels) {
    const std::string windows =
        window("USER", "Back", {0, 0, 400, 300}, draw_data("ENABLED", {{0, {"NoImage", "9 99 9 128"}}}),
               window("STATICTEXT", "Money", {10, 10, 100, 40}, lettered));
    Page& page = open(windows);
    picture();
    const std::size_t drawn = screen().layer().cells_drawn();
    page.find("Money")->set_text("HH");
    move({300, 200});
    EXPECT_FALSE(screen().needs_drawing());
    page.find("Money")->set_text("42");
    const Image changed = picture();
    EXPECT_EQ(screen().layer().cells_drawn(), drawn + 1);
    screen().close(page);
    picture();
    open(windows).find("Money")->set_text("42");
    EXPECT_TRUE(same_pixels(picture(), changed));
}

} // namespace craterline::test
