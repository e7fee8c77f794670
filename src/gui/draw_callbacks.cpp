#include "gui/draw_callbacks.hpp"

#include "gui/screen.hpp"

namespace craterline::gui {
namespace {

void draw_scheme(const Screen& screen, const Placement& placement, Painter& painter, int deepest) {
    const generals::ControlBarScheme* scheme = screen.scheme();
    for (int layer = deepest; scheme != nullptr && layer > deepest - 3; --layer) {
        for (const generals::ControlBarScheme::Part& part : scheme->parts) {
            if (part.layer != layer) { continue; }
            painter.image(screen.assets().image(part.image),
                          placement.place(ScreenRect::at(part.position, {part.size.x, part.size.y}),
                                          {scheme->resolution.x, scheme->resolution.y}));
        }
    }
}

// The images go clockwise from the top-left corner. `inner` is what the band leaves free.
void draw_band(const Assets& assets, const std::array<std::string_view, 8>& names, ScreenRect inner, int width,
               bool tiled, Painter& painter) {
    const ScreenRect outer = inner.grown(width);
    const std::array<ScreenRect, 8> areas{{{outer.left, outer.top, inner.left, inner.top},
                                           {inner.left, outer.top, inner.right, inner.top},
                                           {inner.right, outer.top, outer.right, inner.top},
                                           {inner.right, inner.top, outer.right, inner.bottom},
                                           {inner.right, inner.bottom, outer.right, outer.bottom},
                                           {inner.left, inner.bottom, inner.right, outer.bottom},
                                           {outer.left, inner.bottom, inner.left, outer.bottom},
                                           {outer.left, inner.top, inner.left, inner.bottom}}};
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const Painter::Picture image = assets.image(names[i]);
        const bool repeats = tiled && i % 2 == 1; // the sides, and not the corners
        repeats ? painter.tiles(image, areas[i], i % 4 == 3) : painter.image(image, areas[i]);
    }
}

void draw_grid(const Widget& widget, Painter& painter) {
    const ScreenRect area = widget.area();
    for (const int percent : {33, 66}) {
        painter.fill(ScreenRect::at({area.left + area.width() * percent / 100, area.top}, {1, area.height()}),
                     widget.slot(0).border);
        painter.fill(ScreenRect::at({area.left, area.top + area.height() * percent / 100}, {area.width(), 1}),
                     widget.slot(0).border);
    }
}

// Those that draw as a USER does, and perhaps more.
bool draw_as_plain(const std::string& name, const Assets& assets, const Widget& widget, Painter& painter) {
    const bool as_image = widget.has(Status::image);
    const bool is_grid = name == "W3DCommandBarGridDraw";
    const bool is_preview = name == "W3DDrawMapPreview";
    if (!is_grid && !is_preview && name != "W3DGameWinDefaultDraw" && name != "W3DClockDraw" &&
        name != "W3DRightHUDDraw") {
        return false;
    }
    if (as_image || name != "W3DRightHUDDraw") { widget.draw_plain(painter, as_image); }
    if (is_grid && !as_image) { draw_grid(widget, painter); }
    if (is_preview) {
        draw_band(assets,
                  {"FrameCornerUL", "FrameT", "FrameCornerUR", "FrameR", "FrameCornerLR", "FrameB", "FrameCornerLL",
                   "FrameL"},
                  widget.area(), widget.placement().pixels(5), false, painter);
    }
    return true;
}

} // namespace

bool draw_by_callback(const Screen& screen, const Widget& widget, Painter& painter) {
    // These draw the state of a running game, or nothing.
    constexpr std::array<std::string_view, 10> blank{"W3DNoDraw",
                                                     "GameWinDefaultDraw",
                                                     "W3DMainMenuDraw",
                                                     "W3DLeftHUDDraw",
                                                     "W3DPowerDraw",
                                                     "W3DCommandBarGenExpDraw",
                                                     "W3DCommandBarTopDraw",
                                                     "W3DCameoMovieDraw",
                                                     "W3DShellMenuSchemeDraw",
                                                     "W3DCreditsMenuDraw"};
    const std::string& name = widget.definition().draw_callback;
    const Assets& assets = screen.assets();
    if (const auto bound = screen.callbacks.draw.find(name); bound != screen.callbacks.draw.end()) {
        bound->second(widget, painter);
    } else if (name.starts_with("W3DGadget") && name.ends_with("Draw")) {
        widget.draw_own(painter, name.ends_with("ImageDraw"));
    } else if (name == "W3DCommandBarBackgroundDraw" || name == "W3DCommandBarForegroundDraw") {
        draw_scheme(screen, widget.placement(), painter, name == "W3DCommandBarBackgroundDraw" ? 5 : 2);
    } else if (name == "W3DCommandBarHelpPopupDraw") {
        painter.strip(assets.image("Helpbox-top"), assets.image("Helpbox-middle"), assets.image("Helpbox-bottom"),
                      widget.area(), true);
    } else {
        return std::ranges::count(blank, name) != 0 || draw_as_plain(name, assets, widget, painter);
    }
    return true;
}

void draw_border(const Assets& assets, const Widget& widget, Painter& painter) {
    using enum generals::WindowType;
    if (!widget.has(Status::border) ||
        std::ranges::count(std::array{check_box, horizontal_slider, vertical_slider, combo_box},
                           widget.definition().type) != 0) {
        return;
    }
    draw_band(assets,
              {"BorderCornerUL", "BorderTop", "BorderCornerUR", "BorderRight", "BorderCornerLR", "BorderBottom",
               "BorderCornerLL", "BorderLeft"},
              widget.area().grown(-widget.placement().pixels(5)), widget.placement().pixels(20), true, painter);
}

} // namespace craterline::gui
