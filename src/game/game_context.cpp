#include "game/game_context.hpp"

#include "game/rules_file.hpp"
#include "game/sim/game_map.hpp"

namespace craterline {
namespace {

constexpr int bar_width = 1048; // at which the panels of the command bar touch
constexpr std::array layout_names{"MainMenu", "Setup",   "Options", "Files",      "Pause", "Result",
                                  "Confirm",  "Connect", "Lobby",   "ControlBar", "Link"};

// Text on a dark plate of its own size, so that it can be read on any ground.
void draw_on_plate(gui::Screen& screen, const gui::Widget& widget, gui::Painter& painter) {
    if (widget.text().empty()) { return; }
    const gui::Placement& placement = widget.placement();
    const ScreenRect area = widget.area();
    const Size text =
        gui::set_text(screen.fonts(), gui::font_of(widget.definition(), screen.assets(), placement), widget.text(),
                      gui::wrapping_in(widget.definition(), area.width(), screen.assets(), placement))
            .size;
    const Size size{text.width + placement.pixels(14), text.height + placement.pixels(8)};
    const int left = widget.definition().centred.value_or(false) ? (area.width() - size.width) / 2 : 0;
    painter.box(ScreenRect::at(area.corner() + ScreenPoint{left, (area.height() - size.height) / 2}, size),
                {.color = rgba(10, 12, 16, 216), .border = rgba(76, 83, 92, 216)});
    widget.draw_own(painter, false);
}

} // namespace

Result<std::unique_ptr<GameContext>> GameContext::open(const FileTree& data, RenderSettings rendering, Desktop desktop,
                                                       const Warn& warn) {
    const FileTree files = data.inside("gui");
    CRL_TRY(auto assets, gui::Assets::open(files));
    auto context = std::make_unique<GameContext>(data, std::move(assets), rendering, std::move(desktop), warn);
    for (const std::string name : layout_names) {
        CRL_TRY(auto layout, gui::read_own_layout(files, name));
        context->layouts_[name] = std::move(layout);
    }
    return context;
}

GameContext::GameContext(const FileTree& files, std::shared_ptr<gui::Assets> assets, RenderSettings rendering,
                         Desktop its_desktop, const Warn& warning)
    : data(files),
      warn(warning),
      desktop(std::move(its_desktop)),
      screen(std::move(assets), gui::own_canvas, warning),
      rendering_(rendering),
      portraits_(files, rendering.waits_for_art, warning) {
    screen.clipboard = desktop.clipboard;
    screen.callbacks.draw["OnPlate"] = [this](const gui::Widget& widget, gui::Painter& painter) {
        draw_on_plate(screen, widget, painter);
    };
    apply_settings();
}

void GameContext::apply_settings() {
    if (std::exchange(rendering_.gore, settings.gore) != settings.gore || !renderer) {
        renderer.emplace(data, rendering_, warn);
        const auto rules = load_rules(data);
        for (const sim::Kind& kind : rules ? std::span((*rules)->kinds) : std::span<const sim::Kind>()) {
            if (kind.role != sim::Role::upgrade) { renderer->prepare(kind.traits.name, kind.traits.size); }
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
    const double fitting = gui::fitting_zoom(window);
    const double bar_scale = std::min<double>(settings.scale, 100 * window.width / (fitting * bar_width));
    // A menu would outgrow the window.
    gui::place_by_edges(page, window, fitting * (page.modal ? std::min(settings.scale, 100) : bar_scale) / 100);
}

std::string GameContext::map_title(const std::string& name) const {
    return std::ranges::count(sim::generated_map_names, name) != 0 ? text(name) : name;
}

std::string GameContext::key_name(Hotkey key) const {
    const int place = settings.keys[static_cast<std::size_t>(key)];
    return place == 0 ? "" : desktop.key_name(place);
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
