#include "game/hud/map_marks.hpp"
#include "game/session.hpp"
#include "gui/widgets/combo_box.hpp"
#include "support/game_screen.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

// A test fills the field, and then calls `begin`.
class Playing : public GameScreen {
protected:
    const InputEvent with_shift{.shift = true}, with_control{.control = true};

    void begin(std::vector<UnitId> selected = {}, MapPoint centre = {700, 400}) {
        field.play(1);
        const Match& staged = field.match();
        context->screen.callbacks.system["Game"] = [this](const gui::Message& message) {
            if (message.kind == gui::Message::Kind::selected) { session->click(message.gadget.name()); }
        };
        session.emplace(
            *context,
            LinkedGame{std::make_unique<Match>(staged.game().shared_rules, staged.state(), staged.settled_frame())},
            folder.path() / "game.crec",
            PlayerView{.selected = std::move(selected), .centre = centre, .zoom_level = Zoom().level()});
    }
    void send(const InputEvent& event) override {
        wants_menu = !session->handle(event) || wants_menu;
        session->pass(0);
    }
    void play(int ticks) {
        for (; ticks > 0; --ticks) { session->pass(1.0001 / ticks_a_second); }
    }
    Image picture() {
        Image drawn(window_size);
        must(session->draw(drawn.view(), false));
        return drawn;
    }
    const State& state() { return session->game().match().state(); }
    std::vector<UnitId> selected() const { return session->view().selected; }
    std::string picture_on(std::string_view button) const {
        return window(button).slot(generals::enabled_state, 0).image;
    }
    void change_state(const std::function<void(State&)>& change) {
        State changed = field.match().state();
        change(changed);
        field.resume_from(std::move(changed));
    }
    void wound(Id id, int health) {
        change_state([&](State& now) { std::ranges::find(now.entities, id, &Entity::id)->health = health; });
    }

    Field field{usual_rules(), TileGrid<TerrainKind>({96, 96}, TerrainKind::snow)};
    std::optional<Session> session;
    bool wants_menu = false;
};

TEST_F(Playing, TheArmyKeyAndAGroupTakeAllAndABoxSaysWhatItLeftOut) {
    field.place("trooper", 0, {500, 300}, 28);
    const std::vector<Id> tanks = field.place("tank", 0, {500, 500}, 2, 2, 60);
    begin();
    press(Hotkey::army);
    EXPECT_THAT(selected(), SizeIs(30));
    press_digit(3, true);
    EXPECT_FALSE(window("Unit2").is_usable()) << "a type has one button";
    click("Unit1");
    EXPECT_THAT(selected(), UnorderedElementsAreArray(tanks));
    click("Group2");
    EXPECT_THAT(selected(), SizeIs(30));
    EXPECT_FALSE(window("Group0").is_usable());

    send({.kind = InputEvent::Kind::press, .at = {300, 120}});
    send({.kind = InputEvent::Kind::release, .at = {1000, 560}});
    EXPECT_THAT(selected(), SizeIs(12));
    EXPECT_THAT(window("Message").text(), StartsWith("18 more"));
}

TEST_F(Playing, TheSelectionIsSortedByTypeAndShowsHealth) {
    const Id first = field.place("trooper", 0, {500, 300})[0];
    const Id tank = field.place("tank", 0, {600, 300})[0];
    const Id second = field.place("trooper", 0, {700, 300})[0];
    wound(second, 10);
    begin({first, tank, second});
    EXPECT_THAT((std::array{picture_on("Unit0"), picture_on("Unit1"), picture_on("Unit2")}),
                ElementsAre(HasSubstr("trooper"), HasSubstr("trooper"), HasSubstr("tank")));
    const Image drawn = picture();
    const auto bar = [&](const char* name, int x) {
        return drawn.at(window(name).area().left + x, window(name).area().bottom - 3);
    };
    EXPECT_GT(green_of(bar("Unit0", 40)), 180);
    EXPECT_GT(red_of(bar("Unit1", 4)), 200);
    EXPECT_LT(red_of(bar("Unit1", 40)) + green_of(bar("Unit1", 40)), 40);

    click("Unit1", with_control);
    EXPECT_THAT(selected(), UnorderedElementsAre(first, second));
    click("Unit0", with_shift);
    EXPECT_THAT(selected(), ElementsAre(second));
}

