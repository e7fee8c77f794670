#include "gui/check/checker.hpp"
#include "gui/scheme.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {
namespace {

using scenes::Battle;

void time_command_bar(const FileTree& data, const FileTree& game, const Report& report) {
    gui::Screen screen(must(gui::Assets::open(game)), usual_size, [](const Error&) {});
    const gui::Page& bar = screen.open(
        std::make_shared<generals::Layout>(must(generals::parse_layout(must(game.read("Window/ControlBar.wnd"))))));
    gui::apply_scheme(screen.assets().schemes().at(0), screen, bar);
    for (const char* name : {"ObserverPlayerInfoWindow", "ObserverPlayerListWindow"}) {
        bar.find_all(name).at(0)->show(false);
    }
    gui::Widget& money = *bar.find_all("MoneyDisplay").at(0);

    const Battle battle = must(Battle::create(data, usual_size, Zoom()));
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    Snapshot seen;
    Image picture(usual_size);
    const auto see = [&](int frame) { seen = battle.snapshot(frame); };
    const auto with_bar = [&](int frame) {
        must(renderer.draw(seen, battle.camera(frame), picture.view(), {}, screen.items()));
    };
    int dollars = 0;
    const std::vector<Contender> contenders{
        {"battle_frame", [&](int frame) { must(renderer.draw(seen, battle.camera(frame), picture.view())); }, see},
        {"with_command_bar", with_bar, see},
        {"money_changing",
         [&](int frame) {
             money.set_text("$ " + std::to_string(dollars += 5));
             with_bar(frame);
         },
         see}};
    race(contenders, Battle::frames, Cache::warm); // decodes the art
    report({"command_bar", usual_size, 1, Cache::warm, 1, race(contenders, Battle::frames, Cache::warm)});
}

void time_check(const std::filesystem::path& folder, const Report& report) {
    std::vector<gui::Fault> faults;
    std::vector<std::string> layouts;
    const double ms = milliseconds_of([&] {
        FileTree game;
        must(game.add_folder(folder));
        gui::Checker checker(game, {}, {}, faults);
        layouts = game.list("", ".wnd");
        for (const std::string& path : layouts) { checker.check_layout(generals::read_layout(must(game.read(path)))); }
        checker.check_images([](const std::string&) { return true; });
    });
    report({"check",
            usual_size,
            1,
            Cache::warm,
            1,
            {{"craterline", ms}},
            {{"layouts", layouts.size()}, {"faults", faults.size()}}});
}

} // namespace

void time_gui(const FileTree& data, const std::filesystem::path& game_folder, const Report& report) {
    FileTree game;
    must(game.add_folder(game_folder));
    time_command_bar(data, game, report);
    time_check(game_folder, report);
}

} // namespace craterline::bench
