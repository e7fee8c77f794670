#include "desk.hpp"
#include "gui/widgets/combo_box.hpp"
#include "support/property.hpp"

namespace craterline::test {
namespace {

using namespace gui;
using Using = Desk;

const std::string arial = "FONT = N: \"Arial\", S: 15, B: 0;\n"; // H is 14 wide, and a row 23 high

std::string button(std::string_view name, int x, std::string_view fields = "") {
    return window("PUSHBUTTON", name, {x, 0, x + 40, 20}, fields);
}
std::string panel(std::string_view children, std::string_view fields = "") {
    return window("USER", "Panel", {0, 0, 300, 200}, fields, children);
}
std::string entry(std::string_view data = "M: 99, S: 0, N: 0, A: 0, A: 0") {
    return window("ENTRYFIELD", "E", {0, 0, 200, 30}, arial + fmt::format("TEXTENTRYDATA = {};", data));
}
std::string list(std::string_view data) {
    return window("SCROLLLISTBOX", "L", {0, 0, 200, 100}, arial + fmt::format("LISTBOXDATA = {};", data));
}

} // namespace

TEST_F(Using, AButtonFiresOnReleaseInsideUnlessItsFlagsSayOtherwise) {
    open(panel(button("A", 0) + button("B", 50, "STATUS = ENABLED+CHECK_LIKE;") +
               button("C", 100, "STATUS = ENABLED+ON_MOUSE_DOWN+RIGHT_CLICK;") + button("Off", 150, "STATUS = NULL;")));
    drag({40, 20}, {41, 21});
    click({10, 10}, MouseButton::right);
    click({160, 10});
    drag({250, 100}, {10, 10});
    EXPECT_EQ(heard(), "");
    click({40, 20});
    click({60, 10});
    click({60, 10});
    press({110, 10}, MouseButton::right);
    EXPECT_EQ(heard(), "GBM_SELECTED A 0, GBM_SELECTED B 1, GBM_SELECTED B 0, GBM_SELECTED_RIGHT C 1");
}

TEST_F(Using, ClicksGoToTheTopWindowAndOtherwiseToTheWorld) {
    open(panel(button("Under", 0) + button("Over", 20) + window("STATICTEXT", "Cover", {0, 0, 10, 20}) +
               button("Deaf", 100, "STATUS = ENABLED+NOINPUT;") +
               window("USER", "Wall", {0, 100, 50, 150}, "INPUTCALLBACK = \"GameWinBlockInput\";") +
               button("Outside", 320)));
    click({30, 10});
    EXPECT_EQ(heard(), "GBM_SELECTED Over 0");
    for (const ScreenPoint at : {ScreenPoint{5, 5}, {110, 5}, {200, 150}, {330, 5}}) { EXPECT_FALSE(press(at)) << at; }
    EXPECT_TRUE(press({10, 110}));
}

TEST_F(Using, MessagesClimbAsFarAsTheCallbacksPassThem) {
    std::string got;
    screen().callbacks.system["Mine"] = [&](const Message& message) {
        if (message.kind == Message::Kind::selected || message.kind == Message::Kind::slider_done) {
            got += message.gadget.name();
        }
    };
    screen().callbacks.layout["Init"] = [&](Page& page) { page.find("t.wnd:A")->set_text("filled"); };
    screen().callbacks.layout["Update"] = [&](Page&) { got += "!"; };
    const auto group = [](int x, std::string_view callback, const std::string& children) {
        return window("USER", "", {x, 0, x + 90, 100}, fmt::format("SYSTEMCALLBACK = \"{}\";", callback), children);
    };
    Page& page = open(panel(group(0, "[None]", button("A", 0)) +
                                group(100, "PassSelectedButtonsToParentSystem",
                                      button("B", 100) + window("HORZSLIDER", "S", {100, 50, 140, 80})) +
                                group(200, "PassMessagesToParentSystem", window("HORZSLIDER", "T", {200, 50, 240, 80})),
                            "SYSTEMCALLBACK = \"Mine\";"));
    for (const ScreenPoint at : {ScreenPoint{5, 5}, {105, 5}, {105, 60}, {205, 60}}) { click(at); }
    screen().pass(0);
    EXPECT_EQ(got, "BT!");
    EXPECT_EQ(page.find("A")->text(), "filled");
}

TEST_F(Using, AModalPageTakesAllAndMayCloseItselfFromItsOwnButton) {
    open(panel(button("Beneath", 0)));
    Page& dialog = open(window("USER", "Box", {100, 0, 200, 50}, "SYSTEMCALLBACK = \"Close\";",
                               button("OK", 100, "STATUS = ENABLED+ON_MOUSE_DOWN;")));
    dialog.modal = true;
    screen().callbacks.system["Close"] = [&](const Message& message) {
        if (message.kind == Message::Kind::selected) { screen().close(dialog); }
    };
    EXPECT_TRUE(press({5, 5}));
    release({5, 5});
    key(Key::tab);
    key(Key::tab);
    EXPECT_EQ(screen().focused()->name(), "OK");
    click({105, 5});
    click({5, 5});
    EXPECT_EQ(heard(), "GBM_SELECTED OK 1, GBM_SELECTED Beneath 0");
}

TEST_F(Using, TabGoesInFileOrderPastWhatCannotTakeTheFocus) {
    Page& page =
        open(panel(button("A", 0) + button("Off", 0, "STATUS = NULL;") + button("Shy", 0, "STATUS = ENABLED+NOFOCUS;") +
                   window("CHECKBOX", "B", {0, 50, 40, 70}) + button("C", 100)));
    std::string order;
    for (const bool shift : {false, false, false, false, true, true}) {
        key({.key = Key::tab, .shift = shift});
        order += screen().focused()->name();
    }
    EXPECT_EQ(order, "ABCACB");
    key(Key::space);
    key(Key::down);
    key(Key::enter);
    click({5, 60}, MouseButton::right);
    EXPECT_EQ(heard(), "GBM_SELECTED B 1, GBM_SELECTED C 0, GBM_SELECTED_RIGHT B 0");
    key(Key::tab);
    page.find("Panel")->show(false);
    EXPECT_EQ(screen().focused(), nullptr);
}

TEST_F(Using, ARadioButtonClearsItsGroupAlone) {
    const auto radio = [](std::string_view name, int x, int group) {
        return window("RADIOBUTTON", name, {x, 0, x + 20, 20}, fmt::format("RADIOBUTTONDATA = G: {};", group));
    };
    Page& page = open(panel(radio("A", 0, 1) + radio("B", 30, 1) + radio("C", 60, 0) + radio("D", 90, 0)));
    for (const int x : {5, 65, 95, 35, 35}) { click({x, 5}); }
    std::string on;
    page.for_each([&](Widget& widget) { on += widget.selected() ? widget.name() : ""; });
    EXPECT_EQ(on, "BCD");
    EXPECT_EQ(heard(), "GBM_SELECTED A 1, GBM_SELECTED C 1, GBM_SELECTED D 1, GBM_SELECTED B 1");
}

TEST_F(Using, AnEntryFieldEditsAsAnyOtherDoes) {
    std::string clipboard;
    screen().clipboard = {[&] { return clipboard; }, [&](const std::string& text) { clipboard = text; }};
    const Widget& field = *open(entry()).find("E");
    click({5, 5});
    EXPECT_TRUE(screen().takes_text());
    type("HHH één");
    key(Key::left);
    key(Key::backspace);
    EXPECT_EQ(field.text(), "HHH én");
    drag({7 + 15, 5}, {7 + 41, 5});
    key({.symbol = 'x', .control = true});
    key(Key::end);
    key({.symbol = 'v', .control = true});
    EXPECT_EQ(field.text(), "H énHH");
    key({.key = Key::left, .shift = true, .control = true});
    type("x");
    key(Key::home);
    key(Key::erase);
    EXPECT_EQ(field.text(), " x");
    heard();
    key(Key::enter);
    EXPECT_EQ(heard(), "GEM_EDIT_DONE E 0");
    click({390, 290});
    EXPECT_FALSE(screen().takes_text());
}

TEST_F(Using, AnEntryFieldFiltersWhatIsPastedAndKeepsItsSecret) {
    screen().clipboard = {[] { return std::string("1a2é3 456\n7"); }, [](const std::string&) { ADD_FAILURE(); }};
    const Widget& field = *open(entry("M: 5, S: 1, N: 1, A: 0, A: 0")).find("E");
    key(Key::tab);
    for (const char32_t symbol : {'v', 'a', 'c'}) { key({.symbol = symbol, .control = true}); }
    type("x");
    EXPECT_EQ(field.text(), "1234");
}

TEST_F(Using, AListSelectsScrollsAndJumpsByLetter) {
    auto& box = *open(list("L: 99, A: 0, A: 0, S: 1, M: 0, C: 1, F: 0")).find<ListBox>("L");
    for (const char* name : {"ant", "bee", "cat", "dog", "eel", "Bat", "fox", "gnu"}) { box.add_row({{name}}); }
    click({50, 30});
    click({50, 30});
    click({50, 30});
    key({.symbol = 'b'});
    key(Key::enter);
    EXPECT_EQ(heard(),
              "GLM_SELECTED L 1, GLM_SELECTED L -1, GLM_SELECTED L 1, GLM_SELECTED L 5, GLM_DOUBLE_CLICKED L 5");
    EXPECT_EQ(box.top_row(), 2);
    screen().handle({.kind = Kind::wheel, .at = {50, 50}, .steps = -9});
    EXPECT_EQ(box.top_row(), 4) << "four rows fit";
    click({185, 10});
    click({50, 10}, MouseButton::right);
    EXPECT_EQ(heard(), "GLM_RIGHT_CLICKED L 3");
    drag({185, 60}, {500, -50});
    EXPECT_EQ(box.top_row(), 0);
}

TEST_F(Using, AFullListPurgesOrRefusesAndAMultipleOneToggles) {
    auto& log = *open(list("L: 6, A: 1, A: 1, S: 0, M: 0, C: 1, F: 0")).find<ListBox>("L");
    auto& few = *open(list("L: 3, A: 0, A: 0, S: 0, M: 1, C: 1, F: 0")).find<ListBox>("L");
    for (int i = 0; i < 9; ++i) {
        log.add_row({{std::to_string(i)}});
        EXPECT_EQ(few.add_row({{"x"}}), i < 3);
    }
    EXPECT_EQ(std::tuple(log.row(0).front().text, log.top_row()), std::tuple("3", 2));
    for (const int y : {10, 30, 55, 30}) { click({50, y}); }
    EXPECT_EQ((std::array{few.is_selected(0), few.is_selected(1), few.is_selected(2)}),
              (std::array{true, false, true}));
}

TEST_F(Using, AComboBoxOpensOverItsNeighbours) {
    auto& combo =
        *open(panel(window("COMBOBOX", "C", {0, 0, 100, 20}, arial + "COMBOBOXDATA = E: 0, M: 9, D: 2, A: 0, L: 0;") +
                    window("PUSHBUTTON", "Below", {0, 30, 200, 90})))
             .find<ComboBox>("C");
    for (const char* name : {"one", "two", "three"}) { combo.add_choice(name); }
    click({90, 10});
    EXPECT_EQ(combo.list().area(), (ScreenRect{0, 20, 100, 20 + 2 * 24 + 4}));
    click({20, 55});
    EXPECT_EQ(std::tuple(combo.entry(), combo.is_open()), std::tuple("two", false));
    click({20, 10});
    key(Key::down);
    EXPECT_TRUE(combo.is_open());
    click({150, 50});
    EXPECT_EQ(std::tuple(combo.entry(), combo.is_open()), std::tuple("three", false));
    EXPECT_EQ(heard(), "GCM_SELECTED C 1, GCM_SELECTED C 2");
}

TEST_F(Using, ASliderFollowsThePointerAndRightRaisesIt) {
    open(window("HORZSLIDER", "S", {0, 0, 113, 30}, "SLIDERDATA = MIN: 0, MAX: 100;"));
    drag({5, 15}, {45, 200});
    key(Key::right);
    key(Key::left);
    click({86, 5});
    EXPECT_EQ(heard(),
              "GSM_SLIDER_TRACK S 40, GSM_SLIDER_DONE S 40, GSM_SLIDER_TRACK S 42, GSM_SLIDER_TRACK S 40, "
              "GSM_SLIDER_TRACK S 80, GSM_SLIDER_DONE S 80");
}

TEST_F(Using, ADraggableWindowTakesItsChildrenAndStaysInItsParent) {
    Page& page = open(panel(window("USER", "Note", {0, 0, 100, 50}, "STATUS = ENABLED+DRAGABLE;", button("B", 0))));
    drag({70, 30}, {90, 900});
    EXPECT_EQ(page.find("B")->area(), (ScreenRect{20, 150, 60, 170}));
}

TEST_F(Using, ATooltipComesAfterItsDelayAlsoOnADisabledButton) {
    open(window(
        "USER", "", {0, 0, 400, 300}, "",
        window("PUSHBUTTON", "B", {360, 280, 400, 300}, "STATUS = NULL; TOOLTIPTEXT = \"T:H\"; TOOLTIPDELAY = 900;")));
    const Image without = picture();
    move({395, 295});
    screen().pass(0.8);
    EXPECT_TRUE(screen().is_waiting());
    EXPECT_TRUE(same_pixels(picture(), without));
    screen().pass(0.2);
    const ScreenRect tip = differing_area(picture(), without);
    EXPECT_TRUE(tip.width() > 24 && tip.bottom <= 280) << tip;
    move({0, 0});
    EXPECT_TRUE(same_pixels(picture(), without));
}

TEST_F(Using, AnyInputLeavesEveryTypeOfWindowSound) {
    std::string all;
    for (int i = 0; const std::string_view type : generals::type_names) {
        const ScreenRect at = ScreenRect::at({i % 4 * 70, i / 4 * 45}, {i % 5 == 4 ? -20 : 66, 40});
        all += window(type, type, at, all_images("ENABLED") + (i++ % 2 == 0 ? "STATUS = ENABLED+IMAGE+DRAGABLE;" : ""));
    }
    check_property(
        [&] {
            const auto pick = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
            Page& page = open(panel(all));
            for (int i = 0; i < 9; ++i) { page.find<ComboBox>("COMBOBOX")->add_choice("é"); }
            for (int i = 0; i < 200; ++i) {
                screen().handle({static_cast<Kind>(pick(10)),
                                 {pick(300), pick(200)},
                                 {},
                                 static_cast<MouseButton>(pick(2) * pick(3)),
                                 1 + pick(3),
                                 pick(5) - 2,
                                 static_cast<Key>(pick(15)),
                                 static_cast<char32_t>("\0avxc"[pick(5)]),
                                 0,
                                 false,
                                 pick(2) == 0,
                                 pick(2) == 0,
                                 false,
                                 "é 한"});
                if (pick(20) == 0) { page.find(generals::type_names[pick(13)])->show(pick(2) == 0); }
                if (screen().focused()) { RC_ASSERT(screen().focused()->is_usable()); }
            }
            picture();
            screen().close(page);
            RC_ASSERT(screen().items().empty());
        },
        20);
}

} // namespace craterline::test