TEST_F(Playing, EachSelectedBuildingShowsItsQueueAndAClickCancelsThere) {
    const std::vector<Id> factories = field.place("factory", 0, {400, 400}, 2, 2, 200);
    begin({factories[0], factories[1]});
    for (const Hotkey key : {Hotkey::make_1, Hotkey::make_1, Hotkey::make_2, Hotkey::make_3}) {
        press(key);
        play(1);
    }
    EXPECT_THAT(picture_on("Made1"), HasSubstr("buggy"));
    EXPECT_THAT(picture_on("Made6"), HasSubstr("tank"));
    click("Made5");
    play(1);
    EXPECT_THAT(state().entity(factories[0])->queue, SizeIs(2));
    EXPECT_THAT(state().entity(factories[1])->queue, ElementsAre(kind_named("tank")));
}

TEST_F(Playing, TheIdleWorkersButtonIsThereWhileOneIsIdle) {
    const std::vector<Id> workers = field.place("rigger", 0, {2000, 2000}, 2);
    begin();
    click("IdleWorker");
    EXPECT_THAT(selected(), ElementsAre(workers[0]));
    EXPECT_LT(distance(session->view().centre, {2000, 2000}), 40);
    click("IdleWorker", with_control);
    EXPECT_THAT(selected(), SizeIs(2));
    press(Hotkey::hold);
    play(1);
    EXPECT_FALSE(window("IdleWorker").is_usable());
}

TEST_F(Playing, ATooltipTellsOfArmsUpgradesAndWhatIsLackingAndLeavesTheCardFree) {
    const Id factory = field.place("factory", 0, {400, 400})[0];
    change_state([](State& now) { now.side[0].bonus = {.damage = 2}; });
    begin({factory});
    const Image before = picture();
    hover("Command0");
    const Weapon& gun = usual_rules()->kinds[kind_named("trooper")].weapon;
    EXPECT_THAT(window("Tooltip").text(),
                AllOf(StartsWith("Trooper"), HasSubstr("Damage " + std::to_string(gun.damage) + " +2"),
                      HasSubstr("Range "), HasSubstr("hits ground and air")));
    hover("Command5");
    EXPECT_THAT(window("Tooltip").text(), EndsWith("Needs: Arsenal"));
    const Image after = picture();
    int covered = 0;
    for_each_point(window("CommandPanel").area(), [&](ScreenPoint at) {
        covered += !window("Command5").holds(at) && before.at(at.x, at.y) != after.at(at.x, at.y) ? 1 : 0;
    });
    EXPECT_EQ(covered, 0);
    const ScreenRect tip = window("Tooltip").area();
    EXPECT_LT(green_of(after.at(tip.right - 4, tip.bottom - 4)), 50);
    press(Hotkey::make_6);
    EXPECT_EQ(window("Message").text(), "Needs: Arsenal");
}

