#include "game/game_context.hpp"

#include <fmt/core.h>

#include "game/rules_file.hpp"
#include "game/sim/game_map.hpp"

namespace craterline {
namespace {

constexpr Size canvas{1280, 720}; // that the layouts are made for
constexpr int bar_width = 1048;   // at which the panels of the command bar touch
constexpr std::array layout_names{"MainMenu", "Setup",   "Options", "Files",      "Pause",
                                  "Result",   "Connect", "Lobby",   "ControlBar", "Link"};

} // namespace

Result<std::unique_ptr<GameContext>> GameContext::open(const FileTree& data, RenderSettings rendering, Desktop desktop,
                                                       const Warn& warn) {
    const FileTree files = data.inside("gui");
    CRL_TRY(auto assets, gui::Assets::open(files));
    auto context = std::make_unique<GameContext>(data, std::move(assets), rendering, std::move(desktop), warn);
    for (const std::string name : layout_names) {
        CRL_TRY(const File file, files.read("Window/" + name + ".wnd"));
        CRL_TRY(generals::Layout layout, generals::parse_layout(file));
        context->layouts_[name] = std::make_shared<generals::Layout>(std::move(layout));
    }
    return context;
}

GameContext::GameContext(const FileTree& files, std::shared_ptr<gui::Assets> assets, RenderSettings rendering,
                         Desktop its_desktop, const Warn& warning)
    : data(files),
      warn(warning),
      desktop(std::move(its_desktop)),
      screen(std::move(assets), canvas, warning),
      rendering_(rendering),
      portraits_(files, {.threads = 1, .art_budget = 48 * limits::mebibyte, .waits_for_art = rendering.waits_for_art},
                 warning),
      portrait_setting_{std::make_shared<Terrain>(terrain_from_tiles(TileGrid<TerrainKind>({16, 16}, TerrainKind::dirt),
                                                                     TileGrid<std::uint8_t>({16, 16}))),
                        std::make_shared<UnitTypes>()} {
    screen.clipboard = desktop.clipboard;
    apply_settings();
}

void GameContext::apply_settings() {
    if (std::exchange(rendering_.gore, settings.gore) != settings.gore || !renderer) {
        renderer.emplace(data, rendering_, warn);
        const auto rules = load_rules(data);
        for (const sim::Kind& kind : rules ? std::span((*rules)->kinds) : std::span<const sim::Kind>()) {
            renderer->prepare(kind.traits.name, kind.traits.size);
        }
    }
    mixer.set_volume(settings.volume);
}

gui::Page& GameContext::open_page(const std::string& name) {
    gui::Page& page = screen.open(layouts_.at(name));
    page.modal = name != "ControlBar" && name != "Link";
    place(page);
    return page;
}

void GameContext::place(gui::Page& page) const {
    const Size window = screen.size();
    const double fitting =
        std::min(static_cast<double>(window.width) / canvas.width, static_cast<double>(window.height) / canvas.height);
    const double bar_scale = std::min<double>(settings.scale, 100 * window.width / (fitting * bar_width));
    // A menu would outgrow the window. A zoom of exactly 1 would bring Generals' own spacing of lists.
    const double zoom = fitting * (page.modal ? std::min(settings.scale, 100) : bar_scale) / 100 + 1e-6;
    const Size size{round_to_int(canvas.width * zoom), round_to_int(canvas.height * zoom)};
    page.place({ScreenRect::of(size), zoom});
    for (const auto& root : page.roots()) {
        const auto shift = [](int from, int to, int made_for, int real) {
            return (real - made_for) * std::clamp(3 * (from + to) / std::max(2 * made_for, 1), 0, 2) / 2;
        };
        const ScreenRect area = root->area();
        root->move_to(area.moved({shift(area.left, area.right, size.width, window.width),
                                  shift(area.top, area.bottom, size.height, window.height)}));
    }
}

std::string GameContext::map_title(const std::string& name) const {
    return std::ranges::count(sim::generated_map_names, name) != 0 ? text(name) : name;
}

std::string GameContext::key_name(Hotkey key) const {
    const int place = settings.keys[static_cast<std::size_t>(key)];
    return place == 0 ? "" : desktop.key_name(place);
}

std::string GameContext::portrait(const UnitTraits& type, Pixel color) {
    std::string name = fmt::format("portrait {} {:x}", type.name, color);
    if (screen.assets().image(name)) { return name; }
    constexpr MapPosition middle{256, 256};
    const Snapshot seen{
        .terrain = portrait_setting_.terrain,
        .types = portrait_setting_.types,
        .creep = TileGrid<std::uint8_t>({16, 16}),
        .units = {{.type = &portrait_setting_.types->define(type), .stance = {middle, 145, 145}, .color = color}}};
    const int span = std::max(type.size.width, type.size.height) * 9 / 8 + 18;
    const Zoom zoom = Zoom::at_least(200.0 / span);
    Image picture({round_to_int(span * zoom.factor()), round_to_int(span * zoom.factor())});
    const MapPosition centre = middle - MapPosition{0, type.flyer ? 0.0F : 7.0F};
    if (const Result<void> outcome =
            portraits_.draw(seen, Camera::centred_on(centre, zoom, picture.size()), picture.view());
        !outcome) {
        warn(outcome.error());
    }
    // A draft has a name of its own, so that the finished picture is seen to be another.
    if (portraits_.is_provisional()) { name += " draft"; }
    if (!screen.assets().image(name)) { screen.assets().define_picture(name, std::move(picture)); }
    return name;
}

std::string GameContext::picture_of_map(const Snapshot& seen, const std::string& name) {
    const Size tiles = seen.terrain->tiles();
    const int side = std::max(tiles.width, tiles.height);
    const Zoom zoom = Zoom::at_least(384.0 / (side * tile_side));
    const Camera camera = Camera::whole_map({side, side}, zoom).kept_on(tiles);
    Image picture(camera.size);
    if (const Result<void> outcome =
            Renderer(data, {.threads = rendering_.threads}, warn).draw(seen, camera, picture.view());
        !outcome) {
        warn(outcome.error());
    }
    screen.assets().define_picture("map " + name, std::move(picture));
    return "map " + name;
}

} // namespace craterline