TEST_F(Playing, EveryCommandHasAnIconOfItsOwnAndWords) {
    std::map<std::string, std::string> names; // by picture
    const Descriptions descriptions(*context, field.match(), 0);
    for (int index = 0; index < std::ssize(usual_rules()->kinds); ++index) {
        const Kind& kind = usual_rules()->kinds[index];
        const Entity entity{.kind = index, .owner = 0};
        const std::array selection{&entity};
        std::size_t made = 0;
        for (const std::optional<CardButton>& button : card_for(selection, *usual_rules(), field.match().state())) {
            made += button && button->makes() && button->key ? 1 : 0;
            if (button && !button->makes()) { names["Icon" + button->name] = button->name; }
        }
        EXPECT_EQ(made, kind.makes.size()) << kind.traits.name;
        if (kind.role == Role::upgrade) {
            EXPECT_TRUE(context->screen.assets().image(descriptions.picture_of(kind, 0)));
        }
    }
    EXPECT_THAT(names,
                IsSupersetOf({testing::Key("IconDigIn"), testing::Key("IconPackUp"), testing::Key("IconBombard")}));
    for (const auto& [icon, name] : names) {
        EXPECT_TRUE(context->screen.assets().image(icon)) << icon;
        EXPECT_TRUE(context->screen.assets().label("Game:" + name + "Hint")) << name;
    }
    for (const std::string_view name : refusal_names) {
        EXPECT_TRUE(context->screen.assets().label("Game:" + std::string(name))) << name;
    }
}

TEST_F(Playing, TheCursorSaysWhatAClickWouldDo) {
    const Id worker = field.place("rigger", 0, {300, 300})[0];
    const Id tank = field.place("tank", 0, {400, 300})[0];
    const Id factory = field.place("factory", 0, {400, 600})[0];
    const Id ore = field.place("crystals", 0, {700, 600})[0];
    const Id foe = field.place("depot", 1, {2000, 2000})[0];
    const Id flyer = field.place("gunship", 1, {2500, 2000})[0];
    wound(tank, 50);
    const Snapshot seen = seen_by(field.match().settled_frame(), 0, field.match().state().tick);
    Selection selection(0, field.match(), seen, {});
    const auto cursor = [&](std::optional<UnitId> under, MapPoint at = {900, 900}) {
        return cursor_for(selection, field.match(), at, under);
    };
    EXPECT_THAT((std::array{cursor({}), cursor(foe)}), ElementsAre(Cursor::plain, Cursor::select));
    selection.select(tank, false);
    EXPECT_THAT((std::array{cursor({}), cursor(foe), cursor(flyer), cursor(worker), cursor(ore)}),
                ElementsAre(Cursor::move, Cursor::attack, Cursor::forbidden, Cursor::select, Cursor::move));
    selection.select(factory, false);
    EXPECT_EQ(cursor({}), Cursor::rally);
    selection.select(worker, false);
    EXPECT_THAT((std::array{cursor(ore), cursor(tank), cursor(factory)}),
                ElementsAre(Cursor::gather, Cursor::repair, Cursor::select));
    selection.pending = {.kind = Asked::build, .value = kind_named("depot")};
    EXPECT_THAT((std::array{cursor({}), cursor({}, {400, 600})}), ElementsAre(Cursor::build, Cursor::forbidden));

    begin({tank});
    send({.at = {900, 300}});
    play(2);
    const Pixel badge = picture().at(900 + 25, 300 + 25);
    EXPECT_GT(green_of(badge), blue_of(badge) + 60) << "the green arrow is beside the pointer";
}

TEST_F(Playing, SpaceGoesToTheBaseUnderAttackWhileAFightGoesOnElsewhere) {
    constexpr MapPoint fight{2600, 2600};
    constexpr MapPoint base{1200, 1700};
    field.place("factory", 0, base);
    begin();
    const auto place = [&](const char* kind, Id owner, MapPoint at) {
        session->game().submit({.kind = Asked::place, .at = at, .target = owner, .value = kind_named(kind)});
    };
    place("gorehorn", 0, fight);
    place("gunship", 1, fight);
    play(48);
    EXPECT_THAT(window("Message").text(), StartsWith("You are under attack"));
    place("trooper", 1, base + MapPoint{0, 110});
    play(48);
    EXPECT_THAT(window("Message").text(), StartsWith("Your base is under attack"));
    press(Hotkey::last_alert);
    EXPECT_LT(distance(session->view().centre, base), 60);
}

TEST_F(Playing, AnOpenDropDownTakesTheArrowsAndEscape) {
    begin({}, {1500, 1500});
    auto& units = dynamic_cast<gui::ComboBox&>(window("SandboxUnit"));
    const int before = units.choice();
    click("SandboxUnit");
    send({.kind = InputEvent::Kind::key_down, .key = craterline::Key::up, .place = 82});
    play(6);
    EXPECT_EQ(units.choice(), before - 1);
    EXPECT_EQ(session->view().centre, (MapPoint{1500, 1500}));
    press({.key = craterline::Key::escape});
    EXPECT_FALSE(units.is_open());
    EXPECT_FALSE(wants_menu);
}

TEST_F(Playing, TheGameAndTheScrollingGoAtTheSpeedsThatAreSet) {
    begin({}, {1500, 1500});
    send({.kind = InputEvent::Kind::key_down, .key = craterline::Key::right, .place = 79});
    const auto after_a_while = [&] {
        const std::pair before(state().tick, session->view().centre.x);
        play(4);
        return std::pair(state().tick - before.first, session->view().centre.x - before.second);
    };
    const auto [ticks, pixels] = after_a_while();
    context->settings.game_speed = 200;
    context->settings.scroll_speed = 50;
    const auto [more_ticks, fewer_pixels] = after_a_while();
    EXPECT_EQ(std::pair(ticks, more_ticks), std::pair(4, 8));
    EXPECT_GT(pixels, 100);
    EXPECT_NEAR(2 * fewer_pixels, pixels, 3);
}

TEST_F(Playing, AMessageLiesOnADarkPlateEvenOnSnow) {
    begin();
    const ScreenPoint under_text = middle_of("Message") + ScreenPoint{0, 11};
    EXPECT_GT(green_of(picture().at(under_text.x, under_text.y)), 150);
    session->say("Hello there");
    EXPECT_LT(green_of(picture().at(under_text.x, under_text.y)), 70);
}

TEST_F(Playing, APortalShowsTheFieldsOfItsOwnObelisks) {
    const Id portal = field.place("portal", 0, {400, 400})[0];
    const Id factory = field.place("factory", 0, {400, 700})[0];
    field.place("obelisk", 0, {900, 400});
    field.place("obelisk", 1, {1900, 400});
    const Snapshot seen;
    Selection selection(0, field.match(), seen, {});
    std::vector<Shape> shapes;
    for (const Id id : {factory, portal}) {
        selection.select(id, false);
        mark_fields(selection, field.match(), shapes);
    }
    ASSERT_THAT(shapes, SizeIs(1));
    EXPECT_EQ(shapes[0].radius, usual_rules()->kinds[kind_named("obelisk")].field);
    EXPECT_LT(distance(pixel_at(shapes[0].at), {900, 400}), 32);
}

TEST(Portrait, OfAModelFillsItsFrameInItsOwnersColourWithOrWithoutWaiting) {
    const auto assets = must(gui::Assets::open(built_in_data().inside("gui")));
    const UnitTraits& trooper = usual_rules()->kinds[kind_named("trooper")].traits;
    const auto picture = [&](const std::string& name) { return must(assets->picture(*assets->image(name))); };
    Portraits in_background(built_in_data(), false, no_warning);
    while (Portraits::is_a_draft(in_background.of(trooper, opaque(0xFF0000), *assets))) { std::this_thread::yield(); }
    Portraits waiting(built_in_data(), true, no_warning);
    const Image red = picture(in_background.of(trooper, opaque(0xFF0000), *assets));
    const Image green = picture(waiting.of(trooper, opaque(0x00FF00), *assets));
    ASSERT_EQ(red.size(), green.size());
    ScreenRect painted{red.width(), red.height(), 0, 0};
    for_each_point(ScreenRect::of(red.size()), [&](ScreenPoint at) {
        if (red_of(red.at(at.x, at.y)) > red_of(green.at(at.x, at.y)) + 80) {
            painted = painted.joined(ScreenRect::at(at, {1, 1}));
        }
    });
    EXPECT_GT(painted.height(), red.height() * 6 / 10);
}

} // namespace
} // namespace craterline::test
